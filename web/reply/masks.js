// Bitmasks of tokens: token t is bit t & 31 of word t >> 5.

/** @typedef {Int32Array | Uint32Array} Mask */

/**
 * @param {Iterable<number>} tokens
 * @param {number} size how many tokens it covers
 */
export function maskOf(tokens, size) {
  const mask = new Uint32Array(Math.ceil(size / 32));
  for (const token of tokens) setBit(mask, token);
  return mask;
}

/** @type {(mask: Mask, token: number) => void} */
export const setBit = (mask, token) => void (mask[token >> 5] |= 1 << (token & 31));

/** @type {(mask: Mask, token: number) => boolean} */
export const hasBit = (mask, token) => ((mask[token >> 5] >>> (token & 31)) & 1) === 1;

/**
 * A copy of `mask` without `tokens`. No mask stands for all of `size` tokens.
 * @type {(mask: Mask | undefined, tokens: readonly number[], size: number) => Mask}
 */
export function without(mask, tokens, size) {
  const rest = mask?.slice() ?? maskOf([], size).fill(-1);
  for (const token of tokens) rest[token >> 5] &= ~(1 << (token & 31));
  return rest;
}

/**
 * What both allow, in a new mask.
 * @type {(a: Mask | undefined, b: Mask | undefined) => Mask | undefined}
 */
export const both = (a, b) => (a && b ? a.map((word, i) => word & b[i]) : (a ?? b)?.slice());
