/**
 * Every stage's parameters, defaults and ranges. Stages and parameters are in the C API's order.
 * @type {Readonly<Record<StageType, StageInfo>>}
 */
export const STAGES: Readonly<Record<StageType, StageInfo>>;
import type { StageType } from '../core/types.js';
import type { StageInfo } from '../core/types.js';
