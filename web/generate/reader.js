// One loop's use of a model: brings its cache to a given sequence, reading as little as it can.
import { mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { PassCosts } from './pass-costs.js';
import { Turns } from './turns.js';

/** @import { Row } from '../core/types.js' */
/** @import { Model } from './types.js' */

/**
 * What all the loops on one model share.
 * @typedef {object} Shared
 * @property {Turns} turns
 * @property {PassCosts} costs
 * @property {Reader} [lastReader]
 * @property {number[]} [held] what the model has read; unknown after a failure
 */

/** The most tokens in one pass. It bounds the wait for an abort, and the logits in memory. */
const PASS_LIMIT = 256;
const LONGEST_BLOCK_MS = 10;

/** @type {WeakMap<Model, Shared>} */
const sharedByModel = new WeakMap();

/**
 * A model on wasm never returns to the event loop, so no click or message could abort it. Timers
 * would do, but a hidden tab runs only one a second.
 */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

export class Reader {
  #model;
  #shared;
  #signal;
  #blockingSince = performance.now();

  /**
   * @param {Model} model
   * @param {AbortSignal} [signal]
   */
  constructor(model, signal) {
    this.#model = model;
    this.#signal = signal;
    this.#shared = sharedByModel.get(model) ?? {
      turns: new Turns(),
      costs: new PassCosts(),
      held: [],
    };
    sharedByModel.set(model, this.#shared);
  }

  get costs() {
    return this.#shared.costs;
  }

  /** Whether the rows of the last read are still good. If so, they stay so for this task. */
  keepsRows() {
    const { turns, lastReader } = this.#shared;
    if (lastReader !== this || !turns.tryTake(this)) return false;
    turns.pause(this);
    return true;
  }

  /**
   * The rows that follow each of the last `count` tokens, or undefined if aborted. `ms` is the time
   * taken, if it read those tokens alone.
   * @param {number[]} tokens the whole sequence
   * @param {number} count
   * @param {(start: number, end: number) => void} [onPass]
   * @returns {Promise<{ rows: readonly Row[], ms?: number } | undefined>}
   */
  async read(tokens, count, onPass) {
    const shared = this.#shared;
    if (!(await shared.turns.take(this, this.#signal))) return;
    try {
      if (await this.#isAborted()) return;
      const began = performance.now();
      const firstScored = tokens.length - count;
      const reused = await this.#rewindTo(tokens, firstScored);
      for (let start = reused; ; start += PASS_LIMIT) {
        const isLast = start + PASS_LIMIT > firstScored;
        const end = isLast ? tokens.length : start + PASS_LIMIT;
        const rows = await this.#pass(tokens.slice(start, end), isLast ? count : 1);
        const ms = reused === firstScored ? performance.now() - began : undefined;
        onPass?.(start, end);
        if (isLast) return { rows, ms };
        if (await this.#isAborted()) return;
      }
    } finally {
      shared.turns.pause(this);
    }
  }

  async #isAborted() {
    if (performance.now() - this.#blockingSince > LONGEST_BLOCK_MS) {
      await nextTask();
      this.#blockingSince = performance.now();
    }
    return this.#signal?.aborted;
  }

  /**
   * Leaves the model with the longest prefix of `tokens` that it holds, and returns its length.
   * @param {number[]} tokens
   * @param {number} most
   */
  async #rewindTo(tokens, most) {
    const model = this.#model;
    const shared = this.#shared;
    // Between loops, its owner may have called the model directly.
    if (model.rewind && shared.lastReader !== this) shared.held = undefined;
    shared.lastReader = this;
    const held = model.tokens ?? shared.held;
    let length = 0;
    while (length < most && held?.[length] === tokens[length]) length++;

    if (length !== held?.length) {
      if (!model.rewind) {
        const message = 'the model has read another text, and has no rewind method to forget it';
        throw new SieveError('BAD_STATE', message);
      }
      shared.held = undefined;
      await model.rewind(length);
    }
    shared.held = tokens.slice(0, length);
    return length;
  }

  /**
   * @param {number[]} tokens
   * @param {number} count
   */
  async #pass(tokens, count) {
    const shared = this.#shared;
    const held = shared.held?.concat(tokens);
    shared.held = undefined;
    const rows = await this.#model.read(tokens, count);
    if (!Array.isArray(rows) || rows.length === 0 || typeof rows[0] !== 'object') {
      throw mustBe('what model.read returns', 'an array of rows', rows, 'BAD_LOGITS');
    }
    shared.held = held;
    return /** @type {Row[]} */ (rows.slice(-count));
  }

  close() {
    this.#shared.turns.release(this);
  }
}
