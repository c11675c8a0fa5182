// The resident state to bytes and back. The format is the C API's.
import { OUT_OF_MEMORY } from '../generated/abi.js';
import { arrayKind, mustBe } from './checks.js';
import { SieveError } from './errors.js';
import { recordSize, readRecord, writeRecord } from './step-record.js';

/** @import { BuiltChain } from './build-chain.js' */
/** @import { Engine } from './engine.js' */
/** @import { StepRecord } from './step-record.js' */

/** More than the longest history and the largest step record take, so that junk cannot grow the memory. */
const MOST_BYTES = 2 ** 25;

/**
 * @param {Engine} engine
 * @param {StepRecord} record
 */
export function saveState(engine, record) {
  const { wasm, chain, state } = engine;
  const staged = recordSize(record);
  const withoutRecord = wasm.sieve_save_size(chain, state, 0);
  const address = writeRecord(engine, record, engine.scratch(2 * staged + withoutRecord));
  const size = wasm.sieve_save_size(chain, state, address);
  engine.check(wasm.sieve_save(chain, state, address, address + staged, size));
  return engine.bytes.slice(address + staged, address + staged + size);
}

/**
 * Returns the record that was saved with the state.
 * @param {Engine} engine
 * @param {BuiltChain} builtChain
 * @param {Uint8Array} bytes
 */
export function restoreState(engine, builtChain, bytes) {
  if (arrayKind(bytes) !== 'Uint8Array') throw mustBe('bytes', 'a Uint8Array', bytes, 'BAD_SAVE');
  const size = bytes.length > MOST_BYTES ? 0 : bytes.length;
  /** @param {number} history how many tokens to make room for */
  function restore(history) {
    engine.reserveHistory(history);
    engine.useChain(builtChain);
    const address = engine.scratch(size);
    if (size > 0) engine.bytes.set(bytes, address);
    return engine.wasm.sieve_restore(engine.chain, engine.state, engine.out, address, size);
  }
  let status = restore(0);
  if (status === OUT_OF_MEMORY) status = restore(size / 4);
  if (status === OUT_OF_MEMORY) {
    const message = `the saved history is longer than maxHistory (${engine.options.maxHistory})`;
    throw new SieveError('BAD_SAVE', message);
  }
  engine.check(status, 'BAD_SAVE');
  engine.states.historyReplaced();
  return readRecord(engine, engine.out);
}
