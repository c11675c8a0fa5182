/// <reference lib="esnext.disposable" preserve="true" />
import { EVEN, MAX_TRIES, STRATIFIED } from '../generated/abi.js';
import { buildChain } from './build-chain.js';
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
import { NO_OFFER, offerOfToken, readOffer, writeOffer } from './offer.js';
import { logprobsOf, survivorsOf, traceOf } from './results.js';
import {
  checkRow,
  checkRowIsFresh,
  halvesAddress,
  loadAllowed,
  loadRow,
  noLengthYet,
  storeRow,
  widenRow,
} from './rows.js';
import { restoreState, saveState } from './saving.js';

/** @import { BuiltChain } from './build-chain.js' */
/** @import { Engine } from './engine.js' */
/** @import { StateSlot } from './states.js' */
/** @import { Chain, DrawOptions, Dtype, Logprobs, Row, RowOptions, Survivors, Tokens, Trace, TriesOptions } from './types.js' */

const ROW_KEYS = ['allowed', 'allowedWins', 'dtype'];
const DRAW_KEYS = [...ROW_KEYS, 'uniform', 'logprobs'];
const NONE = {};
const TOKENS_AT_ONCE = 256;

/**
 * Runs an action with a sampler's chain and state in wasm memory, and as many of its latest tokens
 * as the action reads. For internal.js.
 * @type {<T>(sampler: Sampler, reads: number, action: (engine: Engine) => T) => T}
 */
export let withEngine;

/** One sequence's chain, history and random stream. `createSampler` makes one. */
export class Sampler {
  /** @type {Engine | undefined} */
  #engine;
  #chain;
  #state;
  #offer = NO_OFFER;
  /**
   * The view of the row that this sampler gave out. A fork goes by its parent's until it gives one.
   * @type {{ view?: Float32Array }}
   */
  #loan = {};
  #ownsLoan = true;
  /** @type {Logprobs | null} */
  #logprobs = null;

  static {
    withEngine = (sampler, reads, action) => sampler.#runWithChain(reads, action);
  }

  /**
   * @param {Engine} engine
   * @param {BuiltChain} chain
   * @param {StateSlot} state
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
      const message =
        'a sampler or its fork was called during another call, as from a custom stage';
      throw new SieveError('BAD_STATE', message);
    }
    return engine;
  }

  /**
   * @param {number} reads how many of the latest tokens the call reads
   * @param {number} adds how many it may add
   */
  #enter(reads, adds) {
    const engine = this.#idleEngine();
    engine.states.use(this.#state, reads, adds);
    engine.busy = true;
    return engine;
  }

  /**
   * @template T
   * @param {(engine: Engine) => T} action
   * @param {number} [reads]
   */
  #run(action, reads = 0) {
    const engine = this.#enter(reads, 1);
    try {
      return action(engine);
    } finally {
      engine.busy = false;
    }
  }

  /**
   * @template T
   * @param {number} reads
   * @param {(engine: Engine) => T} action
   */
  #runWithChain(reads, action) {
    return this.#run((engine) => {
      engine.useChain(this.#chain);
      return action(engine);
    }, reads);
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
    const engine = this.#enter(this.#chain.window, 1);
    const { vocabSize } = engine;
    let overwrites = false;
    try {
      if (options !== NONE) checkOptions(options, keys);
      const { allowed, allowedWins = false, dtype: declared } = options;
      const dtype = checkRow(engine, row, declared);
      engine.useChain(this.#chain);
      engine.wasm.sieve_defer_bans(engine.work, engine.defersBans);
      engine.wasm.sieve_let_allowed_win(engine.work, allowedWins);
      const mask = loadAllowed(engine, allowed);
      overwrites = row !== undefined && row !== engine.logits;
      if (row === undefined) checkRowIsFresh(engine, this.#loan.view);
      else loadRow(engine, row, dtype);
      engine.wasm.sieve_read_halves(engine.work, halvesAddress(engine), engine.rowDtype);
      const result = action.call(this, engine, mask, options, row ?? engine.logits, dtype);
      engine.rowIsSpoilt = false;
      return result;
    } catch (error) {
      engine.rowIsSpoilt ||= overwrites;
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
    engine.rowIsSpoilt = false;
    return this.#lend(engine);
  }

  /** @param {Engine} engine */
  #lend(engine) {
    widenRow(engine);
    if (!this.#ownsLoan) this.#loan = {};
    this.#ownsLoan = true;
    return (this.#loan.view = engine.lent = engine.logits);
  }

  /** The stages, frozen, with every default filled in. */
  get chain() {
    return this.#chain.stages;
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
      return engine.word(out) | 0;
    }
    const u = uniform ?? wasm.sieve_next_uniform(state);
    engine.check(wasm.sieve_draw(work, chain, state, row, allowed, u, out, out + 8));
    const token = engine.word(out) | 0;
    const report = logprobs === undefined ? null : logprobsOf(engine, token, logprobs);
    wasm.sieve_commit_offered(chain, state, token, wasm.sieve_last_offer(work));
    this.#forgetStep();
    this.#logprobs = report;
    return token;
  }

  #forgetStep() {
    this.#offer = NO_OFFER;
    this.#logprobs = null;
  }

  /**
   * @param {Engine} engine
   * @param {(...args: number[]) => number} survive sieve_filter or sieve_process
   * @param {number} allowed
   */
  #makeOffer(engine, survive, allowed) {
    const { wasm, work, chain, state, row, out } = engine;
    engine.check(survive(work, chain, state, row, allowed, out));
    this.#offer = readOffer(engine, wasm.sieve_last_offer(work));
  }

  /**
   * The survivors in rank order: what the next `sample` would draw from. It commits nothing, but
   * the next `commit` learns from the last row that was filtered or processed.
   * @param {Row} [row]
   * @param {RowOptions} [options]
   * @returns {Survivors}
   */
  filter(row, options = NONE) {
    /** @type {(engine: Engine, allowed: number) => Survivors} */
    const copyOut = (engine, allowed) => {
      this.#makeOffer(engine, engine.wasm.sieve_filter, allowed);
      const { ids, values } = survivorsOf(engine);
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
    if (Array.isArray(row) && Object.isFrozen(row)) {
      throw new SieveError('BAD_LOGITS', 'process cannot write to a frozen row');
    }
    /** @type {(engine: Engine, allowed: number, options: unknown, target: any, dtype: Dtype) => T} */
    const overwrite = (engine, allowed, _, target, dtype) => {
      this.#makeOffer(engine, engine.wasm.sieve_process, allowed);
      storeRow(engine, target, dtype);
      return target === engine.logits ? /** @type {T} */ (this.#lend(engine)) : target;
    };
    return this.#step(overwrite, row, options, ROW_KEYS);
  }

  /**
   * What each stage did to a row. Changes no state.
   * @param {Row} [row]
   * @param {RowOptions} [options]
   * @returns {Trace}
   */
  trace(row, options = NONE) {
    /** @type {(engine: Engine, allowed: number) => Trace} */
    const observe = (engine, allowed) => traceOf(engine, this.chain, allowed);
    return this.#step(observe, row, options, ROW_KEYS);
  }

  /**
   * After `filter` or `process`, all that `sample` does after its draw.
   * @param {number | bigint} token
   */
  commit(token) {
    this.#runWithChain(0, (engine) => {
      const id = checkToken('token', token, engine.vocabSize || MAX_VOCAB, 'BAD_TOKEN');
      const offer = writeOffer(engine, offerOfToken(this.#offer, id), engine.out);
      engine.wasm.sieve_commit_offered(engine.chain, engine.state, id, offer);
      this.#forgetStep();
    });
  }

  /**
   * Adds tokens to the history. With `prompt: true`, the reply starts after them.
   * @param {Tokens} tokens
   * @param {{ prompt?: boolean }} [options]
   */
  accept(tokens, options = NONE) {
    this.#runWithChain(0, ({ wasm, words, chain, states, state, out, vocabSize }) => {
      checkKeys('options', options, ['prompt']);
      const { prompt = false } = options;
      checkChoice('prompt', prompt, [true, false]);
      const ids = checkTokens('tokens', tokens, vocabSize || MAX_VOCAB, 'BAD_TOKEN');
      states.use(this.#state, 0, ids.length);
      for (let i = 0; i < ids.length; i += TOKENS_AT_ONCE) {
        const some = ids.slice(i, i + TOKENS_AT_ONCE);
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
      engine.wasm.sieve_reset_stages(engine.state);
      engine.wasm.sieve_feed(engine.chain, engine.state, 0, 0);
      this.#chain = built;
      this.#offer = NO_OFFER;
    }, Infinity);
  }

  /**
   * Clears the history and the stages' state. Only a given seed restarts the random stream.
   * @param {{ seed?: number | bigint }} [options]
   */
  reset(options = NONE) {
    this.#run(({ wasm, states, state }) => {
      const seed = seedIn(options);
      if (seed !== undefined) wasm.sieve_seed(state, seed);
      wasm.sieve_reset(state);
      states.historyReplaced();
      this.#forgetStep();
    });
  }

  /**
   * A try's own part of an offer holds only for the random stream that it was made with.
   * @param {Engine} engine
   * @param {number} count
   */
  #copies(engine, count) {
    const offer = { ...this.#offer, tryToken: NO_OFFER.tryToken };
    return engine.states.copies(count).map((state) => {
      const copy = new Sampler(engine, this.#chain, state);
      copy.#offer = offer;
      copy.#loan = this.#loan;
      copy.#ownsLoan = false;
      return copy;
    });
  }

  /**
   * An exact copy, which draws the same tokens: for rewinding.
   * @returns {Sampler}
   */
  clone() {
    return this.#run((engine) => {
      const [copy] = this.#copies(engine, 1);
      copy.#offer = this.#offer;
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
      const [copy] = this.#copies(engine, 1);
      engine.states.use(copy.#state, 0);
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
  tries(count, options = NONE) {
    return this.#run((engine) => {
      const { wasm, states, state } = engine;
      checkInteger('the number of tries', count, 1, MAX_TRIES);
      checkKeys('options', options, ['seed', 'spacing']);
      const { seed: given, spacing = 'stratified' } = options;
      checkChoice('spacing', spacing, ['stratified', 'even']);
      const seed = seedIn({ seed: given }) ?? wasm.sieve_fork_seed(state);
      const copies = this.#copies(engine, count);
      for (const [index, copy] of copies.entries()) {
        states.use(copy.#state, 0);
        wasm.sieve_make_try(state, seed, index, count, spacing === 'even' ? EVEN : STRATIFIED);
      }
      return copies;
    });
  }

  /**
   * The history, the random stream and the stages' state, as bytes for `restore`.
   * @returns {Uint8Array<ArrayBuffer>}
   */
  save() {
    return this.#runWithChain(Infinity, (engine) => saveState(engine, this.#offer));
  }

  /**
   * Goes on exactly as the saved sampler would have. The chain must be the same.
   * @param {Uint8Array} bytes
   */
  restore(bytes) {
    this.#runWithChain(0, (engine) => {
      this.#offer = restoreState(engine, bytes);
      this.#logprobs = null;
    });
  }

  /** Lets go of this sampler's memory; the wasm instance goes with the last of its forks. */
  dispose() {
    if (!this.#engine) return;
    this.#idleEngine();
    this.#engine = undefined;
    this.#state = { head: NO_OFFER.ids, tokens: NO_OFFER.ids, ownsTokens: true };
    this.#loan = {};
    this.#forgetStep();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

/**
 * @param {RowOptions & DrawOptions} options
 * @param {string[]} keys
 */
function checkOptions(options, keys) {
  checkKeys('options', options, keys);
  const { uniform, logprobs, allowedWins } = options;
  if (allowedWins !== undefined) checkChoice('allowedWins', allowedWins, [true, false]);
  if (uniform !== undefined && !(typeof uniform === 'number' && uniform >= 0 && uniform < 1)) {
    throw mustBe('uniform', 'at least 0 and below 1', uniform);
  }
  if (logprobs !== undefined) checkInteger('logprobs', logprobs, 0, MAX_VOCAB);
}

/** @param {{ seed?: number | bigint }} options */
function seedIn(options) {
  checkKeys('options', options, ['seed']);
  const { seed } = options;
  return seed === undefined ? seed : checkSeed(seed);
}
