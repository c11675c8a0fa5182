/**
 * @param {Engine} engine
 * @param {StepRecord} record
 */
export function saveState(engine: Engine, record: StepRecord): Uint8Array<ArrayBuffer>;
/**
 * Returns the record that was saved with the state.
 * @param {Engine} engine
 * @param {BuiltChain} builtChain
 * @param {Uint8Array} bytes
 */
export function restoreState(engine: Engine, builtChain: BuiltChain, bytes: Uint8Array): StepRecord;
import type { Engine } from './engine.js';
import type { StepRecord } from './step-record.js';
import type { BuiltChain } from './build-chain.js';
