// MLC's format, which WebLLM runs: tensor-cache.json lists the shards, and the tensors in each.
// Older builds call it ndarray-cache.json.
import { describe } from '../core/checks.js';
import { MAX_JSON_BYTES, badFile, parseObject, readExactly } from './files.js';
import { openFolder, runLoader } from './loading.js';
import { chooseTensor, listed } from './names.js';
import { checkShape, floatTable, isCount, widen, widthOf } from './tensors.js';

/** @import { QuantizedEmbeddings } from '../core/table-rows.js' */
/** @import { Dtype } from '../core/types.js' */
/** @import { ByteFile } from './files.js' */
/** @import { Folder, Loading, LoadOptions, Source } from './loading.js' */
/** @import { LoadedEmbeddings } from './tensors.js' */

/**
 * @typedef {object} Entry A tensor's record as the index has it, unchecked.
 * @property {string} name
 * @property {any} shape
 * @property {any} dtype
 * @property {any} format
 * @property {any} byteOffset
 * @property {any} nbytes
 * @property {unknown} shard
 * @property {string} label for messages
 */

/** q4 keeps each group of 32 values in four 32-bit words, with one scale. */
const GROUP_SIZE = 32;
const GROUP_WORDS = 4;
const Q4_ZERO = 7;

/**
 * Loads the input embeddings of a model in MLC's format. A quantised table stays quantised.
 * @param {Source | readonly Source[]} source The URL of its tensor-cache.json, or an array of that
 *   file and then its shards, as Files with their names.
 * @param {LoadOptions} [options]
 */
export const loadMlcEmbeddings = (source, options = {}) =>
  runLoader(options, (loading) => readMlc(openFolder(source, loading.open), loading));

/**
 * @param {Folder} folder
 * @param {Loading} loading
 * @returns {Promise<LoadedEmbeddings | QuantizedEmbeddings>}
 */
export async function readMlc({ file, beside }, { tensor, readTable }) {
  const entries = await readEntries(file);
  const unquantized = (/** @type {string} */ name) => name.replace(/\.q_weight$/, '.weight');
  const byName = new Map(entries.map((entry) => [unquantized(entry.name), entry]));
  const name = chooseTensor(file.name, [...byName.keys()], tensor && unquantized(tensor));
  const table = /** @type {Entry} */ (byName.get(name));
  const [rows, columns] = checkShape(table.label, table.shape);

  /** @type {(entry: Entry, size: number, read: Loading['readTable']) => Promise<Uint8Array>} */
  const bytesOf = async ({ label, shard, byteOffset, nbytes }, size, read) => {
    if (!isCount(byteOffset)) throw badFile(label, 'has no valid byteOffset');
    if (nbytes !== size) {
      throw badFile(label, `has the wrong size: ${describe(nbytes)} bytes, not ${size}`);
    }
    return read(await beside(shard), byteOffset, size);
  };

  if (table.name === name) {
    const dtype = floatType(table);
    const bytes = await bytesOf(table, rows * columns * widthOf(dtype), readTable);
    return floatTable(bytes, columns, dtype);
  }

  const scale = byName.get(name.replace(/weight$/, 'q_scale'));
  if (!scale) throw badFile(table.label, 'has no q_scale beside it');
  const [scaleRows, groups] = checkShape(scale.label, scale.shape);
  const dim = groups * GROUP_SIZE;
  // q3's tensors have the shapes of q4's. Only the model's width, which its norms have, tells them apart.
  const isWidth = entries.some(({ shape }) => shape?.length === 1 && shape[0] === dim);
  const fits = scaleRows === rows && columns === groups * GROUP_WORDS;
  if (table.dtype !== 'uint32' || !fits || !isWidth) {
    throw badFile(
      table.label,
      'is not in whole groups of 32 four-bit values: only q0 and q4 are read',
    );
  }
  const scaleType = floatType(scale);
  const data = await bytesOf(table, 4 * rows * columns, readTable);
  const scaleBytes = await bytesOf(scale, rows * groups * widthOf(scaleType), readExactly);
  const scales = widen(scaleBytes, scaleType);
  return {
    dim,
    data,
    dtype: 'uint4',
    groupSize: GROUP_SIZE,
    scales,
    zeros: Uint8Array.of(Q4_ZERO),
  };
}

/**
 * @param {ByteFile} file
 * @returns {Promise<Entry[]>}
 */
async function readEntries(file) {
  const bytes = await file.read(0, MAX_JSON_BYTES);
  const { records: shards } = parseObject(file, new TextDecoder().decode(bytes.slice()));
  if (!Array.isArray(shards) || !shards.every((shard) => Array.isArray(shard?.records))) {
    throw badFile(file.name, 'is JSON, but no tensor-cache.json: it lists no records');
  }
  return shards.flatMap(({ dataPath, records }) =>
    records
      .filter((/** @type {any} */ record) => typeof record?.name === 'string')
      .map((/** @type {any} */ record) => ({
        ...record,
        shard: dataPath,
        label: `${listed([record.name])} in ${file.name}`,
      })),
  );
}

/**
 * @param {Entry} entry
 * @returns {Dtype}
 */
function floatType({ label, dtype, format }) {
  if (dtype === 'float32') return format === 'f32-to-bf16' ? 'bf16' : 'f32';
  if (dtype === 'float16') return 'f16';
  if (dtype === 'bfloat16') return 'bf16';
  throw badFile(label, `has dtype ${describe(dtype)}; it must be float32, float16 or bfloat16`);
}
