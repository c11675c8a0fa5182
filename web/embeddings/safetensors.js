// The safetensors format: a little-endian 64-bit length, that many bytes of JSON, then the data.
import { describe } from '../core/checks.js';
import { MAX_JSON_BYTES, badFile, isRecord, parseObject, readExactly } from './files.js';
import { checkNeighbour, runLoader } from './loading.js';
import { chooseTensor, listed } from './names.js';
import { checkShape, floatTable, isPair, widthOf } from './tensors.js';

/** @import { ByteFile } from './files.js' */
/** @import { LoadOptions, Source } from './loading.js' */
/** @import { Dtype } from '../core/types.js' */
/** @typedef {{ tensors: Record<string, any>, dataStart: number }} Header */

const PREFIX_BYTES = 8;

/** @type {Map<unknown, Dtype>} */
const DTYPES = new Map([
  ['F32', 'f32'],
  ['F16', 'f16'],
  ['BF16', 'bf16'],
]);

/**
 * Loads a model's input embeddings, in the file's own dtype, for `createSampler({ embeddings })`.
 * Any number of samplers can share the result.
 * @param {Source | readonly Source[]} source A safetensors file, the URL of a
 *   model.safetensors.index.json, or an array of shards.
 * @param {LoadOptions} [options]
 * @returns {Promise<import('./tensors.js').LoadedEmbeddings>}
 */
export const loadEmbeddings = (source, options = {}) =>
  runLoader(options, async ({ tensor, open, readTable }) => {
    const sources = Array.isArray(source) ? source : [source];
    const { file, start, size, dim, dtype } = await locate(sources.map(open), tensor, open);
    return floatTable(await readTable(file, start, size), dim, dtype);
  });

/**
 * Finds the file that holds the table, and the table's place in it.
 * @param {ByteFile[]} files
 * @param {string | undefined} wanted
 * @param {(url: URL) => ByteFile} open
 */
async function locate(files, wanted, open) {
  const shards = [];
  let index;
  for (const file of files) {
    const contents = await readContents(file);
    if ('tensors' in contents) shards.push({ file, ...contents });
    else index = { file, ...contents };
  }
  if (index && shards.length === 0) {
    wanted = chooseTensor(index.file.name, Object.keys(index.shardOf), wanted);
    const file = open(shardUrl(index.file, index.shardOf[wanted]));
    const contents = await readContents(file);
    if (!('tensors' in contents)) throw badFile(file.name, 'is an index, not a shard');
    shards.push({ file, ...contents });
  }
  const holders = new Map(
    shards.flatMap((shard) => Object.keys(shard.tensors).map((name) => [name, shard])),
  );
  const place = shards.length === 1 ? shards[0].file.name : 'the set of shards';
  const name = chooseTensor(place, [...holders.keys()], wanted);
  const { file, ...header } = /** @type {(typeof shards)[0]} */ (holders.get(name));
  return { file, ...layoutOf(file.name, header, name) };
}

/**
 * A shard lies beside the index's own address, not beside wherever that redirects to.
 * @param {ByteFile} index
 * @param {unknown} shard
 */
function shardUrl(index, shard) {
  const name = checkNeighbour(index, shard);
  if (index.url?.protocol.startsWith('http')) return new URL(name, index.url);
  const advice = `pass its shard ${name}, or an array of all the shards`;
  throw badFile(index.name, `is only an index: ${advice}`);
}

/**
 * Reads a safetensors header, or a whole model.safetensors.index.json.
 * @param {ByteFile} file
 * @returns {Promise<Header | { shardOf: Record<string, unknown> }>}
 */
async function readContents(file) {
  const decoder = new TextDecoder();
  // Browsers do not decode shared memory, hence the copies.
  const prefix = (await file.read(0, PREFIX_BYTES)).slice();
  if (prefix.length < PREFIX_BYTES) {
    throw badFile(file.name, `is truncated: it has only ${prefix.length} bytes`);
  }
  const length = Number(new DataView(prefix.buffer).getBigUint64(0, true));
  if (length <= MAX_JSON_BYTES) {
    const json = await readExactly(file, PREFIX_BYTES, length);
    const tensors = parseObject(file, decoder.decode(json.slice()));
    delete tensors.__metadata__;
    const dataStart = PREFIX_BYTES + length;
    const places = Object.values(tensors)
      .map((entry) => entry?.data_offsets)
      .filter(isPair);
    file.expect?.(dataStart + places.reduce((last, [, end]) => Math.max(last, end), 0));
    return { tensors, dataStart };
  }

  // Text has no zero bytes, so it never passes for a length.
  const opening = decoder.decode(prefix, { stream: true });
  if (!/^\s*(\{|$)/.test(opening)) {
    throw badFile(file.name, `is not a safetensors file: it starts with ${describe(opening)}`);
  }
  const rest = await file.read(PREFIX_BYTES, MAX_JSON_BYTES);
  const shardOf = parseObject(file, opening + decoder.decode(rest.slice())).weight_map;
  if (isRecord(shardOf)) return { shardOf };
  throw badFile(file.name, 'is JSON, but no safetensors index: it has no weight_map');
}

/**
 * Checks a tensor's entry, and returns its place in the file.
 * @param {string} place for messages
 * @param {Header} header
 * @param {string} name
 */
function layoutOf(place, { tensors, dataStart }, name) {
  const tensor = `${listed([name])} in ${place}`;
  const { dtype, shape, data_offsets: offsets } = tensors[name] ?? {};
  const format = DTYPES.get(dtype);
  if (!format) throw badFile(tensor, `has dtype ${describe(dtype)}; it must be F32, F16 or BF16`);
  const [rows, dim] = checkShape(tensor, shape);
  const size = rows * dim * widthOf(format);
  if (!isPair(offsets) || !Number.isSafeInteger(dataStart + offsets[1])) {
    throw badFile(tensor, 'has no valid data_offsets');
  }
  if (offsets[1] - offsets[0] !== size) {
    const expected = `${rows} x ${dim} ${dtype} values take ${size}`;
    throw badFile(tensor, `has the wrong size: ${offsets[1] - offsets[0]} bytes, but ${expected}`);
  }
  return { start: dataStart + offsets[0], size, dim, dtype: format };
}
