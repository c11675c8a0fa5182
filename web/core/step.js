// The steps of a sampler. `loadStep` puts the inputs in wasm memory, and then one `Step` runs.
import * as abi from '../generated/abi.js';
import { FLAG, MAX_VOCAB, checkChoice, checkInteger, checkKeys, mustBe } from './checks.js';
import { dtypeOf } from './floats.js';
import { aligned } from './heap.js';
import {
  checkRow,
  checkRowIsFresh,
  finishRow,
  halvesAddress,
  loadAllowed,
  loadAllowedTokens,
  loadRow,
  storeRow,
} from './rows.js';
import { NO_RECORD, readRecord } from './step-record.js';

/** @import { Engine } from './engine.js' */
/** @import { DrawOptions, LogprobList, Logprobs, Row, RowOptions, Survivors, Trace } from './types.js' */

/**
 * All that one sampler has of its own.
 * @typedef {object} Sequence
 * @property {import('./build-chain.js').BuiltChain} chain
 * @property {import('./states.js').StateSlot} state
 * @property {import('./step-record.js').StepRecord} record Of a step that awaits its commit.
 * @property {Logprobs | null} logprobs
 */

/**
 * @template T
 * @typedef {(engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions,
 *   row: Row | undefined) => T} Step `allowed` is the address of the mask, or 0.
 */

export const NO_OPTIONS = {};
const ROW_KEYS = ['allowed', 'allowedWins', 'dtype'];
const DRAW_KEYS = [...ROW_KEYS, 'uniform', 'logprobs'];

/**
 * Returns the address of the mask, or 0.
 * @param {Engine} engine
 * @param {Sequence} sequence
 * @param {Step<unknown>} step
 * @param {Row | undefined} row
 * @param {RowOptions & DrawOptions} options
 * @param {Float32Array | undefined} view of the row, which the calling sampler gave out
 */
export function loadStep(engine, { chain, state }, step, row, options, view) {
  const isDraw = step === sample || step === draw;
  if (options !== NO_OPTIONS) checkKeys('options', options, isDraw ? DRAW_KEYS : ROW_KEYS);
  const { allowed, allowedWins = false, dtype, logprobs, uniform } = options;
  checkChoice('allowedWins', allowedWins, FLAG);
  if (uniform !== undefined && !(typeof uniform === 'number' && uniform >= 0 && uniform < 1)) {
    throw mustBe('uniform', 'at least 0 and below 1', uniform);
  }
  if (logprobs !== undefined) checkInteger('logprobs', logprobs, 0, MAX_VOCAB);

  const { wasm } = engine;
  const rowDtype = checkRow(engine, row, dtype);
  // Growing the memory detaches every view, but a row that is in it already stays good.
  const isInMemory = row === undefined || row === engine.logits;
  if (row === undefined) checkRowIsFresh(engine, view);
  if (isInMemory) finishRow(engine);
  engine.useState(state, chain.window);
  engine.useChain(chain);
  const mask = loadAllowed(engine, allowed);
  if (!isInMemory) {
    engine.rowIsSpoilt = true; // until the step succeeds
    const needsAll = !allowed || !isDraw || logprobs !== undefined;
    if (needsAll || !loadAllowedTokens(engine, row, rowDtype)) loadRow(engine, row, rowDtype);
  }
  wasm.sieve_defer_bans(engine.work, engine.defersBans);
  wasm.sieve_let_allowed_win(engine.work, allowedWins);
  wasm.sieve_read_halves(engine.work, halvesAddress(engine), engine.rowDtype);
  return mask;
}

/** @param {Sequence} sequence */
export function forgetStep(sequence) {
  sequence.record = NO_RECORD;
  sequence.logprobs = null;
}

/** @type {Step<number>} */
export function sample(engine, sequence, allowed, options) {
  const { wasm, work, chain, state, row, out } = engine;
  if (options.uniform === undefined && options.logprobs === undefined) {
    engine.check(wasm.sieve_sample(work, chain, state, row, allowed, out));
    forgetStep(sequence);
    return engine.word(out) | 0;
  }
  const token = drawToken(engine, sequence, allowed, options, undefined);
  wasm.sieve_commit(chain, state, token, wasm.sieve_last_step(work));
  sequence.record = NO_RECORD;
  return token;
}

/** @type {Step<number>} */
function drawToken(engine, sequence, allowed, { uniform, logprobs }) {
  const { wasm, work, chain, state, row, out } = engine;
  const point = uniform ?? wasm.sieve_next_uniform(state);
  engine.check(wasm.sieve_draw(work, chain, state, row, allowed, point, out));
  const token = engine.word(out) | 0;
  sequence.logprobs = logprobs === undefined ? null : logprobsOf(engine, token, logprobs);
  return token;
}

/** @type {Step<number>} */
export function draw(engine, sequence, allowed, options) {
  const token = drawToken(engine, sequence, allowed, options, undefined);
  sequence.record = readRecord(engine);
  return token;
}

/** @type {Step<Survivors>} */
export function filter(engine, sequence, allowed) {
  const { wasm, work, chain, state, row, out } = engine;
  engine.check(wasm.sieve_filter(work, chain, state, row, allowed, out));
  sequence.record = readRecord(engine);
  const { ids, values } = survivorsOf(engine);
  return { ids: ids.slice(), probs: values.slice() };
}

/** @type {Step<void>} */
export function process(engine, sequence, allowed, { dtype }, target = engine.logits) {
  const { wasm, work, chain, state, row, out } = engine;
  engine.check(wasm.sieve_process(work, chain, state, row, allowed, out));
  sequence.record = readRecord(engine);
  storeRow(engine, target, dtypeOf('the row', target, dtype, 'BAD_LOGITS'));
}

/**
 * Views of the sieve_survivors at `engine.out`.
 * @param {Engine} engine
 */
function survivorsOf(engine) {
  const field = (/** @type {number} */ offset) => engine.word(engine.out + offset);
  const count = field(abi.SURVIVORS_COUNT);
  return {
    ids: engine.wordsAt(field(abi.SURVIVORS_IDS), count),
    values: engine.doublesAt(field(abi.SURVIVORS_VALUES), count),
  };
}

/**
 * For the token that has just been drawn.
 * @param {Engine} engine
 * @param {number} token
 * @param {number} count
 * @returns {Logprobs}
 */
function logprobsOf(engine, token, count) {
  const { wasm, work, out } = engine;
  const logprob = out + aligned(abi.SURVIVORS_SIZE);
  /** @returns {LogprobList} */
  const list = () => {
    const { ids, values } = survivorsOf(engine);
    const top = Array.from(ids, (id, i) => ({ id, logprob: values[i] }));
    return { logprob: engine.double(logprob), top };
  };
  wasm.sieve_drawn_logprobs(work, token, logprob, count, out);
  const chain = list();
  wasm.sieve_model_logprobs(work, token, logprob, count, out);
  return { token, model: list(), chain };
}

/** @type {Step<Trace>} */
export function trace(engine, { chain }, allowed) {
  const { wasm, work, state, row, out } = engine;
  engine.check(wasm.sieve_trace(work, engine.chain, state, row, allowed, out, engine.cutBy));
  const stages = chain.stages.map(({ type }, i) => {
    const report = out + i * abi.REPORT_SIZE;
    const cutoff = engine.double(report + abi.REPORT_CUTOFF);
    return {
      type,
      kept: engine.word(report + abi.REPORT_KEPT),
      mass: engine.double(report + abi.REPORT_MASS),
      entropy: engine.double(report + abi.REPORT_ENTROPY),
      cutoff: Number.isNaN(cutoff) ? null : cutoff,
      temperature: engine.double(report + abi.REPORT_TEMPERATURE),
    };
  });
  const cutBy = new Int8Array(engine.vocabSize).fill(-1);
  cutBy.set(new Int8Array(engine.bytes.buffer, engine.cutBy, engine.length));
  return { stages, cutBy };
}
