/** @import { StageInfo, StageType } from './types.js' */
/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function deepFreeze<T>(value: T): T;
/**
 * Every stage's parameters, defaults and ranges.
 * @type {Readonly<Record<StageType, StageInfo>>}
 */
export const STAGES: Readonly<Record<StageType, StageInfo>>;
import type { StageType } from './types.js';
import type { StageInfo } from './types.js';
