import { TABLE } from '../generated/stages.js';

/** @import { StageInfo, StageType } from './types.js' */

/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function deepFreeze(value) {
  if (typeof value === 'object') Object.values(Object.freeze(value) ?? {}).forEach(deepFreeze);
  return value;
}

/**
 * Every stage's parameters, defaults and ranges.
 * @type {Readonly<Record<StageType, StageInfo>>}
 */
export const STAGES = deepFreeze(TABLE);
