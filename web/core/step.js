// What each kind of step does, once `loadStep` has put its inputs in wasm memory.
import * as abi from '../generated/abi.js';
import { FLAG, MAX_VOCAB, checkChoice, checkInteger, checkKeys, mustBe } from './checks.js';
import { aligned } from './heap.js';
import {
  checkRow,
  checkRowIsFresh,
  finishRow,
  halvesAddress,
  loadAllowed,
  loadAllowedTokens,
  loadRow,
} from './rows.js';
import { readRecord } from './step-record.js';

/** @import { BuiltChain } from './build-chain.js' */
/** @import { Engine } from './engine.js' */
/** @import { StateSlot } from './states.js' */
/** @import { Chain, DrawOptions, LogprobList, Logprobs, Row, RowOptions, Trace } from './types.js' */

export const NO_OPTIONS = {};
export const ROW_KEYS = ['allowed', 'allowedWins', 'dtype'];
export const DRAW_KEYS = [...ROW_KEYS, 'uniform', 'logprobs'];

/**
 * @param {RowOptions & DrawOptions} options
 * @param {string[]} keys
 */
export function checkStepOptions(options, keys) {
  if (options === NO_OPTIONS) return;
  checkKeys('options', options, keys);
  const { uniform, logprobs, allowedWins } = options;
  if (allowedWins !== undefined) checkChoice('allowedWins', allowedWins, FLAG);
  if (uniform !== undefined && !(typeof uniform === 'number' && uniform >= 0 && uniform < 1)) {
    throw mustBe('uniform', 'at least 0 and below 1', uniform);
  }
  if (logprobs !== undefined) checkInteger('logprobs', logprobs, 0, MAX_VOCAB);
}

/**
 * Puts all that a step reads in wasm memory, and returns the address of the mask or 0.
 * @param {Engine} engine
 * @param {BuiltChain} chain
 * @param {StateSlot} state
 * @param {Row | undefined} row
 * @param {RowOptions & DrawOptions} options
 * @param {Float32Array | undefined} view of the row, which the calling sampler gave out
 * @param {boolean} isDraw
 */
export function loadStep(engine, chain, state, row, options, view, isDraw) {
  const { allowed, allowedWins = false, dtype, logprobs } = options;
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

/**
 * Draws a token and commits nothing.
 * @param {Engine} engine
 * @param {number} allowed
 * @param {DrawOptions} options
 */
export function drawToken(engine, allowed, { uniform, logprobs }) {
  const { wasm, work, chain, state, row, out } = engine;
  const point = uniform ?? wasm.sieve_next_uniform(state);
  engine.check(wasm.sieve_draw(work, chain, state, row, allowed, point, out));
  const token = engine.word(out) | 0;
  return { token, report: logprobs === undefined ? null : logprobsOf(engine, token, logprobs) };
}

/**
 * Leaves a sieve_survivors at `engine.out`.
 * @param {Engine} engine
 * @param {(...args: number[]) => number} list sieve_filter or sieve_process
 * @param {number} allowed
 */
export function listSurvivors(engine, list, allowed) {
  const { work, chain, state, row, out } = engine;
  engine.check(list(work, chain, state, row, allowed, out));
  return lastRecord(engine);
}

/** @param {Engine} engine */
export const lastRecord = (engine) => readRecord(engine, engine.wasm.sieve_last_step(engine.work));

/**
 * Views of the sieve_survivors at `engine.out`.
 * @param {Engine} engine
 */
export function survivorsOf(engine) {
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

/**
 * @param {Engine} engine
 * @param {Chain} chain
 * @param {number} allowed
 * @returns {Trace}
 */
export function traceOf(engine, chain, allowed) {
  const { wasm, work, state, row, out } = engine;
  engine.check(wasm.sieve_trace(work, engine.chain, state, row, allowed, out, engine.cutBy));
  const stages = chain.map(({ type }, i) => {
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
