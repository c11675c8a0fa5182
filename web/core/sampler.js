/// <reference lib="esnext.disposable" preserve="true" />
import {
  MAX_VOCAB,
  checkChoice,
  checkInteger,
  checkKeys,
  checkSeed,
  checkToken,
  checkTokens,
  mustBe,
} from './checks.js';
import { SieveError } from './errors.js';
import {
  checkRow,
  loadAllowed,
  loadRow,
  logprobsOf,
  noLengthYet,
  storeRow,
  survivorsOf,
  traceOf,
} from './marshal.js';

/** @import { CompiledChain, Engine, SavedState } from './engine.js' */
/** @import { Chain, DrawOptions, Dtype, Logprobs, Row, RowOptions, Survivors, Tokens, Trace } from './types.js' */

const ROW_KEYS = ['allowed', 'dtype'];
const DRAW_KEYS = [...ROW_KEYS, 'uniform', 'logprobs'];
const NONE = {};
const NO_FEEDBACK = -1;
const TOKENS_AT_ONCE = 256;

/** One sequence's chain, history and random stream. `createSampler` makes one. */
export class Sampler {
  /** @type {Engine | undefined} */
  #engine;
  #chain;
  #state;
  /**
   * What Mirostat or adaptive-p would learn from each token that the last filter offered.
   * @type {{ ids: Uint32Array, feedback: Float64Array } | undefined}
   */
  #offered;
  /** @type {Logprobs | null} */
  #logprobs = null;

  /**
   * @param {Engine} engine
   * @param {CompiledChain} chain
   * @param {SavedState} state
   */
  constructor(engine, chain, state) {
    this.#engine = engine;
    this.#chain = chain;
    this.#state = state;
  }

  #idleEngine() {
    const engine = this.#engine;
    if (!engine) throw new SieveError('BAD_STATE', 'this sampler has been disposed');
    if (engine.busy) {
      throw new SieveError('BAD_STATE', 'a sampler or its fork was called during another call');
    }
    return engine;
  }

  #enter() {
    const engine = this.#idleEngine();
    engine.useState(this.#state);
    engine.busy = true;
    return engine;
  }

  /**
   * @template T
   * @param {(engine: Engine) => T} action
   */
  #run(action) {
    const engine = this.#enter();
    try {
      return action(engine);
    } finally {
      engine.busy = false;
    }
  }

  /**
   * Like #run, with a row loaded. The action is a method, so that a step allocates no closure.
   * @template T
   * @param {(engine: Engine, allowed: number, options: DrawOptions, row: any, dtype: Dtype) => T} action
   * @param {Row | undefined} row
   * @param {RowOptions & DrawOptions} options
   * @param {string[]} keys
   */
  #step(action, row, options, keys) {
    const engine = this.#enter();
    const { vocabSize } = engine;
    try {
      if (options !== NONE) checkKeys('options', options, keys);
      const { allowed, dtype: declared } = options;
      const dtype = checkRow(engine, row, declared);
      engine.useChain(this.#chain);
      const mask = loadAllowed(engine, allowed);
      loadRow(engine, row, dtype);
      return action.call(this, engine, mask, options, row ?? engine.logits, dtype);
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
    engine.rowIsLent = true;
    engine.rowIsStale = false;
    return engine.logits;
  }

  /** After a `sample` with the `logprobs` option; otherwise null. */
  get logprobs() {
    return this.#logprobs;
  }

  /**
   * Draws a token and commits it.
   * @param {Row} [row]
   * @param {RowOptions & DrawOptions} [options]
   * @returns {number}
   */
  sample(row, options = NONE) {
    return this.#step(this.#draw, row, options, DRAW_KEYS);
  }

  /**
   * @param {Engine} engine
   * @param {number} allowed
   * @param {DrawOptions} options
   */
  #draw(engine, allowed, { uniform, logprobs }) {
    const { wasm, work, chain, state, row, out } = engine;
    if (uniform === undefined && logprobs === undefined) {
      engine.check(wasm.sieve_sample(work, chain, state, row, allowed, out));
      this.#forgetStep();
      return engine.words[out >> 2] | 0;
    }
    if (uniform !== undefined && !(typeof uniform === 'number' && uniform >= 0 && uniform < 1)) {
      throw mustBe('uniform', 'at least 0 and below 1', uniform);
    }
    if (logprobs !== undefined) checkInteger('logprobs', logprobs, 0, MAX_VOCAB);
    const u = uniform ?? wasm.sieve_next_uniform(state);
    engine.check(wasm.sieve_draw(work, chain, state, row, allowed, u, out, out + 8));
    const token = engine.words[out >> 2] | 0;
    const feedback = engine.doubles[(out >> 3) + 1];
    const report = logprobs === undefined ? null : logprobsOf(engine, allowed, token, logprobs);
    wasm.sieve_commit(chain, state, token, feedback);
    this.#forgetStep();
    this.#logprobs = report;
    return token;
  }

  #forgetStep() {
    this.#offered = undefined;
    this.#logprobs = null;
  }

  /**
   * @param {Engine} engine
   * @param {(...args: number[]) => number} survive sieve_filter or sieve_process
   * @param {number} allowed
   */
  #offer(engine, survive, allowed) {
    engine.check(survive(engine.work, engine.chain, engine.state, engine.row, allowed, engine.out));
    const { ids, values, feedback } = survivorsOf(engine);
    this.#offered = feedback && { ids: ids.slice(), feedback: feedback.slice() };
    return { ids, values };
  }

  /**
   * The survivors in rank order: what the next `sample` would draw from. Changes no state.
   * @param {Row} [row]
   * @param {RowOptions} [options]
   * @returns {Survivors}
   */
  filter(row, options = NONE) {
    /** @type {(engine: Engine, allowed: number) => Survivors} */
    const copyOut = (engine, allowed) => {
      const { ids, values } = this.#offer(engine, engine.wasm.sieve_filter, allowed);
      return { ids: ids.slice(), probs: values.slice() };
    };
    return this.#step(copyOut, row, options, ROW_KEYS);
  }

  /**
   * Overwrites the row with ln p for survivors and -Infinity for the rest, and returns it.
   * @template {Exclude<Row, readonly number[]> | number[]} [T=Float32Array]
   * @param {T} [row]
   * @param {RowOptions} [options]
   * @returns {T}
   */
  process(row, options = NONE) {
    return this.#step(
      (engine, allowed, _, target, dtype) => {
        if (Array.isArray(target) && Object.isFrozen(target)) {
          throw new SieveError('BAD_LOGITS', 'process cannot write to a frozen row');
        }
        this.#offer(engine, engine.wasm.sieve_process, allowed);
        storeRow(engine, target, dtype);
        engine.rowIsLent ||= target === engine.logits;
        return target;
      },
      row,
      options,
      ROW_KEYS,
    );
  }

  /**
   * What each stage did to a row. Changes no state.
   * @param {Row} [row]
   * @param {RowOptions} [options]
   * @returns {Trace}
   */
  trace(row, options = NONE) {
    /** @type {(engine: Engine, allowed: number) => Trace} */
    const observe = (engine, allowed) => traceOf(engine, this.#chain, allowed);
    return this.#step(observe, row, options, ROW_KEYS);
  }

  /**
   * After `filter` or `process`, all that `sample` does after its draw.
   * @param {number | bigint} token
   */
  commit(token) {
    this.#run((engine) => {
      const id = checkToken('token', token, engine.vocabSize || MAX_VOCAB, 'BAD_TOKEN');
      const feedback = this.#offered?.feedback[this.#offered.ids.indexOf(id)] ?? NO_FEEDBACK;
      engine.useChain(this.#chain);
      engine.wasm.sieve_commit(engine.chain, engine.state, id, feedback);
      this.#forgetStep();
    });
  }

  /**
   * Adds tokens to the history. With `prompt: true`, the reply starts after them.
   * @param {Tokens} tokens
   * @param {{ prompt?: boolean }} [options]
   */
  accept(tokens, options = NONE) {
    this.#run(({ wasm, words, state, out, vocabSize }) => {
      checkKeys('options', options, ['prompt']);
      const { prompt = false } = options;
      checkChoice('prompt', prompt, [true, false]);
      const ids = checkTokens('tokens', tokens, vocabSize || MAX_VOCAB, 'BAD_TOKEN');
      for (let i = 0; i < ids.length; i += TOKENS_AT_ONCE) {
        const some = ids.slice(i, i + TOKENS_AT_ONCE);
        words.set(some, out / 4);
        wasm.sieve_accept(state, out, some.length);
      }
      if (prompt) wasm.sieve_begin_reply(state);
    });
  }

  /**
   * New stages, with fresh state. The history and the random stream stay.
   * @param {Chain} chain
   */
  setChain(chain) {
    this.#run((engine) => {
      const compiled = engine.compile(chain);
      engine.useChain(compiled);
      engine.wasm.sieve_reset_stages(engine.state);
      this.#chain = compiled;
      this.#offered = undefined;
    });
  }

  /**
   * Clears the history and the stages' state. Only a given seed restarts the random stream.
   * @param {{ seed?: number | bigint }} [options]
   */
  reset(options = NONE) {
    this.#run(({ wasm, state }) => {
      const seed = seedIn(options);
      if (seed !== undefined) wasm.sieve_seed(state, seed);
      wasm.sieve_reset(state);
      this.#forgetStep();
    });
  }

  /** @param {Engine} engine */
  #copy(engine) {
    const copy = new Sampler(engine, this.#chain, { bytes: engine.stateBytes().slice() });
    copy.#offered = this.#offered;
    return copy;
  }

  /**
   * An exact copy, which draws the same tokens: for rewinding.
   * @returns {Sampler}
   */
  clone() {
    return this.#run((engine) => {
      const copy = this.#copy(engine);
      copy.#logprobs = structuredClone(this.#logprobs);
      return copy;
    });
  }

  /**
   * A copy with a random stream of its own: for best-of-n and batches.
   * @param {{ seed?: number | bigint }} [options] By default the seed derives from this sampler's.
   * @returns {Sampler}
   */
  fork(options = NONE) {
    return this.#run((engine) => {
      const seed = seedIn(options) ?? engine.wasm.sieve_fork_seed(engine.state);
      const copy = this.#copy(engine);
      engine.useState(copy.#state);
      engine.wasm.sieve_seed(engine.state, seed);
      return copy;
    });
  }

  /** Lets go of this sampler's memory; the wasm instance goes with the last of its forks. */
  dispose() {
    if (!this.#engine) return;
    this.#idleEngine();
    this.#engine = undefined;
    this.#state = { bytes: new Uint8Array() };
    this.#forgetStep();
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
