/**
 * Returns a checked copy of a chain, with every default filled in.
 * @param {unknown} chain
 * @param {number} [limit] on token ids
 * @returns {Stage[]}
 */
export function normalizeChain(chain: unknown, limit?: number): Stage[];
/**
 * @param {Stage} stage normalized
 * @returns {{ code: number, numbers: number[] }}
 */
export function encodeStage(stage: Stage): {
    code: number;
    numbers: number[];
};
/** @import { ParamInfo, Stage, StageType } from '../core/types.js' */
export const MAX_STAGES: 32;
import type { Stage } from '../core/types.js';
