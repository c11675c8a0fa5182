/** @import { Vocabulary } from '../core/types.js' */
/**
 * Tokens that spell some bytes, the longest first. It reads the whole vocabulary for each token.
 * @param {Vocabulary} vocabulary
 * @param {Uint8Array} bytes
 * @returns {number[]} which fall short if no token has the next byte
 */
export function spell({ size, data, offsets }: Vocabulary, bytes: Uint8Array): number[];
import type { Vocabulary } from '../core/types.js';
