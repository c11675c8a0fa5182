import { arrayKind, checkKeys, mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { ANSWERED, CONTROL_BYTES, Channel, READY, REFUSED, checkSharedMemory } from './channel.js';

/** @import { Handle } from './channel.js' */

/** The model's end of a shared sampler. `connect` makes one. */
export class Connection {
  #row;
  #channel;

  /**
   * @param {Float32Array} row
   * @param {Channel} channel
   */
  constructor(row, channel) {
    this.#row = row;
    this.#channel = channel;
  }

  /**
   * Takes the row, or returns false if the channel is closed.
   * @param {unknown} write
   */
  #claim(write) {
    if (typeof write !== 'function') throw mustBe('write', 'a function that fills the row', write);
    if (this.#channel.claim()) return true;
    if (this.#channel.closed) return false;
    throw new SieveError('BAD_STATE', 'the row is in use: wait for the last sample to finish');
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#channel.close(error ?? 'the model failed');
    return error;
  }

  /** A token that was drawn before the close still arrives. */
  #outcome() {
    return this.#channel.phase === READY ? this.#channel.ending() : this.#channel.takeAnswer();
  }

  /**
   * Has `write` fill the sampler's row, and waits for the token.
   * @param {(logits: Float32Array) => unknown} write May be async. If it throws, the connection
   *   closes and the sampler's thread gets the error too.
   * @returns {Promise<number | null>} null once the connection is closed
   */
  async sample(write) {
    if (!this.#claim(write)) return this.#channel.ending();
    try {
      await write(this.#row);
    } catch (error) {
      throw this.#fail(error);
    }
    this.#channel.moveTo(READY);
    await this.#channel.wait(ANSWERED, REFUSED);
    return this.#outcome();
  }

  /**
   * Like `sample`, but blocks the thread.
   * @param {(logits: Float32Array) => unknown} write
   * @returns {number | null}
   */
  sampleSync(write) {
    this.#channel.checkMayBlock();
    if (!this.#claim(write)) return this.#channel.ending();
    try {
      if (write(this.#row) instanceof Promise) {
        throw new SieveError('INVALID_OPTION', 'an async write needs sample, not sampleSync');
      }
    } catch (error) {
      throw this.#fail(error);
    }
    this.#channel.moveTo(READY);
    this.#channel.waitSync(ANSWERED, REFUSED);
    return this.#outcome();
  }

  /**
   * Ends the connection for both threads: their calls give null or, given an error, throw it.
   * @param {unknown} [error]
   */
  close(error) {
    this.#channel.close(error);
  }
}

/**
 * Connects the model's thread to a shared sampler.
 * @param {Handle} handle The sampler's `handle`, as it arrived by postMessage.
 * @param {{ timeout?: number }} [options] `timeout`: the longest wait for a token, in milliseconds.
 * @returns {Connection}
 */
export function connect(handle, options = {}) {
  checkSharedMemory();
  checkKeys('options', options, ['timeout']);
  if (arrayKind(handle?.row) !== 'Float32Array' || handle.control?.byteLength !== CONTROL_BYTES) {
    throw mustBe('handle', "a shared sampler's handle", handle);
  }
  return new Connection(handle.row, new Channel(handle.control, options.timeout));
}
