// What the tensors of every format have in common.
import { MAX_VOCAB, describe } from '../core/checks.js';
import { badFile } from './files.js';

/** @import { Dtype } from '../core/types.js' */

/**
 * @typedef {{ dim: number, data: Float32Array, dtype: 'f32' }
 *   | { dim: number, data: Uint16Array, dtype: 'f16' | 'bf16' }} LoadedEmbeddings
 */

const MAX_ROWS = 2 * MAX_VOCAB;
const MAX_DIM = 65536;

/** @param {Dtype} dtype */
export const widthOf = (dtype) => (dtype === 'f32' ? 4 : 2);

/** @param {unknown} value */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @param {unknown} value */
export const isPair = (value) => Array.isArray(value) && value.length === 2 && value.every(isCount);

/**
 * @param {string} tensor for messages
 * @param {any} shape
 * @returns {[rows: number, dim: number]}
 */
export function checkShape(tensor, shape) {
  const [rows, dim] = isPair(shape) ? shape : [];
  if (rows > 0 && rows <= MAX_ROWS && dim > 0 && dim <= MAX_DIM) return [rows, dim];
  const found = Array.isArray(shape) ? `[${shape.slice(0, 8).map(describe)}]` : describe(shape);
  throw badFile(
    tensor,
    `has shape ${found}; it must be [tokens, dim], up to [${MAX_ROWS}, ${MAX_DIM}]`,
  );
}

/**
 * A view of the bytes, or of a copy if they are misaligned.
 * @param {Uint8Array} bytes
 * @param {number} dim
 * @param {Dtype} dtype
 * @returns {LoadedEmbeddings}
 */
export function floatTable(bytes, dim, dtype) {
  const width = widthOf(dtype);
  const { buffer, byteOffset } = bytes.byteOffset % width === 0 ? bytes : bytes.slice();
  return dtype === 'f32'
    ? { dim, data: new Float32Array(buffer, byteOffset, bytes.length / width), dtype }
    : { dim, data: new Uint16Array(buffer, byteOffset, bytes.length / width), dtype };
}

/** @param {number} bits of an IEEE half */
function halfValue(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction)) / 2 ** 24;
}

/**
 * @param {Uint8Array} bytes
 * @param {Dtype} dtype
 * @returns {Float32Array}
 */
export function widen(bytes, dtype) {
  const { data } = floatTable(bytes, 1, dtype);
  if (dtype === 'f32') return /** @type {Float32Array} */ (data);
  if (dtype === 'f16') return new Float32Array(data).map(halfValue);
  return new Float32Array(new Uint32Array(data).map((bits) => bits << 16).buffer);
}
