// ONNX, which Transformers.js runs: a graph, whose tensors are inside it or in files beside it.
import { badFile, readExactly } from './files.js';
import { openFolder, runLoader } from './loading.js';
import { listed } from './names.js';
import { findLookup } from './onnx/lookup.js';
import { readGraph } from './onnx/messages.js';
import { checkShape, floatTable, isCount, widen } from './tensors.js';

/** @import { QuantizedEmbeddings } from '../core/table-rows.js' */
/** @import { Dtype } from '../core/types.js' */
/** @import { Folder, Loading, LoadOptions, Source } from './loading.js' */
/** @import { Lookup } from './onnx/lookup.js' */
/** @import { Tensor } from './onnx/messages.js' */
/** @import { LoadedEmbeddings } from './tensors.js' */

/**
 * @typedef {object} Stored A tensor of a known type.
 * @property {string} label for messages
 * @property {number[]} dims
 * @property {number} count of its values
 * @property {number} bits of each value
 * @property {Dtype} [float]
 * @property {boolean} [signed] for integers
 * @property {(read?: Loading['readTable']) => Promise<Uint8Array>} bytes
 */

/**
 * By their numbers in TensorProto.DataType.
 * @type {Record<number, Pick<Stored, 'bits' | 'float' | 'signed'>>}
 */
const TYPES = {
  1: { bits: 32, float: 'f32' },
  2: { bits: 8, signed: false },
  3: { bits: 8, signed: true },
  10: { bits: 16, float: 'f16' },
  16: { bits: 16, float: 'bf16' },
  21: { bits: 4, signed: false },
  22: { bits: 4, signed: true },
};

/**
 * Loads the input embeddings of an ONNX model. A quantised table stays quantised.
 * @param {Source | readonly Source[]} source The .onnx file, or an array of it and then its
 *   .onnx_data parts, as Files with their names. A URL finds its parts by itself.
 * @param {LoadOptions} [options]
 */
export const loadOnnxEmbeddings = (source, options = {}) =>
  runLoader(options, (loading) => readOnnx(openFolder(source, loading.open), loading));

/**
 * @param {Folder} folder
 * @param {Loading} loading
 * @returns {Promise<LoadedEmbeddings | QuantizedEmbeddings>}
 */
export async function readOnnx(folder, { tensor: wanted, readTable }) {
  const { nodes, tensors } = await readGraph(folder.file);
  const lookup = findLookup(folder.file.name, nodes, wanted);

  const names = [lookup.data, lookup.scales, lookup.zeros];
  const missing = new Set(names.flatMap((name) => name || []));
  /** @type {Map<string | undefined, Stored>} */
  const found = new Map();
  for await (const tensor of tensors) {
    if (missing.delete(tensor.name)) found.set(tensor.name, stored(folder, tensor));
    if (missing.size === 0) break;
  }
  const [table, scales, zeros] = names.map((name) => found.get(name));
  if (!table || missing.size > 0) {
    const fault = `computes ${listed([...missing])} instead of storing it, which is not supported`;
    throw badFile(folder.file.name, fault);
  }

  if (!table.float && scales) return readQuantized({ table, scales, zeros }, lookup, readTable);
  if (!table.float || scales)
    throw badFile(table.label, 'is scaled in a way that is not supported');
  const [, dim] = checkShape(table.label, table.dims);
  return floatTable(await table.bytes(readTable), dim, table.float);
}

/**
 * @param {Folder} folder
 * @param {Tensor} tensor
 * @returns {Stored}
 */
function stored({ file, beside }, { name, type, dims, raw, integers, external }) {
  const label = `${listed([name])} in ${file.name}`;
  if (!TYPES[type]) throw badFile(label, `has dtype ${type}, which is not supported`);
  const { bits } = TYPES[type];
  const count = dims.reduce((product, dim) => product * dim, 1);
  const size = Math.ceil((count * bits) / 8);

  /** @param {number} actual */
  function checkSize(actual) {
    if (actual === size && isCount(size)) return;
    throw badFile(label, `has the wrong size: ${actual} bytes, but its shape takes ${size}`);
  }

  /** @type {Stored['bytes']} */
  async function bytes(read = readExactly) {
    if (external.has('location')) {
      const { location, offset = 0, length = size } = Object.fromEntries(external);
      checkSize(Number(length));
      if (!isCount(Number(offset))) throw badFile(label, 'has no valid offset');
      return read(await beside(location), Number(offset), size);
    }
    if (raw) {
      checkSize(raw.end - raw.start);
      return read(file, raw.start, size);
    }
    const { buffer } = bits === 16 ? Uint16Array.from(integers) : Uint8Array.from(integers);
    checkSize(buffer.byteLength);
    return new Uint8Array(buffer);
  }
  return { ...TYPES[type], label, dims, count, bytes };
}

/**
 * @param {{ table: Stored, scales: Stored, zeros?: Stored }} tensors
 * @param {Lookup} lookup
 * @param {Loading['readTable']} readTable
 * @returns {Promise<QuantizedEmbeddings>}
 */
async function readQuantized({ table, scales, zeros }, { blocks }, readTable) {
  // A block lookup may pack narrower values into a tensor of bytes.
  const isPacked = blocks !== undefined && table.bits === 8 && !table.signed;
  const bits = isPacked ? blocks.bits : table.bits;
  const rowBits = (table.count / table.dims[0]) * table.bits;
  const [rows, dim] = checkShape(table.label, [table.dims[0], rowBits / bits]);
  const groupSize = blocks?.size ?? dim;
  const groups = Math.ceil(dim / groupSize);

  const isShared = !blocks && scales.count === 1;
  const fits = groupSize > 0 && rowBits % 8 === 0 && (isShared || scales.count === rows * groups);
  if (!fits || !scales.float) {
    throw badFile(table.label, 'is not scaled as a whole, by rows or by blocks of a row');
  }
  // Packed zero points start each row on a byte.
  const zerosPerRow = isPacked ? (8 * Math.ceil((groups * bits) / 8)) / bits : groups;
  const zeroCount = isShared ? 1 : rows * zerosPerRow;
  if (zeros && zeros.count * zeros.bits !== zeroCount * bits) {
    throw badFile(zeros.label, 'does not have one zero point for each scale');
  }

  const data = await table.bytes(readTable);
  const widened = widen(await scales.bytes(), scales.float);
  const zeroPoints = new (table.signed ? Int8Array : Uint8Array)(zeros ? widened.length : 1);
  if (zeros) {
    const packed = await zeros.bytes();
    for (let i = 0; i < zeroPoints.length; i++) {
      const bit = (Math.floor(i / groups) * zerosPerRow + (i % groups)) * bits;
      const top = packed[Math.floor(bit / 8)] << (32 - bits - (bit % 8));
      zeroPoints[i] = table.signed ? top >> (32 - bits) : top >>> (32 - bits);
    }
  } else if (isPacked) {
    zeroPoints[0] = 1 << (bits - 1);
  }
  const dtype = /** @type {QuantizedEmbeddings['dtype']} */ (
    `${table.signed ? '' : 'u'}int${bits}`
  );
  return { dim, data, dtype, groupSize, scales: widened, zeros: zeroPoints };
}
