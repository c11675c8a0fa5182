/**
 * Checks a row's type and length. The first row sets the vocabulary's size.
 * @param {Engine} engine
 * @param {Row | undefined} row
 * @param {Dtype | undefined} declared
 * @returns {Dtype}
 */
export function checkRow(engine: Engine, row: Row | undefined, declared: Dtype | undefined): Dtype;
/**
 * Refuses a call with no row, unless the row in place is the one that the caller put there.
 * @param {Engine} engine
 * @param {Float32Array | undefined} view the one that the calling sampler gave out
 */
export function checkRowIsFresh({ givenView, rowIsSpoilt }: Engine, view: Float32Array | undefined): void;
/**
 * @param {Engine} engine
 * @param {Row} row
 * @param {Dtype} dtype
 */
export function loadRow(engine: Engine, row: Row, dtype: Dtype): void;
/**
 * In place of loadRow, copies only the tokens of a narrow mask, which loadAllowed has loaded. The
 * rest wait for `finishRow`, which most loops never need.
 * @param {Engine} engine
 * @param {any} row
 * @param {Dtype} dtype
 * @returns {boolean} false if the whole row must be loaded after all
 */
export function loadAllowedTokens(engine: Engine, row: any, dtype: Dtype): boolean;
/** @param {Engine} engine */
export function finishRow(engine: Engine): void;
/**
 * Returns the mask's address, or 0 if there is none.
 * @param {Engine} engine
 * @param {Int32Array | Uint32Array | undefined} allowed
 */
export function loadAllowed(engine: Engine, allowed: Int32Array | Uint32Array | undefined): number;
/**
 * Copies the processed logits back to the caller's row, in its own type.
 * @param {Engine} engine
 * @param {any} row
 * @param {Dtype} dtype
 */
export function storeRow(engine: Engine, row: any, dtype: Dtype): void;
/**
 * The view of the row for a caller, who may then read or write it at any time.
 * @param {Engine} engine
 */
export function giveView(engine: Engine): Float32Array<ArrayBuffer>;
export function noLengthYet(action: string): SieveError;
export function halvesAddress({ row, rowDtype, vocabSize }: Engine): number;
import type { Engine } from './engine.js';
import type { Row } from './types.js';
import type { Dtype } from './types.js';
import { SieveError } from './errors.js';
