import { checkObject, checkToken, mustBe } from '../core/checks.js';
import { buildSampler } from '../core/create.js';
import { SieveError } from '../core/errors.js';
import { memoryFlagsOffset } from '../generated/wasm.js';
import { cannotCompile } from '../core/inlined.js';
import { wasmBytes } from '../core/module.js';
import { CONTROL_BYTES, Channel, READY, checkSharedMemory } from './channel.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { SamplerOptions } from '../core/types.js' */
/** @import { Handle } from './channel.js' */

/**
 * Chooses a token from the model's row, which is in `sampler.logits` until it returns.
 * @typedef {(sampler: Sampler) => number} Step
 */

/** In the limits of a wasm memory import. */
const SHARED_FLAG = 2;

/** @type {Step} */
const draw = (sampler) => sampler.sample();

/** @type {WebAssembly.Module | undefined} */
let compiled;

/** The module imports its memory, so the shared build differs from the plain one by one bit. */
async function compileShared() {
  if (compiled) return compiled;
  const bytes = wasmBytes();
  bytes[memoryFlagsOffset] |= SHARED_FLAG;
  try {
    return (compiled = await WebAssembly.compile(bytes));
  } catch (error) {
    throw cannotCompile(error);
  }
}

/**
 * A sampler whose row another thread writes. Methods that read or write the row are reachable only
 * inside a step, when the model is waiting.
 */
export class SharedSampler {
  #sampler;
  #channel;
  #busy = false;

  /**
   * @param {Sampler} sampler
   * @param {number | undefined} timeout
   */
  constructor(sampler, timeout) {
    const control = new SharedArrayBuffer(CONTROL_BYTES);
    this.#sampler = sampler;
    this.#channel = new Channel(control, timeout);
    /**
     * Post this to the model's thread, for `connect`.
     * @readonly
     * @type {Handle}
     */
    this.handle = { row: sampler.logits, control };
    /** The one that it was created with, if any. */
    this.vocabulary = sampler.vocabulary;
    // These leave the row alone, so they are safe between steps.
    this.accept = sampler.accept.bind(sampler);
    this.setChain = sampler.setChain.bind(sampler);
    this.reset = sampler.reset.bind(sampler);
    this.save = sampler.save.bind(sampler);
    this.restore = sampler.restore.bind(sampler);
  }

  /** The stages, frozen, with every default filled in. */
  get chain() {
    return this.#sampler.chain;
  }

  /** @param {unknown} step */
  #enter(step) {
    if (typeof step !== 'function') throw mustBe('step', 'a function that returns a token', step);
    if (this.#busy) throw new SieveError('BAD_STATE', 'the last call of next has not finished');
    this.#busy = true;
  }

  /** @param {Step} step */
  #answer(step) {
    const channel = this.#channel;
    if (channel.closed) return channel.ending();
    try {
      const { length } = this.handle.row;
      const token = checkToken("the step's result", step(this.#sampler), length, 'BAD_TOKEN');
      channel.answer(token);
      return token;
    } catch (error) {
      channel.refuse(error);
      throw error;
    }
  }

  /**
   * Waits for the model's next row, draws a token, and gives it to both threads.
   * @param {Step} [step] Default `(sampler) => sampler.sample()`. If it throws, both threads get
   *   the error, and the connection stays open.
   * @returns {Promise<number | null>} null once the connection is closed
   */
  async next(step = draw) {
    this.#enter(step);
    try {
      await this.#channel.wait(READY);
      return this.#answer(step);
    } finally {
      this.#busy = false;
    }
  }

  /**
   * Like `next`, but blocks the thread.
   * @param {Step} [step]
   * @returns {number | null}
   */
  nextSync(step = draw) {
    this.#channel.checkMayBlock();
    this.#enter(step);
    try {
      this.#channel.waitSync(READY);
      return this.#answer(step);
    } finally {
      this.#busy = false;
    }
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
 * Creates a sampler on shared memory. In a browser, the page must be cross-origin isolated.
 * @param {Omit<SamplerOptions, 'module'> & { vocabSize: number, timeout?: number }} options
 *   `timeout`: the longest wait for a row, in milliseconds.
 * @returns {Promise<SharedSampler>}
 */
export async function createSharedSampler(options) {
  checkSharedMemory();
  checkObject('options', options);
  const { timeout, ...rest } = options;
  if (rest.vocabSize === undefined) {
    throw new SieveError('INVALID_OPTION', 'a shared sampler needs the vocabSize option');
  }
  if ('module' in rest && rest.module !== undefined) {
    const message = 'a shared sampler takes no module option: sieve.wasm is the unshared build';
    throw new SieveError('INVALID_OPTION', message);
  }
  return new SharedSampler(buildSampler(await compileShared(), rest, true), timeout);
}
