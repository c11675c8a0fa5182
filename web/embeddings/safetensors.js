// The safetensors format: a little-endian 64-bit length, that many bytes of JSON, then the data.
import { MAX_VOCAB, describe } from '../core/checks.js';
import { badFile, readExactly } from './files.js';

/** @import { ByteFile } from './files.js' */
/** @import { Dtype } from '../core/types.js' */
/** @typedef {{ tensors: Record<string, any>, dataStart: number }} Header */

const PREFIX_BYTES = 8;
/** The format's own limit on a header. An index is held to it too. */
const MAX_JSON_BYTES = 100_000_000;
const MAX_ROWS = 2 * MAX_VOCAB;
const MAX_DIM = 65536;

/** @type {Map<unknown, { dtype: Dtype, width: number }>} */
const FORMATS = new Map([
  ['F32', { dtype: 'f32', width: 4 }],
  ['F16', { dtype: 'f16', width: 2 }],
  ['BF16', { dtype: 'bf16', width: 2 }],
]);

const COMMONEST_NAME = 'model.embed_tokens.weight';
const USUAL_NAMES =
  /(^|\.)(embed_tokens|wte|embed_in|word_embeddings|tok_embeddings|backbone\.embeddings?)\.weight$/;

/** @param {unknown} value */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {any} value */
const isPair = (value) =>
  Array.isArray(value) &&
  value.length === 2 &&
  value.every((n) => Number.isSafeInteger(n) && n >= 0);

/**
 * @param {ByteFile} file
 * @param {string} text
 */
function parseObject(file, text) {
  try {
    const value = JSON.parse(text);
    if (isRecord(value)) return value;
    throw new TypeError(`it is ${describe(value)}`);
  } catch (cause) {
    throw badFile(file.name, `is damaged or truncated: no JSON object (${cause})`, { cause });
  }
}

/**
 * Reads a safetensors header, or a whole model.safetensors.index.json.
 * @param {ByteFile} file
 * @returns {Promise<Header | { shardOf: Record<string, unknown> }>}
 */
export async function readContents(file) {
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
    return { tensors, dataStart: PREFIX_BYTES + length };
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

/** @param {string[]} names */
const listed = (names) =>
  names
    .slice(0, 8)
    .map((name) => JSON.stringify(name.slice(0, 100)))
    .join(', ') + (names.length > 8 ? ` and ${names.length - 8} more` : '');

/**
 * @param {string} place for messages
 * @param {string[]} names
 * @param {string | undefined} wanted
 */
export function chooseTensor(place, names, wanted) {
  if (names.includes(wanted ?? COMMONEST_NAME)) return wanted ?? COMMONEST_NAME;
  const usual = wanted === undefined ? names.filter((name) => USUAL_NAMES.test(name)) : [];
  if (usual.length === 1) return usual[0];
  if (usual.length > 1) {
    throw badFile(place, `has several tables; choose with the tensor option: ${listed(usual)}`);
  }
  const likely = names.filter((name) => /emb|wte|lm_head|shared/.test(name));
  const missing =
    wanted === undefined
      ? 'of a usual name for input embeddings: pass the index or every shard, or set the tensor option'
      : listed([wanted]);
  const present = listed(likely.length > 0 ? likely : names) || 'none at all';
  throw badFile(place, `has no tensor ${missing}. It has ${present}`);
}

/**
 * Checks a tensor's entry, and returns its place in the file.
 * @param {string} place for messages
 * @param {Header} header
 * @param {string} name
 */
export function layoutOf(place, { tensors, dataStart }, name) {
  const tensor = `${listed([name])} in ${place}`;
  const { dtype, shape, data_offsets: offsets } = tensors[name] ?? {};
  const format = FORMATS.get(dtype);
  if (!format) throw badFile(tensor, `has dtype ${describe(dtype)}; it must be F32, F16 or BF16`);
  const [rows, dim] = isPair(shape) ? shape : [];
  if (!(rows > 0 && rows <= MAX_ROWS && dim > 0 && dim <= MAX_DIM)) {
    const found = Array.isArray(shape) ? `[${shape.slice(0, 8).map(describe)}]` : describe(shape);
    throw badFile(
      tensor,
      `has shape ${found}; it must be [tokens, dim], up to [${MAX_ROWS}, ${MAX_DIM}]`,
    );
  }
  const size = rows * dim * format.width;
  if (!isPair(offsets) || !Number.isSafeInteger(dataStart + offsets[1])) {
    throw badFile(tensor, 'has no valid data_offsets');
  }
  if (offsets[1] - offsets[0] !== size) {
    const expected = `${rows} x ${dim} ${dtype} values take ${size}`;
    throw badFile(tensor, `has the wrong size: ${offsets[1] - offsets[0]} bytes, but ${expected}`);
  }
  return { start: dataStart + offsets[0], size, dim, dtype: format.dtype };
}
