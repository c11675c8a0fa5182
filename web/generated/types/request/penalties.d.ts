/** @import { Dialect } from './dialects.js' */
/** @import { RequestKeys } from './keys.js' */
/**
 * How far back a penalty looks: -1 is all, and 0 is off. Only llama.cpp's own requests mean off by
 * 0. SillyTavern's presets mean no limit.
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {string} key
 * @param {number} fallback
 */
export function windowFrom(keys: RequestKeys, { isLlama }: Dialect, key: string, fallback: number): number;
/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @returns {object[]} stages
 */
export function penaltiesFrom(keys: RequestKeys, dialect: Dialect): object[];
import type { RequestKeys } from './keys.js';
import type { Dialect } from './dialects.js';
