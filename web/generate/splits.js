// Tokens as bytes, and the ways to split bytes into tokens.
import { spell } from '../reply/spell.js';

/** @import { Vocabulary } from '../core/types.js' */
/** @import { Model } from './models/types.js' */

/** Enough of a text for a tokenizer to split what follows as it would in the whole. */
export const CONTEXT_TOKENS = 4;

/** @type {(vocabulary: Vocabulary, tokens: readonly number[]) => Uint8Array} */
export const bytesOf = (vocabulary, tokens) =>
  Uint8Array.from(tokens.flatMap((token) => [...vocabulary.bytes(token)]));

/** @param {Uint8Array} bytes */
export const textOf = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/**
 * Whether the shorter of two byte strings begins the longer.
 * @type {(a: Uint8Array, b: Uint8Array) => boolean}
 */
export const agree = (a, b) => a.subarray(0, b.length).every((byte, i) => byte === b[i]);

/** @param {number} byte of UTF-8 */
export const beginsCharacter = (byte) => (byte & 0xc0) !== 0x80;

/**
 * The tokens that spell a start of `text`, or all of it and more.
 * @param {Vocabulary} vocabulary
 * @param {Uint8Array} text
 */
export function tokensSpelling(vocabulary, text) {
  const { size, data, offsets } = vocabulary;
  const tokens = [];
  for (let id = 0; id < size; id++) {
    if (data[offsets[id]] !== text[0] || offsets[id] === offsets[id + 1]) continue;
    if (agree(text, vocabulary.bytes(id)) && !vocabulary.isControl(id)) tokens.push(id);
  }
  return tokens;
}

/**
 * The split that the model has learned for `bytes` after `tokens`.
 * @param {{ model: Model, vocabulary: Vocabulary }} job
 * @param {readonly number[]} tokens
 * @param {Uint8Array} bytes
 */
export function usualSplit({ model, vocabulary }, tokens, bytes) {
  const context = [...bytesOf(vocabulary, tokens.slice(-CONTEXT_TOKENS))];
  // After a line break, a tokenizer neither joins the text to another nor puts a space before it.
  for (const before of model.encode ? [context, [], [0x0a]] : []) {
    const text = textOf(Uint8Array.from([...before, ...bytes]));
    const split = Array.from(model.encode?.(text, { specialTokens: false }) ?? [], Number);
    let [start, left] = [split.length, bytes.length];
    while (left > 0 && start > 0) left -= vocabulary.bytes(split[--start]).length;
    const ending = split.slice(start);
    if (String(bytesOf(vocabulary, ending)) === String(bytes)) return ending;
  }
  return spell(vocabulary, bytes);
}

/**
 * Every split of `bytes`, or undefined if there are more than `most`.
 * @param {Vocabulary} vocabulary
 * @param {Uint8Array} bytes
 * @param {number} most
 */
export function allSplits(vocabulary, bytes, most) {
  /** Those of the bytes from each offset on. @type {number[][][]} */
  const from = [];
  from[bytes.length] = [[]];
  for (let start = bytes.length - 1; start >= 0; start--) {
    from[start] = tokensSpelling(vocabulary, bytes.subarray(start)).flatMap((token) =>
      (from[start + vocabulary.bytes(token).length] ?? []).map((rest) => [token, ...rest]),
    );
    if (from[start].length > most) return undefined;
  }
  return from[0];
}
