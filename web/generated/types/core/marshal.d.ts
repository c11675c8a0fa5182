/**
 * Checks a row's type and length. The first row sets the vocabulary's size.
 * @param {Engine} engine
 * @param {Row | undefined} row
 * @param {Dtype | undefined} declared
 * @returns {Dtype}
 */
export function checkRow(engine: Engine, row: Row | undefined, declared: Dtype | undefined): Dtype;
/**
 * @param {Engine} engine
 * @param {Row | undefined} row
 * @param {Dtype} dtype
 */
export function loadRow(engine: Engine, row: Row | undefined, dtype: Dtype): void;
/**
 * Returns the mask's address, or 0 if there is none.
 * @param {Engine} engine
 * @param {Int32Array | Uint32Array | undefined} allowed
 */
export function loadAllowed(engine: Engine, allowed: Int32Array | Uint32Array | undefined): number;
/**
 * Views of the sieve_survivors at `engine.out`.
 * @param {Engine} engine
 */
export function survivorsOf({ words, doubles, out }: Engine): {
    ids: Uint32Array<ArrayBuffer>;
    values: Float64Array<ArrayBuffer>;
    feedback: Float64Array<ArrayBuffer> | undefined;
};
/**
 * Copies the processed logits back to the caller's row, in its own type.
 * @param {Engine} engine
 * @param {any} row
 * @param {Dtype} dtype
 */
export function storeRow(engine: Engine, row: any, dtype: Dtype): void;
/**
 * @param {Engine} engine
 * @param {number} allowed
 * @param {number} token
 * @param {number} count
 * @returns {Logprobs}
 */
export function logprobsOf(engine: Engine, allowed: number, token: number, count: number): Logprobs;
/**
 * @param {Engine} engine
 * @param {CompiledChain} chain
 * @param {number} allowed
 * @returns {Trace}
 */
export function traceOf(engine: Engine, chain: CompiledChain, allowed: number): Trace;
export function noLengthYet(action: string): SieveError;
import type { Engine } from './engine.js';
import type { Row } from './types.js';
import type { Dtype } from './types.js';
import type { Logprobs } from './types.js';
import type { CompiledChain } from './engine.js';
import type { Trace } from './types.js';
import { SieveError } from './errors.js';
