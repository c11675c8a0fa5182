/** @typedef {Int32Array | Uint32Array} Mask */
/**
 * @param {Iterable<number>} tokens
 * @param {number} size how many tokens it covers
 */
export function maskOf(tokens: Iterable<number>, size: number): Uint32Array<ArrayBuffer>;
export function without(mask: Mask | undefined, tokens: readonly number[], size: number): Mask;
/** @type {(mask: Mask, token: number) => void} */
export const setBit: (mask: Mask, token: number) => void;
/** @type {(mask: Mask, token: number) => boolean} */
export const hasBit: (mask: Mask, token: number) => boolean;
/**
 * What both allow, in a new mask.
 * @type {(a: Mask | undefined, b: Mask | undefined) => Mask | undefined}
 */
export const both: (a: Mask | undefined, b: Mask | undefined) => Mask | undefined;
export type Mask = Int32Array | Uint32Array;
