// The resident state to bytes and back. The format is the C API's.
import { OUT_OF_MEMORY } from '../generated/abi.js';
import { arrayKind, mustBe } from './checks.js';
import { SieveError } from './errors.js';
import { offerSize, readOffer, writeOffer } from './offer.js';

/** @import { Engine } from './engine.js' */
/** @import { Offer } from './offer.js' */

/** More than the longest history and the largest offer take, so that junk cannot grow the memory. */
const MOST_BYTES = 2 ** 25;

/**
 * @param {Engine} engine
 * @param {Offer} offer
 */
export function saveState(engine, offer) {
  const { wasm, chain, state } = engine;
  const staged = offerSize(offer);
  const withoutOffer = wasm.sieve_save_size(chain, state, 0);
  const address = writeOffer(engine, offer, engine.borrow(2 * staged + withoutOffer));
  const size = wasm.sieve_save_size(chain, state, address);
  engine.check(wasm.sieve_save(chain, state, address, address + staged, size));
  return engine.bytes.slice(address + staged, address + staged + size);
}

/**
 * Returns the offer that was saved with the state.
 * @param {Engine} engine
 * @param {Uint8Array} bytes
 */
export function restoreState(engine, bytes) {
  if (arrayKind(bytes) !== 'Uint8Array') throw mustBe('bytes', 'a Uint8Array', bytes, 'BAD_SAVE');
  const { wasm, chain, state, out } = engine;
  const size = bytes.length > MOST_BYTES ? 0 : bytes.length;
  const address = engine.borrow(size);
  if (size > 0) engine.bytes.set(bytes, address);
  const status = wasm.sieve_restore(chain, state, out, address, size);
  if (status === OUT_OF_MEMORY) {
    const message = `the saved history is longer than maxHistory (${engine.options.maxHistory})`;
    throw new SieveError('BAD_SAVE', message);
  }
  engine.check(status, 'BAD_SAVE');
  engine.states.historyReplaced();
  return readOffer(engine, out);
}
