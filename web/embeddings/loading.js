// What every loader does around its format: options, opening and closing files, progress, abort.
import { checkKeys, mustBe } from '../core/checks.js';
import { badFile, readExactly } from './files.js';
import { openFile } from './sources.js';

/** @import { ByteFile } from './files.js' */

/**
 * @typedef {string | URL | Blob | ArrayBufferLike | ArrayBufferView} Source
 *
 * @typedef {object} LoadOptions
 * @property {string} [tensor] Its name. By default the loader finds the input embeddings.
 * @property {(progress: { loaded: number, total: number }) => void} [onProgress] In bytes of the table.
 * @property {AbortSignal} [signal] Rejects with the signal's reason, as fetch does.
 * @property {HeadersInit} [headers] For each request, such as Authorization.
 *
 * @typedef {object} Loading
 * @property {string | undefined} tensor
 * @property {(source: unknown) => ByteFile} open
 * @property {(file: ByteFile, start: number, size: number) => Promise<Uint8Array>} readTable
 *
 * @typedef {object} Folder A file that names others, and the way to those.
 * @property {ByteFile} file
 * @property {(name: unknown) => Promise<ByteFile>} beside
 */

/**
 * @param {LoadOptions} options
 * @param {string[]} otherKeys
 */
function checkOptions(options, otherKeys) {
  checkKeys('options', options, ['tensor', 'onProgress', 'signal', ...otherKeys]);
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
 * @template T
 * @param {LoadOptions} options
 * @param {(loading: Loading) => Promise<T>} load
 * @param {string[]} [otherKeys] the options that this loader takes besides the common ones
 */
export async function runLoader(options, load, otherKeys = ['headers']) {
  checkOptions(options, otherKeys);
  const { tensor, onProgress, signal } = options;
  /** @type {ByteFile[]} */
  const opened = [];
  try {
    signal?.throwIfAborted();
    return await load({
      tensor,
      open: (source) => opened[opened.push(openFile(source, options)) - 1],
      readTable: (file, start, total) =>
        readExactly(file, start, total, (loaded) => {
          onProgress?.({ loaded, total });
          signal?.throwIfAborted();
        }),
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    for (const file of opened) file.close?.();
  }
}

/**
 * Anything more than a file's name could send the caller's headers to another host.
 * @param {ByteFile} index
 * @param {unknown} name
 */
export function checkNeighbour(index, name) {
  if (typeof name === 'string' && /^\w[\w.+ /-]*$/.test(name) && !name.includes('..')) return name;
  throw mustBe(`the shard that ${index.name} names`, 'a file beside it', name);
}

/**
 * The first source, which finds the files that it names among the rest, or beside its URL.
 * @param {Source | readonly Source[]} source
 * @param {Loading['open']} open
 * @returns {Folder}
 */
export function openFolder(source, open) {
  const [first, ...rest] = Array.isArray(source) ? source : [source];
  const file = open(first);
  const others = rest.map(open);
  return {
    file,
    async beside(wanted) {
      const name = checkNeighbour(file, wanted);
      const given = others.find((other) => `/${other.name}`.endsWith(`/${name}`));
      if (given) return given;
      if (file.url?.protocol.startsWith('http')) return open(new URL(name, file.url));
      const advice = 'pass an array of the two, with that one as a File of that name';
      throw badFile(file.name, `keeps the table in ${name}: ${advice}`);
    },
  };
}
