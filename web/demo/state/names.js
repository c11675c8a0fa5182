// The names of lasting values, which follow from their content.

/** @import { OwnLogits } from '../input/logits.js' */
/** @import { Recipe } from '../generate/replies.js' */

/** JSON has no -Infinity; the library reads this as masked too. */
const MASKED = -2e30;

/**
 * Two 32-bit multiplicative hashes. `crypto.subtle` is async, and absent on plain HTTP.
 * @param {string} text
 */
function fingerprint(text) {
  const hashes = [0x01000193, 0x5bd1e995].map((factor) => {
    let hash = text.length;
    for (let i = 0; i < text.length; i++) {
      hash = Math.imul(hash ^ text.charCodeAt(i), factor);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36).padStart(7, '0');
  });
  return hashes.join('');
}

/** @param {OwnLogits} row */
export const rowAsJson = ({ logits, tokens }) =>
  JSON.stringify({
    logits: Array.from(logits, (x) => (x < -1e30 ? MASKED : Number(x.toPrecision(9)))),
    tokens,
  });

/** @param {OwnLogits} row */
export const rowName = (row) => `own:${fingerprint(rowAsJson(row))}`;

/** @param {Recipe} recipe */
export function replyName({ prompt, chain, seed, picks, tries, structure }) {
  const parts = [prompt, chain, seed, picks, tries?.count, tries?.length];
  // Stored replies keep their names, so what they lack adds nothing.
  const more = [tries?.distinct, structure].filter(Boolean);
  return `reply:${fingerprint(JSON.stringify([...parts, ...more]))}`;
}

/** @type {(reply: string, index: number) => string} */
export const stepName = (reply, index) => `${reply}:${index}`;

/** @param {string} step */
export function placeInReply(step) {
  const [, reply, index] = /^(reply:\w+):(\d+)$/.exec(step) ?? [];
  return reply ? { reply, index: Number(index) } : undefined;
}
