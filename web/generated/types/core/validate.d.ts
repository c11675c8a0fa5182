/**
 * Returns a checked copy of a chain, with every default filled in.
 * @param {unknown} chain
 * @param {number} [limit] on token ids
 * @returns {Stage[]}
 */
export function normalizeChain(chain: unknown, limit?: number): Stage[];
export function utf8(text: string): Uint8Array<ArrayBuffer>;
import type { Stage } from './types.js';
