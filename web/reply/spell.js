/** @import { Vocabulary } from '../core/types.js' */

/**
 * Tokens that spell some bytes, the longest first. It reads the whole vocabulary for each token.
 * @param {Vocabulary} vocabulary
 * @param {Uint8Array} bytes
 * @returns {number[]} which fall short if no token has the next byte
 */
export function spell({ size, data, offsets }, bytes) {
  const tokens = [];
  for (let at = 0, longest = 1; at < bytes.length && longest > 0; at += longest) {
    let best = -1;
    longest = 0;
    for (let id = 0; id < size; id++) {
      const [start, length] = [offsets[id], offsets[id + 1] - offsets[id]];
      let same = 0;
      while (same < length && data[start + same] === bytes[at + same]) same++;
      if (same === length && length > longest) [best, longest] = [id, length];
    }
    if (best >= 0) tokens.push(best);
  }
  return tokens;
}
