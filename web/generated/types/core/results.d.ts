/** @import { Engine } from './engine.js' */
/** @import { Chain, LogprobList, Logprobs, Trace } from './types.js' */
/**
 * Views of the sieve_survivors at `engine.out`.
 * @param {Engine} engine
 */
export function survivorsOf(engine: Engine): {
    ids: Uint32Array<ArrayBuffer>;
    values: Float64Array<ArrayBuffer>;
};
/**
 * For the token that has just been drawn.
 * @param {Engine} engine
 * @param {number} token
 * @param {number} count
 * @returns {Logprobs}
 */
export function logprobsOf(engine: Engine, token: number, count: number): Logprobs;
/**
 * @param {Engine} engine
 * @param {Chain} chain
 * @param {number} allowed
 * @returns {Trace}
 */
export function traceOf(engine: Engine, chain: Chain, allowed: number): Trace;
import type { Engine } from './engine.js';
import type { Logprobs } from './types.js';
import type { Chain } from './types.js';
import type { Trace } from './types.js';
