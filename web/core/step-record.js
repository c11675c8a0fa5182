// What `draw`, `filter` or `process` leaves for `commit`. Other forks use the workspace in between, so each
// sampler keeps a copy.
import * as abi from '../generated/abi.js';

/** @import { Engine } from './engine.js' */

/**
 * A sieve_step_record.
 * @typedef {{ ids: Uint32Array, feedback: Float64Array, tryToken: number, tryLow: number,
 *   tryHigh: number }} StepRecord
 */

/** @type {StepRecord} */
export const NO_RECORD = {
  ids: new Uint32Array(),
  feedback: new Float64Array(),
  tryToken: abi.NO_TOKEN,
  tryLow: 0,
  tryHigh: 1,
};

/**
 * @param {Engine} engine
 * @param {number} [address] by default, that of the last step's
 * @returns {StepRecord}
 */
export function readRecord(engine, address = engine.wasm.sieve_last_step(engine.work)) {
  const count = engine.word(address + abi.RECORD_COUNT);
  return {
    ids: engine.wordsAt(engine.word(address + abi.RECORD_IDS), count).slice(),
    feedback: engine.doublesAt(engine.word(address + abi.RECORD_FEEDBACK), count).slice(),
    tryToken: engine.word(address + abi.RECORD_TRY_TOKEN),
    tryLow: engine.double(address + abi.RECORD_TRY_LOW),
    tryHigh: engine.double(address + abi.RECORD_TRY_HIGH),
  };
}

/** @param {StepRecord} record */
export const recordSize = ({ ids, feedback }) =>
  abi.RECORD_SIZE + feedback.byteLength + ids.byteLength;

/**
 * @param {Engine} engine
 * @param {StepRecord} record
 * @param {number} address with room for `recordSize`
 */
export function writeRecord({ words, doubles }, record, address) {
  const feedback = address + abi.RECORD_SIZE;
  const ids = feedback + record.feedback.byteLength;
  doubles.set(record.feedback, feedback / 8);
  words.set(record.ids, ids / 4);
  words[(address + abi.RECORD_COUNT) / 4] = record.ids.length;
  words[(address + abi.RECORD_IDS) / 4] = ids;
  words[(address + abi.RECORD_FEEDBACK) / 4] = feedback;
  words[(address + abi.RECORD_TRY_TOKEN) / 4] = record.tryToken;
  doubles[(address + abi.RECORD_TRY_LOW) / 8] = record.tryLow;
  doubles[(address + abi.RECORD_TRY_HIGH) / 8] = record.tryHigh;
  return address;
}

/**
 * The part that concerns one token, which is small enough for `engine.out`.
 * @param {StepRecord} record
 * @param {number} token
 * @returns {StepRecord}
 */
export function recordOfToken(record, token) {
  const index = record.ids.indexOf(token);
  const [from, to] = index < 0 ? [0, 0] : [index, index + 1];
  return {
    ...record,
    ids: record.ids.subarray(from, to),
    feedback: record.feedback.subarray(from, to),
  };
}
