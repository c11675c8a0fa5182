// The words through which two threads take turns with one row.
//
//   IDLE -> WRITING -> READY -> ANSWERED or REFUSED -> IDLE
//       model      model   sampler               model
//
// Only the side whose turn it is moves the phase on, or touches the row. Either side may set the
// CLOSED bit at any time. It shares a word with the phase, so that one wait sees both.
import { mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';

/**
 * What `connect` needs. Post it to the model's thread; its contents are private.
 * @typedef {{ readonly row: Float32Array, readonly control: SharedArrayBuffer }} Handle
 */

export const IDLE = 0;
export const WRITING = 1;
export const READY = 2;
export const ANSWERED = 3;
export const REFUSED = 4;
const CLOSED = 8;

// Indices of words.
const STATE = 0;
const TOKEN = 1;
const CLOSER_CHOSEN = 2;

// Errors cross as JSON, each kind in a slot of its own, since a close can race with a refusal.
const MESSAGE_LENGTH = 1000;
const SLOT_BYTES = 8192;
const REFUSAL_SLOT = 16;
const CLOSE_SLOT = REFUSAL_SLOT + SLOT_BYTES;
export const CONTROL_BYTES = CLOSE_SLOT + SLOT_BYTES;

export function checkSharedMemory() {
  if (typeof SharedArrayBuffer === 'function') return;
  const message =
    "logit-sieve/shared needs a cross-origin isolated page: serve it over HTTPS or from localhost, with 'Cross-Origin-Opener-Policy: same-origin' and 'Cross-Origin-Embedder-Policy: require-corp'. The main entry needs neither";
  throw new SieveError('UNSUPPORTED', message);
}

export class Channel {
  #words;
  #bytes;
  #timeout;

  /**
   * @param {SharedArrayBuffer} control
   * @param {number} timeout in milliseconds
   */
  constructor(control, timeout = Infinity) {
    if (!(typeof timeout === 'number' && timeout > 0)) {
      throw mustBe('timeout', 'a positive number of milliseconds', timeout);
    }
    this.#words = new Int32Array(control);
    this.#bytes = new Uint8Array(control);
    this.#timeout = timeout;
  }

  get phase() {
    return Atomics.load(this.#words, STATE) & ~CLOSED;
  }

  get closed() {
    return Atomics.load(this.#words, STATE) >= CLOSED;
  }

  /** Takes the row for writing, unless it is in use or the channel is closed. */
  claim() {
    return Atomics.compareExchange(this.#words, STATE, IDLE, WRITING) === IDLE;
  }

  /** @param {number} phase */
  moveTo(phase) {
    Atomics.add(this.#words, STATE, phase - this.phase);
    Atomics.notify(this.#words, STATE);
  }

  /** @param {number} token */
  answer(token) {
    Atomics.store(this.#words, TOKEN, token);
    this.moveTo(ANSWERED);
  }

  /** @param {unknown} error */
  refuse(error) {
    this.#writeError(REFUSAL_SLOT, error);
    this.moveTo(REFUSED);
  }

  /** Returns the sampler's token or throws its error, and frees the row. */
  takeAnswer() {
    const token = Atomics.load(this.#words, TOKEN);
    const error = this.phase === REFUSED && this.#readError(REFUSAL_SLOT, 'the sampler failed');
    this.moveTo(IDLE);
    if (error) throw error;
    return token;
  }

  /**
   * Only the first close counts.
   * @param {unknown} [error]
   */
  close(error) {
    if (Atomics.exchange(this.#words, CLOSER_CHOSEN, 1)) return;
    if (error !== undefined && error !== null) this.#writeError(CLOSE_SLOT, error);
    Atomics.or(this.#words, STATE, CLOSED);
    Atomics.notify(this.#words, STATE);
  }

  /** What a call on a closed channel gives: null, or the error that closed it. */
  ending() {
    if (this.#bytes[CLOSE_SLOT]) throw this.#readError(CLOSE_SLOT, 'the connection was closed');
    return null;
  }

  /**
   * @param {number} slot
   * @param {any} error
   */
  #writeError(slot, error) {
    const code = error instanceof SieveError ? error.code : 'BAD_STATE';
    const text = [error?.message, error].find((value) => typeof value === 'string');
    const json = JSON.stringify([code, (text || 'no reason given').slice(0, MESSAGE_LENGTH)]);
    this.#bytes.set(new TextEncoder().encode(`${json}\0`), slot);
  }

  /**
   * @param {number} slot
   * @param {string} context
   */
  #readError(slot, context) {
    const json = this.#bytes.slice(slot, this.#bytes.indexOf(0, slot));
    const [code, message] = JSON.parse(new TextDecoder().decode(json));
    return new SieveError(code, `${context}: ${message}`);
  }

  /**
   * Yields the arguments of each wait, until one of the phases comes or the channel closes.
   * @param {number[]} phases
   * @returns {Generator<[Int32Array, number, number, number]>}
   */
  *#waits(phases) {
    const deadline = performance.now() + this.#timeout;
    for (;;) {
      const state = Atomics.load(this.#words, STATE);
      if (state >= CLOSED || phases.includes(state)) return;
      const left = deadline - performance.now();
      if (left > 0) yield [this.#words, STATE, state, left];
      else this.close(`the other thread did not take its turn within ${this.#timeout} ms`);
    }
  }

  /** Throws where Atomics.wait would, before a step has begun. */
  checkMayBlock() {
    try {
      Atomics.wait(this.#words, STATE, -1, 0);
    } catch (cause) {
      const message = 'this thread may not block: use the async method, or a dedicated worker';
      throw new SieveError('UNSUPPORTED', message, { cause });
    }
  }

  /** @param {number[]} phases */
  waitSync(...phases) {
    for (const wait of this.#waits(phases)) Atomics.wait(...wait);
  }

  /** @param {number[]} phases */
  async wait(...phases) {
    // Node would exit with only a waitAsync pending.
    const keepAlive = setInterval(() => {}, 2 ** 30);
    for (const wait of this.#waits(phases)) {
      // Older releases of Firefox ESR have no waitAsync, so there it polls.
      await (Atomics.waitAsync?.(...wait).value ?? new Promise((wake) => setTimeout(wake)));
    }
    clearInterval(keepAlive);
  }
}
