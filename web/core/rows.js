// Moves a row and its mask into wasm memory, and a processed row back out.
import { MAX_VOCAB, arrayKind, checkInteger, mustBe } from './checks.js';
import { SieveError } from './errors.js';
import { DTYPES, copyFloats, dtypeOf, halvesOf } from './floats.js';

/** @import { Engine } from './engine.js' */
/** @import { Dtype, Row } from './types.js' */

/** As many as fit at `engine.out`. */
const FEW_TOKENS = 256;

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
 * Refuses a call with no row, unless the row in place is the one that the caller put there.
 * @param {Engine} engine
 * @param {Float32Array | undefined} view the one that the calling sampler gave out
 */
export function checkRowIsFresh({ givenView, rowIsSpoilt }, view) {
  const isDetached = givenView?.length === 0 || view?.length === 0;
  if (!isDetached && !rowIsSpoilt) return;
  const cause = isDetached ? 'the memory has grown' : 'a call that failed has overwritten the row';
  throw new SieveError('BAD_STATE', `${cause}: read sampler.logits again, and rewrite the row`);
}

/**
 * @param {Engine} engine
 * @param {Row} row
 * @param {Dtype} dtype
 */
export function loadRow(engine, row, dtype) {
  const { logits, vocabSize } = engine;
  if (row.length !== vocabSize) checkRow(engine, row, dtype);
  engine.unfinishedRow = undefined;
  engine.rowDtype = DTYPES.indexOf(dtype);
  if (dtype !== 'f32') {
    engine.halves.set(halvesOf(row), halvesAddress(engine) >> 1);
    if (engine.givenView) widenRow(engine); // whoever holds the view may read it at any time
  } else {
    copyFloats('row', row, logits, 'BAD_LOGITS');
  }
}

/**
 * In place of loadRow, copies only the tokens of a narrow mask, which loadAllowed has loaded. The
 * rest wait for `finishRow`, which most loops never need.
 * @param {Engine} engine
 * @param {any} row
 * @param {Dtype} dtype
 * @returns {boolean} false if the whole row must be loaded after all
 */
export function loadAllowedTokens(engine, row, dtype) {
  const { wasm, words, allowed, out, vocabSize } = engine;
  if (engine.givenView || Array.isArray(row) || row.length !== vocabSize) return false;
  const count = wasm.sieve_list_allowed(allowed, vocabSize, out, FEW_TOKENS);
  if (count > FEW_TOKENS) return false;

  engine.rowDtype = DTYPES.indexOf(dtype);
  const from = engine.rowDtype ? halvesOf(row) : row;
  const to = engine.rowDtype ? engine.halves : engine.logits;
  const start = halvesAddress(engine) >> 1;
  for (let i = 0; i < count; i++) {
    const token = words[(out >> 2) + i];
    to[start + token] = from[token];
  }
  engine.unfinishedRow = row;
  return true;
}

/** @param {Engine} engine */
export function finishRow(engine) {
  const { unfinishedRow: row, rowDtype } = engine;
  if (row) loadRow(engine, row, /** @type {Dtype} */ (DTYPES[rowDtype]));
}

/**
 * A row of halves waits in the second half of the floats' memory. This is 0 if there is none.
 * @param {Engine} engine
 */
export const halvesAddress = ({ row, rowDtype, vocabSize }) => rowDtype && row + 2 * vocabSize;

/**
 * Makes `engine.logits` hold the row. A step does not need that: it widens only what it reads.
 * @param {Engine} engine
 */
function widenRow(engine) {
  const { wasm, row, rowDtype, vocabSize } = engine;
  if (rowDtype) wasm.sieve_widen(row, halvesAddress(engine), vocabSize, rowDtype);
  engine.rowDtype = 0;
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
  const words = (engine.vocabSize + 31) >> 5;
  checkInteger('allowed.length', allowed.length, 1, words);
  const start = engine.allowed >> 2;
  engine.words.set(allowed, start);
  engine.words.fill(0, start + allowed.length, start + words);
  return engine.allowed;
}

/**
 * Copies the processed logits back to the caller's row, in its own type.
 * @param {Engine} engine
 * @param {any} row
 * @param {Dtype} dtype
 */
export function storeRow(engine, row, dtype) {
  const { logits, vocabSize } = engine;
  engine.rowDtype = 0;
  logits.fill(-Infinity, engine.length);
  if (dtype !== 'f32') {
    const bits = engine.scratch(2 * vocabSize);
    engine.wasm.sieve_narrow(bits, engine.row, vocabSize, DTYPES.indexOf(dtype));
    halvesOf(row).set(engine.halves.subarray(bits / 2, bits / 2 + vocabSize));
  } else if (Array.isArray(row)) {
    for (let i = 0; i < vocabSize; i++) row[i] = logits[i];
  } else if (row !== logits) {
    row.set(logits);
  }
}

/**
 * The view of the row for a caller, who may then read or write it at any time.
 * @param {Engine} engine
 */
export function giveView(engine) {
  if (engine.unfinishedRow?.length === 0) engine.unfinishedRow = undefined; // detached since
  finishRow(engine);
  widenRow(engine);
  engine.rowIsSpoilt = false;
  return (engine.givenView = engine.logits);
}
