/** @import { StageInfo, StageType } from '../core/types.js' */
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
import type { StageType } from '../core/types.js';
import type { StageInfo } from '../core/types.js';
