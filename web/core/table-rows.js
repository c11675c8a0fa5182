// The rows of a table of embeddings, as floats. A quantised table is expanded a row at a time.
import { MAX_VOCAB, arrayKind, checkInteger, checkKeys, mustBe } from './checks.js';
import { copyFloats, dtypeOf, halvesOf } from './floats.js';

/**
 * A value is (integer − zero) × scale. Each group of a row has its own scale and zero, or the
 * whole table has one.
 * @typedef {object} QuantizedEmbeddings
 * @property {number} dim
 * @property {Uint8Array} data The integers, row-major, packed from the low bits of each byte up.
 * @property {'int8' | 'uint8' | 'int4' | 'uint4' | 'uint2'} dtype
 * @property {number} groupSize A row's last group may be shorter.
 * @property {Float32Array} scales
 * @property {Uint8Array | Int8Array} zeros
 */

/**
 * @typedef {object} Rows
 * @property {object} data what they are read from
 * @property {import('./types.js').Dtype} dtype of what `read` gives
 * @property {number} dim
 * @property {number} count
 * @property {(token: number) => Uint16Array | undefined} read A row's floats as 16-bit words, until
 *   the next call, or nothing if the table has been detached.
 */

/** How many more rows than logits a table may have, as padding. */
export const SPARE_ROWS = 1024;

const BITS = { int8: 8, uint8: 8, int4: 4, uint4: 4, uint2: 2 };

/** @param {any} embeddings */
export const rowsOf = (embeddings) =>
  Object.keys(BITS).includes(embeddings?.dtype) ? quantizedRows(embeddings) : floatRows(embeddings);

/**
 * @param {ArrayLike<number>} data
 * @param {number} rowLength
 * @param {string} unit what that length is called
 */
function countRows({ length }, rowLength, unit) {
  if (length === 0 || length % rowLength !== 0) {
    throw mustBe('embeddings.data.length', `a positive multiple of ${unit} (${rowLength})`, length);
  }
  const most = MAX_VOCAB + SPARE_ROWS;
  return checkInteger('the number of rows in embeddings', length / rowLength, 1, most);
}

/**
 * @param {any} embeddings
 * @returns {Rows}
 */
function floatRows(embeddings) {
  checkKeys('embeddings', embeddings, ['dim', 'data', 'dtype']);
  const dim = checkInteger('embeddings.dim', embeddings.dim, 1, 65536);
  let { data } = embeddings;
  const dtype = dtypeOf('embeddings.data', data, embeddings.dtype, 'INVALID_OPTION');
  const count = countRows(data, dim, 'dim');
  if (dtype === 'f32' && arrayKind(data) !== 'Float32Array') {
    data = new Float32Array(data.length);
    copyFloats('embeddings.data', embeddings.data, data, 'INVALID_OPTION');
  }
  const halves = halvesOf(data);
  const width = halves.length / count;
  /** @type {Rows['read']} */
  const read = (token) =>
    halves.length < count * width ? undefined : halves.subarray(token * width, (token + 1) * width);
  return { data, dtype, dim, count, read };
}

/**
 * @param {QuantizedEmbeddings} embeddings
 * @returns {Rows}
 */
function quantizedRows(embeddings) {
  checkKeys('embeddings', embeddings, ['dim', 'data', 'dtype', 'groupSize', 'scales', 'zeros']);
  const { dim, data, dtype, groupSize, scales, zeros } = embeddings;
  checkInteger('embeddings.dim', dim, 1, 65536);
  checkInteger('embeddings.groupSize', groupSize, 1, 65536);
  if (arrayKind(data) !== 'Uint8Array') throw mustBe('embeddings.data', 'a Uint8Array', data);
  const bits = BITS[dtype];
  const rowBytes = (dim * bits) / 8;
  if (!Number.isInteger(rowBytes)) throw mustBe('embeddings.dim', `a multiple of ${8 / bits}`, dim);
  const count = countRows(data, rowBytes, "a row's bytes");
  const groups = Math.ceil(dim / groupSize);
  const scaleStep = stepOf('scales', scales, ['Float32Array'], count * groups);
  const zeroStep = stepOf('zeros', zeros, ['Uint8Array', 'Int8Array'], count * groups);

  const mask = (1 << bits) - 1;
  // Flipping the sign bit of a signed integer adds that bit's value to it.
  const signBit = dtype.startsWith('u') ? 0 : 1 << (bits - 1);
  const values = new Float32Array(dim);
  const halves = new Uint16Array(values.buffer);
  return {
    data,
    dtype: 'f32',
    dim,
    count,
    read(token) {
      if (data.length === 0 || scales.length === 0 || zeros.length === 0) return undefined;
      const row = data.subarray(token * rowBytes, (token + 1) * rowBytes);
      for (let i = 0, group = token * groups; i < dim; group++) {
        const scale = scales[group * scaleStep];
        const zero = zeros[group * zeroStep] + signBit;
        for (const end = Math.min(i + groupSize, dim); i < end; i++) {
          const bit = i * bits;
          values[i] = ((((row[bit >> 3] >> (bit & 7)) & mask) ^ signBit) - zero) * scale;
        }
      }
      return halves;
    },
  };
}

/**
 * How far apart the entries of two groups are: 0 if they share one.
 * @param {string} name
 * @param {ArrayLike<number>} array
 * @param {string[]} kinds
 * @param {number} groups
 */
function stepOf(name, array, kinds, groups) {
  if (!kinds.includes(arrayKind(array) ?? '')) {
    throw mustBe(`embeddings.${name}`, `a ${kinds.join(' or ')}`, array);
  }
  if (array.length === 1) return 0;
  if (array.length === groups) return 1;
  throw mustBe(`embeddings.${name}.length`, `1 or ${groups}`, array.length);
}
