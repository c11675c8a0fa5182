// Loads Top-W's table from safetensors, reading only the one tensor that it needs.
import { checkKeys, mustBe } from '../core/checks.js';
import { badFile, readExactly } from './files.js';
import { chooseTensor, layoutOf, readContents } from './safetensors.js';
import { openFile } from './sources.js';

/** @import { ByteFile } from './files.js' */

/**
 * @typedef {string | URL | Blob | ArrayBufferLike | ArrayBufferView} Source
 *
 * @typedef {object} LoadOptions
 * @property {string} [tensor] Its name. By default the usual names of input embeddings are tried.
 * @property {(progress: { loaded: number, total: number }) => void} [onProgress] In bytes of the table.
 * @property {AbortSignal} [signal] Rejects with the signal's reason, as fetch does.
 * @property {HeadersInit} [headers] For each request, such as Authorization.
 *
 * @typedef {{ dim: number, data: Float32Array, dtype: 'f32' }
 *   | { dim: number, data: Uint16Array, dtype: 'f16' | 'bf16' }} LoadedEmbeddings
 */

/** @param {LoadOptions} options */
function checkOptions(options) {
  checkKeys('options', options, ['tensor', 'onProgress', 'signal', 'headers']);
  const { tensor, onProgress, signal, headers } = options;
  if (tensor !== undefined && typeof tensor !== 'string') throw mustBe('tensor', 'a name', tensor);
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw mustBe('onProgress', 'a function', onProgress);
  }
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw mustBe('signal', 'an AbortSignal', signal);
  }
  try {
    new Headers(headers);
  } catch {
    // The value could be a secret, so it stays out of the message.
    throw mustBe('headers', 'valid HTTP headers', Object(headers));
  }
}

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
function shardUrl({ name, url }, shard) {
  // Anything more than a file's name could send the caller's headers to another host.
  if (typeof shard !== 'string' || !/^\w[\w.+ /-]*$/.test(shard) || shard.includes('..')) {
    throw mustBe(`the shard that ${name} names`, 'a file beside it', shard);
  }
  if (url?.protocol.startsWith('http')) return new URL(shard, url);
  throw badFile(name, `is only an index: pass its shard ${shard}, or an array of all the shards`);
}

/**
 * Loads a model's input embeddings, in the file's own dtype, for `createSampler({ embeddings })`.
 * Any number of samplers can share the result.
 * @param {Source | readonly Source[]} source A safetensors file, the URL of a
 *   model.safetensors.index.json, or an array of shards.
 * @param {LoadOptions} [options]
 * @returns {Promise<LoadedEmbeddings>}
 */
export async function loadEmbeddings(source, options = {}) {
  checkOptions(options);
  const { tensor, onProgress, signal } = options;
  /** @type {ByteFile[]} */
  const opened = [];
  /** @param {unknown} one */
  const open = (one) => opened[opened.push(openFile(one, options)) - 1];
  try {
    signal?.throwIfAborted();
    const sources = Array.isArray(source) ? source : [source];
    const { file, start, size, dim, dtype } = await locate(sources.map(open), tensor, open);
    const bytes = await readExactly(file, start, size, (loaded) => {
      onProgress?.({ loaded, total: size });
      signal?.throwIfAborted();
    });

    const width = dtype === 'f32' ? 4 : 2;
    const { buffer, byteOffset } = bytes.byteOffset % width === 0 ? bytes : bytes.slice();
    return dtype === 'f32'
      ? { dim, data: new Float32Array(buffer, byteOffset, size / width), dtype }
      : { dim, data: new Uint16Array(buffer, byteOffset, size / width), dtype };
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    for (const file of opened) file.close?.();
  }
}
