// The forms in which callers hold floats.
import { BF16, F16, F32 } from '../generated/abi.js';
import { arrayKind, checkChoice, mustBe } from './checks.js';

/** @import { Dtype } from './types.js' */
/** @import { ErrorCode } from './errors.js' */

/** Each at the index that is its sieve_dtype. */
export const DTYPES = Object.assign(/** @type {string[]} */ ([]), {
  [F32]: 'f32',
  [F16]: 'f16',
  [BF16]: 'bf16',
});

/**
 * Checks that an array and a declared dtype go together.
 * @param {string} name
 * @param {unknown} array
 * @param {Dtype | undefined} declared
 * @param {ErrorCode} code
 * @returns {Dtype}
 */
export function dtypeOf(name, array, declared, code) {
  if (declared !== undefined) checkChoice('dtype', declared, DTYPES);
  const kind = arrayKind(array);
  if (kind === 'Uint16Array') {
    if (declared && declared !== 'f32') return declared;
    throw mustBe('the dtype of a Uint16Array', '"f16" or "bf16"', declared, code);
  }
  const isF32 = kind === 'Float32Array' || kind === 'Float64Array' || Array.isArray(array);
  if (!isF32 && kind !== 'Float16Array') {
    throw mustBe(name, 'an array of floats, or a Uint16Array with a dtype', array, code);
  }
  const own = isF32 ? 'f32' : 'f16';
  if (declared && declared !== own) {
    throw mustBe(name, `a Uint16Array for dtype "${declared}"`, array, code);
  }
  return own;
}

/**
 * @param {string} name
 * @param {any} from
 * @param {Float32Array} to
 * @param {ErrorCode} code
 */
export function copyFloats(name, from, to, code) {
  if (!Array.isArray(from)) return to.set(from);
  for (let i = 0; i < to.length; i++) {
    const value = from[i];
    if (typeof value !== 'number') throw mustBe(`${name}[${i}]`, 'a number', value, code);
    to[i] = value;
  }
}

/**
 * A typed array's memory as 16-bit words.
 * @param {any} array
 * @returns {Uint16Array}
 */
export const halvesOf = (array) =>
  arrayKind(array) === 'Uint16Array'
    ? array
    : new Uint16Array(array.buffer, array.byteOffset, array.byteLength / 2);
