import { MAX_VOCAB } from '../generated/abi.js';
import { SieveError } from './errors.js';

export { MAX_VOCAB };

export const FLAG = [true, false];

/**
 * A typed array's class, such as 'Float32Array', even from another realm; else undefined.
 * @param {unknown} value
 * @returns {string | undefined}
 */
export const arrayKind = (value) =>
  ArrayBuffer.isView(value) && 'length' in value
    ? /** @type {any} */ (value)[Symbol.toStringTag]
    : undefined;

/** @param {unknown} value */
export function describe(value) {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
}

/**
 * @param {string} name
 * @param {string} allowed
 * @param {unknown} value
 * @param {import('./errors.js').ErrorCode} [code]
 */
export const mustBe = (name, allowed, value, code = 'INVALID_OPTION') =>
  new SieveError(code, `${name} must be ${allowed}, not ${describe(value)}`);

/**
 * @param {string} name
 * @param {any} value
 * @returns {asserts value is Record<string, any>}
 */
export function checkObject(name, value) {
  if (Object.prototype.toString.call(value) !== '[object Object]') {
    throw mustBe(name, 'an object', value);
  }
}

/**
 * @param {string} name
 * @param {any} value
 * @param {readonly string[]} keys
 */
export function checkKeys(name, value, keys) {
  checkObject(name, value);
  for (const key in value) {
    if (!keys.includes(key)) {
      const message = `${name}: unknown key ${describe(key)}; allowed: ${keys.join(', ')}`;
      throw new SieveError('INVALID_OPTION', message);
    }
  }
}

/**
 * @param {string} name
 * @param {any} value
 * @param {number} min
 * @param {number} max
 * @returns {number}
 */
export function checkInteger(name, value, min, max) {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw mustBe(name, `a whole number from ${min} to ${max}`, value);
}

/**
 * @template T
 * @param {string} name
 * @param {T} value
 * @param {readonly unknown[]} choices
 */
export function checkChoice(name, value, choices) {
  if (choices.includes(value)) return value;
  throw mustBe(name, `one of ${choices.map(describe).join(', ')}`, value);
}

/**
 * @param {string} name
 * @param {any} value a number or a bigint
 * @param {number} limit
 * @param {import('./errors.js').ErrorCode} code
 * @param {number} [index] of the value in a list
 * @returns {number}
 */
export function checkToken(name, value, limit, code, index) {
  const id = typeof value === 'bigint' ? Number(value) : value;
  if (Number.isInteger(id) && id >= 0 && id < limit) return id;
  const item = index === undefined ? name : `${name}[${index}]`;
  throw mustBe(item, `a token id from 0 to ${limit - 1}`, value, code);
}

/**
 * @param {string} name
 * @param {any} list
 * @param {number} limit
 * @param {import('./errors.js').ErrorCode} code
 */
export function checkTokens(name, list, limit, code) {
  if (!Array.isArray(list) && !arrayKind(list)) {
    throw mustBe(name, 'an array of token ids', list, code);
  }
  const { length } = list;
  if (length > 2 * MAX_VOCAB)
    throw mustBe(`${name}.length`, `at most ${2 * MAX_VOCAB}`, length, code);
  /** @type {number[]} */
  const ids = [];
  for (let i = 0; i < length; i++) ids.push(checkToken(name, list[i], limit, code, i));
  return ids;
}

/** @param {any} seed */
export function checkSeed(seed) {
  if (typeof seed === 'bigint' || Number.isSafeInteger(seed)) return BigInt(seed);
  throw mustBe('seed', 'a safe integer or a bigint', seed);
}
