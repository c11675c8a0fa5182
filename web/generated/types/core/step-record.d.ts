/**
 * @param {Engine} engine
 * @param {number} [address] by default, that of the last step's
 * @returns {StepRecord}
 */
export function readRecord(engine: Engine, address?: number): StepRecord;
/**
 * @param {Engine} engine
 * @param {StepRecord} record
 * @param {number} address with room for `recordSize`
 */
export function writeRecord({ words, doubles }: Engine, record: StepRecord, address: number): number;
/**
 * The part that concerns one token, which is small enough for `engine.out`.
 * @param {StepRecord} record
 * @param {number} token
 * @returns {StepRecord}
 */
export function recordOfToken(record: StepRecord, token: number): StepRecord;
/** @import { Engine } from './engine.js' */
/**
 * A sieve_step_record.
 * @typedef {{ ids: Uint32Array, feedback: Float64Array, tryToken: number, tryLow: number,
 *   tryHigh: number }} StepRecord
 */
/** @type {StepRecord} */
export const NO_RECORD: StepRecord;
export function recordSize({ ids, feedback }: StepRecord): number;
/**
 * A sieve_step_record.
 */
export type StepRecord = {
    ids: Uint32Array;
    feedback: Float64Array;
    tryToken: number;
    tryLow: number;
    tryHigh: number;
};
import type { Engine } from './engine.js';
