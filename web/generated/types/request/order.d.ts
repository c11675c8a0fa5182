/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @returns {string[]} the stages' keys
 */
export function orderFrom(keys: RequestKeys, { order, isLlama }: Dialect): string[];
import type { RequestKeys } from './keys.js';
import type { Dialect } from './dialects.js';
