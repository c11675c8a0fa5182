// Reads a step's results out of wasm memory.
import * as abi from '../generated/abi.js';

/** @import { Engine } from './engine.js' */
/** @import { Chain, LogprobList, Logprobs, Trace } from './types.js' */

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
export function logprobsOf(engine, token, count) {
  const { wasm, work, state, row, out } = engine;
  const logprob = out + abi.SURVIVORS_SIZE;
  /** @returns {LogprobList} */
  const list = () => {
    const { ids, values } = survivorsOf(engine);
    const top = Array.from(ids, (id, i) => ({ id, logprob: values[i] }));
    return { logprob: engine.double(logprob), top };
  };
  wasm.sieve_drawn_logprobs(work, token, logprob, count, out);
  const chain = list();
  // A NaN that the grammar hid from the draw must not fail it now.
  engine.maskNan(true);
  engine.check(wasm.sieve_logprobs(work, 0, state, row, 0, token, logprob, count, out));
  engine.maskNan(false);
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
