/// <reference lib="esnext.disposable" preserve="true" />
import { EVEN, MAX_TRIES, STRATIFIED } from '../generated/abi.js';
import { buildChain } from './build-chain.js';
import {
  FLAG,
  MAX_VOCAB,
  checkChoice,
  checkInteger,
  checkKeys,
  checkSeed,
  checkToken,
  checkTokens,
} from './checks.js';
import { SieveError } from './errors.js';
import { giveView, noLengthYet } from './rows.js';
import { restoreState, saveState } from './saving.js';
import { emptySlot } from './states.js';
import * as steps from './step.js';
import { NO_RECORD, recordOfToken, writeRecord } from './step-record.js';

/** @import { Engine } from './engine.js' */
/** @import { Sequence, Step } from './step.js' */
/** @import { Chain, DrawOptions, Row, RowOptions, Tokens, TriesOptions } from './types.js' */

const { NO_OPTIONS } = steps;
const TOKENS_AT_ONCE = 256;

/**
 * For internal.js: runs an action with a sampler's chain and state in wasm memory.
 * @type {<T>(sampler: Sampler, action: (engine: Engine) => T) => T}
 */
export let withEngine;

/**
 * For internal.js: makes `target` a clone of `source`, which is of the same `createSampler`.
 * @type {(target: Sampler, source: Sampler) => void}
 */
export let assign;

/** One sequence's chain, history and random stream. `createSampler` makes one. */
export class Sampler {
  /** @type {Engine | undefined} */
  #engine;
  #sequence;
  /**
   * The view of the row that this sampler last gave out. Until a fork gives one, it has its parent's
   * box, since the caller may be writing to the parent's view.
   * @type {{ view?: Float32Array }}
   */
  #viewBox = {};
  #ownsViewBox = true;

  static {
    withEngine = (sampler, action) => sampler.#runWithChain(action);
    assign = (target, source) => {
      target.#idleEngine();
      target.#sequence = source.clone().#sequence;
    };
  }

  /**
   * @param {Engine} engine
   * @param {Sequence} sequence
   */
  constructor(engine, sequence) {
    this.#engine = engine;
    this.#sequence = sequence;
  }

  #idleEngine() {
    const engine = this.#engine;
    if (!engine) throw new SieveError('BAD_STATE', 'this sampler has been disposed');
    if (engine.busy) {
      const message =
        'a sampler or its fork was called during another call, as from a custom stage';
      throw new SieveError('BAD_STATE', message);
    }
    return engine;
  }

  /**
   * Runs an action with this sampler's state in wasm memory.
   * @template T
   * @param {(engine: Engine) => T} action
   * @param {number} [reads] how many of the latest tokens it reads
   */
  #run(action, reads = 0) {
    const engine = this.#idleEngine();
    engine.useState(this.#sequence.state, reads);
    engine.busy = true;
    try {
      return action(engine);
    } finally {
      engine.busy = false;
    }
  }

  /** @type {<T>(action: (engine: Engine) => T, reads?: number) => T} */
  #runWithChain(action, reads) {
    return this.#run((engine) => {
      engine.useChain(this.#sequence.chain);
      return action(engine);
    }, reads);
  }

  /** @type {<T>(step: Step<T>, row: Row | undefined, options: RowOptions & DrawOptions) => T} */
  #step(step, row, options) {
    const engine = this.#idleEngine();
    const { vocabSize, logits } = engine;
    engine.busy = true;
    try {
      const sequence = this.#sequence;
      const allowed = steps.loadStep(engine, sequence, step, row, options, this.#viewBox.view);
      const result = step(engine, sequence, allowed, options, row === logits ? undefined : row);
      engine.rowIsSpoilt = false;
      return result;
    } catch (error) {
      if (engine.vocabSize !== vocabSize) engine.setVocabSize(vocabSize);
      throw error;
    } finally {
      engine.busy = false;
    }
  }

  /** The length of a row, or undefined until the first one sets it. */
  get vocabSize() {
    return this.#engine?.vocabSize || undefined;
  }

  /**
   * The row that calls use when given none: a view of wasm memory, shared with forks. A call that
   * is given a row copies it here.
   * @returns {Float32Array}
   */
  get logits() {
    const engine = this.#idleEngine();
    if (!engine.vocabSize) throw noLengthYet('sampler.logits');
    if (!this.#ownsViewBox) this.#viewBox = {};
    this.#ownsViewBox = true;
    return (this.#viewBox.view = giveView(engine));
  }

  /** The stages, frozen, with every default filled in. */
  get chain() {
    return this.#sequence.chain.stages;
  }

  /** The one that it was created with, if any. */
  get vocabulary() {
    return this.#engine?.options.vocabulary;
  }

  /**
   * The number in [0, 1) that the next `sample` will draw with.
   * @returns {number}
   */
  get uniform() {
    return this.#run(({ wasm, state }) => wasm.sieve_next_uniform(state));
  }

  /** After a `sample` or `draw` with the `logprobs` option; otherwise null. */
  get logprobs() {
    return this.#sequence.logprobs;
  }

  /**
   * Draws a token and commits it.
   * @param {Row} [row]
   * @param {RowOptions & DrawOptions} [options]
   * @returns {number}
   */
  sample(row, options = NO_OPTIONS) {
    return this.#step(steps.sample, row, options);
  }

  /**
   * The token that `sample` would give. `commit` of that token finishes the step.
   * @param {Row} [row]
   * @param {RowOptions & DrawOptions} [options]
   */
  draw(row, options = NO_OPTIONS) {
    return this.#step(steps.draw, row, options);
  }

  /**
   * The survivors in rank order: what the next `sample` would draw from. It commits nothing, but
   * the next `commit` learns from the last row that was filtered or processed.
   * @param {Row} [row]
   * @param {RowOptions} [options]
   */
  filter(row, options = NO_OPTIONS) {
    return this.#step(steps.filter, row, options);
  }

  /**
   * Overwrites the row with ln p for survivors and -Infinity for the rest, and returns it.
   * @template {Exclude<Row, readonly number[]> | number[]} [T=Float32Array]
   * @param {T} [row]
   * @param {RowOptions} [options]
   */
  process(row, options = NO_OPTIONS) {
    if (Array.isArray(row) && Object.isFrozen(row)) {
      throw new SieveError('BAD_LOGITS', 'process cannot write to a frozen row');
    }
    const isInMemory = row === undefined || row === this.#engine?.logits;
    this.#step(steps.process, row, options);
    return /** @type {T} */ (isInMemory ? this.logits : row);
  }

  /**
   * What each stage did to a row. Changes no state.
   * @param {Row} [row]
   * @param {RowOptions} [options]
   */
  trace(row, options = NO_OPTIONS) {
    return this.#step(steps.trace, row, options);
  }

  /**
   * After `draw`, `filter` or `process`, all that `sample` does after its draw.
   * @param {number | bigint} token
   */
  commit(token) {
    this.#runWithChain((engine) => {
      const id = checkToken('token', token, engine.vocabSize || MAX_VOCAB, 'BAD_TOKEN');
      const record = writeRecord(engine, recordOfToken(this.#sequence.record, id), engine.out);
      engine.wasm.sieve_commit(engine.chain, engine.state, id, record);
      steps.forgetStep(this.#sequence);
    });
  }

  /**
   * Adds tokens to the history. With `prompt: true`, the reply starts after them.
   * @param {Tokens} tokens
   * @param {{ prompt?: boolean }} [options]
   */
  accept(tokens, options = NO_OPTIONS) {
    this.#runWithChain(({ wasm, words, chain, states, state, out, vocabSize }) => {
      checkKeys('options', options, ['prompt']);
      const { prompt = false } = options;
      checkChoice('prompt', prompt, FLAG);
      const ids = checkTokens('tokens', tokens, vocabSize || MAX_VOCAB, 'BAD_TOKEN');
      const atOnce = Math.min(states.capacity || Infinity, TOKENS_AT_ONCE);
      for (let i = 0; i < ids.length; i += atOnce) {
        const some = ids.slice(i, i + atOnce);
        states.use(this.#sequence.state, 0, some.length);
        words.set(some, out / 4);
        wasm.sieve_feed(chain, state, out, some.length);
      }
      if (prompt) wasm.sieve_begin_reply(state);
    });
  }

  /**
   * New stages, with fresh state. The history and the random stream stay, and stages that read text
   * read the history again.
   * @param {Chain} chain
   */
  setChain(chain) {
    this.#run((engine) => {
      const built = buildChain(engine, chain);
      engine.useChain(built);
      engine.wasm.sieve_reset_stages(engine.chain, engine.state);
      this.#sequence.chain = built;
      this.#sequence.record = NO_RECORD;
    }, Infinity);
  }

  /**
   * Clears the history and the stages' state. Only a given seed restarts the random stream.
   * @param {{ seed?: number | bigint }} [options]
   */
  reset(options = NO_OPTIONS) {
    this.#run(({ wasm, states, state }) => {
      const seed = seedIn(options);
      if (seed !== undefined) wasm.sieve_seed(state, seed);
      wasm.sieve_reset(state);
      states.historyReplaced();
      steps.forgetStep(this.#sequence);
    });
  }

  /**
   * What the record says of a try holds only for this random stream, so a copy goes without it.
   * @param {Engine} engine
   */
  #copy(engine) {
    const { chain, state, record } = this.#sequence;
    engine.useState(state, 0);
    const copy = new Sampler(engine, {
      chain,
      state: engine.states.copy(),
      record: { ...record, tryToken: NO_RECORD.tryToken },
      logprobs: null,
    });
    copy.#viewBox = this.#viewBox;
    copy.#ownsViewBox = false;
    return copy;
  }

  /**
   * An exact copy, which draws the same tokens: for rewinding.
   * @returns {Sampler}
   */
  clone() {
    return this.#run((engine) => {
      const copy = this.#copy(engine);
      const { record, logprobs } = this.#sequence;
      Object.assign(copy.#sequence, { record, logprobs: logprobs && structuredClone(logprobs) });
      return copy;
    });
  }

  /**
   * A copy with a random stream of its own: for best-of-n and batches.
   * @param {{ seed?: number | bigint }} [options] By default the seed derives from this sampler's.
   * @returns {Sampler}
   */
  fork(options = NO_OPTIONS) {
    return this.#run((engine) => {
      const seed = seedIn(options) ?? engine.wasm.sieve_fork_seed(engine.state);
      const copy = this.#copy(engine);
      engine.useState(copy.#sequence.state, 0);
      engine.wasm.sieve_seed(engine.state, seed);
      return copy;
    });
  }

  /**
   * Forks that spread over the possible replies, where independent ones repeat the likeliest. Taken
   * alone, each is an exact sample of the chain.
   * @param {number} count
   * @param {TriesOptions} [options]
   * @returns {Sampler[]}
   */
  tries(count, options = NO_OPTIONS) {
    return this.#run((engine) => {
      const { wasm, state } = engine;
      checkInteger('the number of tries', count, 1, MAX_TRIES);
      checkKeys('options', options, ['seed', 'spacing']);
      const { seed: given, spacing = 'stratified' } = options;
      checkChoice('spacing', spacing, ['stratified', 'even']);
      const seed = seedIn({ seed: given }) ?? wasm.sieve_fork_seed(state);
      return Array.from({ length: count }, (_, index) => {
        const copy = this.#copy(engine);
        engine.useState(copy.#sequence.state, 0);
        wasm.sieve_make_try(state, seed, index, count, spacing === 'even' ? EVEN : STRATIFIED);
        return copy;
      });
    });
  }

  /**
   * The history, the random stream and the stages' state, as bytes for `restore`.
   * @returns {Uint8Array<ArrayBuffer>}
   */
  save() {
    return this.#runWithChain((engine) => saveState(engine, this.#sequence.record), Infinity);
  }

  /**
   * Goes on exactly as the saved sampler would have. The chain must be the same.
   * @param {Uint8Array} bytes
   */
  restore(bytes) {
    this.#run((engine) => {
      this.#sequence.record = restoreState(engine, this.#sequence.chain, bytes);
      this.#sequence.logprobs = null;
    });
  }

  /** Lets go of this sampler's memory; the wasm instance goes with the last of its forks. */
  dispose() {
    if (!this.#engine) return;
    this.#idleEngine();
    this.#engine = undefined;
    this.#sequence.state = emptySlot();
    this.#viewBox = {};
    steps.forgetStep(this.#sequence);
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

/** @param {{ seed?: number | bigint }} options */
function seedIn(options) {
  checkKeys('options', options, ['seed']);
  const { seed } = options;
  return seed === undefined ? seed : checkSeed(seed);
}
