/**
 * Checks that an array and a declared dtype go together.
 * @param {string} name
 * @param {unknown} array
 * @param {Dtype | undefined} declared
 * @param {ErrorCode} code
 * @returns {Dtype}
 */
export function dtypeOf(name: string, array: unknown, declared: Dtype | undefined, code: ErrorCode): Dtype;
/**
 * @param {string} name
 * @param {any} from
 * @param {Float32Array} to
 * @param {ErrorCode} code
 */
export function copyFloats(name: string, from: any, to: Float32Array, code: ErrorCode): void;
/** @import { Dtype } from './types.js' */
/** @import { ErrorCode } from './errors.js' */
/** Each at the index that is its sieve_dtype. */
export const DTYPES: string[] & {
    0: string;
    1: string;
    2: string;
};
export function halvesOf(array: any): Uint16Array;
import type { Dtype } from './types.js';
import type { ErrorCode } from './errors.js';
