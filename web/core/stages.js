import { TABLE } from '../generated/stages.js';

/** @import { Stage, StageInfo, StageType } from './types.js' */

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
 * Every stage's kind, parameters, defaults and ranges.
 * @type {Readonly<Record<StageType, StageInfo>>}
 */
export const STAGES = deepFreeze(TABLE);

/**
 * Whether a stage needs a vocabulary's text.
 * @param {Stage & Record<string, any>} stage
 */
export function readsText(stage) {
  const { params, readsText: always = false } = STAGES[stage.type];
  const hasText = (/** @type {string} */ name) =>
    stage[name]?.some((/** @type {unknown} */ entry) => typeof entry === 'string');
  return always || Object.keys(params).some((name) => params[name].orTexts && hasText(name));
}
