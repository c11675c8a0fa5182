/** @param {unknown} value */
export function describe(value: unknown): string;
/**
 * @param {string} name
 * @param {any} value
 * @returns {asserts value is Record<string, any>}
 */
export function checkObject(name: string, value: any): asserts value is Record<string, any>;
/**
 * @param {string} name
 * @param {any} value
 * @param {readonly string[]} keys
 */
export function checkKeys(name: string, value: any, keys: readonly string[]): void;
/**
 * @param {string} name
 * @param {any} value
 * @param {number} min
 * @param {number} max
 * @returns {number}
 */
export function checkInteger(name: string, value: any, min: number, max: number): number;
/**
 * @template T
 * @param {string} name
 * @param {T} value
 * @param {readonly unknown[]} choices
 */
export function checkChoice<T>(name: string, value: T, choices: readonly unknown[]): T;
/**
 * @param {string} name
 * @param {any} value a number or a bigint
 * @param {number} limit
 * @param {import('./errors.js').ErrorCode} code
 * @param {number} [index] of the value in a list
 * @returns {number}
 */
export function checkToken(name: string, value: any, limit: number, code: import("./errors.js").ErrorCode, index?: number): number;
/**
 * @param {string} name
 * @param {any} list
 * @param {number} limit
 * @param {import('./errors.js').ErrorCode} code
 */
export function checkTokens(name: string, list: any, limit: number, code: import("./errors.js").ErrorCode): number[];
/** @param {any} seed */
export function checkSeed(seed: any): bigint;
export { MAX_VOCAB };
export const FLAG: boolean[];
export function arrayKind(value: unknown): string | undefined;
export function mustBe(name: string, allowed: string, value: unknown, code?: import("./errors.js").ErrorCode): SieveError;
import { MAX_VOCAB } from '../generated/abi.js';
import { SieveError } from './errors.js';
