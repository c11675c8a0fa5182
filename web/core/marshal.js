// Moves a row into wasm memory, and each kind of result out of it.
import { MAX_VOCAB, arrayKind, checkInteger, mustBe } from './checks.js';
import { REPORT_BYTES } from './engine.js';
import { SieveError } from './errors.js';
import { DTYPES, copyFloats, dtypeOf, halvesOf } from './floats.js';

/** @import { CompiledChain, Engine } from './engine.js' */
/** @import { Dtype, LogprobList, Logprobs, Row, Trace } from './types.js' */

/** @param {string} action */
export const noLengthYet = (action) =>
  new SieveError('BAD_STATE', `${action} needs the vocabSize option, or a first row to set it`);

/**
 * Checks a row's type and length. The first row sets the vocabulary's size.
 * @param {Engine} engine
 * @param {Row | undefined} row
 * @param {Dtype | undefined} declared
 * @returns {Dtype}
 */
export function checkRow(engine, row, declared) {
  if (row === undefined && !engine.vocabSize) throw noLengthYet('a call without a row');
  const dtype = dtypeOf('the row', row === undefined ? engine.logits : row, declared, 'BAD_LOGITS');
  if (row === undefined) return dtype;

  const { length } = row;
  if (engine.vocabSize ? length !== engine.vocabSize : !(length > 0 && length <= MAX_VOCAB)) {
    const name = length ? "the row's length" : 'the length of the row (was its buffer detached?)';
    throw mustBe(name, `${engine.vocabSize || `from 1 to ${MAX_VOCAB}`}`, length, 'BAD_LOGITS');
  }
  if (!engine.vocabSize) engine.setVocabSize(length);
  return dtype;
}

/**
 * @param {Engine} engine
 * @param {Row | undefined} row
 * @param {Dtype} dtype
 */
export function loadRow(engine, row, dtype) {
  const { logits, vocabSize } = engine;
  if (row === undefined) {
    if (!engine.rowIsStale) return;
    const message = 'the memory has grown: read sampler.logits again, and rewrite the row';
    throw new SieveError('BAD_STATE', message);
  }
  if (row.length !== vocabSize) checkRow(engine, row, dtype);
  if (dtype !== 'f32') {
    const bits = engine.row + 2 * vocabSize;
    engine.halves.set(halvesOf(row), bits >> 1);
    engine.wasm.sieve_widen(engine.row, bits, vocabSize, DTYPES.indexOf(dtype));
  } else if (row !== logits) {
    copyFloats('row', row, logits, 'BAD_LOGITS');
  }
}

/**
 * Returns the mask's address, or 0 if there is none.
 * @param {Engine} engine
 * @param {Int32Array | Uint32Array | undefined} allowed
 */
export function loadAllowed(engine, allowed) {
  if (allowed === undefined) return 0;
  const kind = arrayKind(allowed);
  if (kind !== 'Int32Array' && kind !== 'Uint32Array') {
    throw mustBe('allowed', 'an Int32Array or a Uint32Array', allowed);
  }
  const fewest = (engine.length + 31) >> 5;
  checkInteger('allowed.length', allowed.length, fewest, (engine.vocabSize + 31) >> 5);
  engine.words.set(allowed, engine.allowed >> 2);
  return engine.allowed;
}

/**
 * Views of the sieve_survivors at `engine.out`.
 * @param {Engine} engine
 */
export function survivorsOf({ words, doubles, out }) {
  const [count, ids, values, feedback] = words.subarray(out / 4, out / 4 + 4);
  return {
    ids: words.subarray(ids / 4, ids / 4 + count),
    values: doubles.subarray(values / 8, values / 8 + count),
    feedback: feedback ? doubles.subarray(feedback / 8, feedback / 8 + count) : undefined,
  };
}

/**
 * Copies the processed logits back to the caller's row, in its own type.
 * @param {Engine} engine
 * @param {any} row
 * @param {Dtype} dtype
 */
export function storeRow(engine, row, dtype) {
  const { logits, vocabSize } = engine;
  logits.fill(-Infinity, engine.length);
  if (dtype !== 'f32') {
    engine.wasm.sieve_narrow(engine.row, engine.row, vocabSize, DTYPES.indexOf(dtype));
    halvesOf(row).set(engine.halves.subarray(engine.row / 2, engine.row / 2 + vocabSize));
  } else if (Array.isArray(row)) {
    for (let i = 0; i < vocabSize; i++) row[i] = logits[i];
  } else if (row !== logits) {
    row.set(logits);
  }
}

/**
 * @param {Engine} engine
 * @param {number} allowed
 * @param {number} token
 * @param {number} count
 * @returns {Logprobs}
 */
export function logprobsOf(engine, allowed, token, count) {
  const { wasm, work, state, row, out } = engine;
  /** @type {(chain: number, mask: number) => LogprobList} */
  const list = (chain, mask) => {
    engine.check(wasm.sieve_logprobs(work, chain, state, row, mask, token, out + 16, count, out));
    const { ids, values } = survivorsOf(engine);
    const top = Array.from(ids, (id, i) => ({ id, logprob: values[i] }));
    return { logprob: engine.doubles[out / 8 + 2], top };
  };
  const chain = list(engine.chain, allowed);
  // A NaN that the grammar hid from the draw must not fail it now.
  engine.maskNan(true);
  const model = list(0, 0);
  engine.maskNan(false);
  return { token, model, chain };
}

/**
 * @param {Engine} engine
 * @param {CompiledChain} chain
 * @param {number} allowed
 * @returns {Trace}
 */
export function traceOf(engine, chain, allowed) {
  const { wasm, work, state, row, out } = engine;
  engine.check(wasm.sieve_trace(work, engine.chain, state, row, allowed, out, engine.cutBy));
  const stages = chain.stages.map(({ type }, i) => {
    const report = out + i * REPORT_BYTES;
    const [mass, entropy, cutoff, temperature] = engine.doubles.subarray(report / 8);
    const kept = engine.words[report / 4 + 8];
    return { type, kept, mass, entropy, cutoff: Number.isNaN(cutoff) ? null : cutoff, temperature };
  });
  const cutBy = new Int8Array(engine.vocabSize).fill(-1);
  cutBy.set(new Int8Array(engine.bytes.buffer, engine.cutBy, engine.length));
  return { stages, cutBy };
}
