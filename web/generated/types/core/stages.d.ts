/** @import { Stage, StageInfo, StageType } from './types.js' */
/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function deepFreeze<T>(value: T): T;
/**
 * Whether a stage needs a vocabulary's text.
 * @param {Stage & Record<string, any>} stage
 */
export function readsText(stage: Stage & Record<string, any>): boolean;
/**
 * Every stage's kind, parameters, defaults and ranges.
 * @type {Readonly<Record<StageType, StageInfo>>}
 */
export const STAGES: Readonly<Record<StageType, StageInfo>>;
import type { Stage } from './types.js';
import type { StageType } from './types.js';
import type { StageInfo } from './types.js';
