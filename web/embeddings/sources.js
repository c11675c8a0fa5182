// Buffers, Blobs and URLs, each as a ByteFile.
import { describe, mustBe } from '../core/checks.js';
import { allocate, badFile } from './files.js';
import { HttpFile } from './http.js';
import { ByteStream } from './stream.js';

/** @import { ByteFile } from './files.js' */

/** How much of a Blob is read between reports of progress. */
const BLOB_STEP = 2 ** 22;

const NODE_SIZE_NOTE = ". Or it is over 4 GiB, and Node's openAsBlob has lost its size: pass a URL";

/**
 * @param {Uint8Array} bytes
 * @returns {ByteFile}
 */
const bufferFile = (bytes) => ({
  name: 'the buffer',
  size: bytes.length,
  async read(start, length, report) {
    const part = bytes.subarray(start, start + length);
    report?.(part.length);
    return part;
  },
});

/**
 * @param {Blob & { name?: string }} blob
 * @param {string} name
 * @returns {ByteFile}
 */
export function blobFile(blob, name = blob.name || 'the Blob') {
  const failure = (/** @type {unknown} */ cause) =>
    badFile(name, `could not be read (${cause})`, { cause });
  let { size } = blob;
  return {
    name,
    sizeNote: 'process' in globalThis ? NODE_SIZE_NOTE : '',
    get size() {
      return size;
    },
    // Node's openAsBlob keeps 32 bits of a file's size. Its slices end there, but its stream does not.
    expect(implied) {
      if (implied % 2 ** 32 === blob.size) size = implied;
    },
    async read(start, length, report) {
      const bytes = allocate(Math.max(0, Math.min(length, size - start)));
      if (start + bytes.length > blob.size && size > blob.size) {
        const stream = new ByteStream(blob.stream(), 0, failure);
        const loaded = await stream.fill(bytes, start, report).finally(() => stream.close());
        if (loaded < bytes.length) size = blob.size;
        return bytes.subarray(0, loaded);
      }
      for (let at = 0; at < bytes.length; at += BLOB_STEP) {
        const end = Math.min(at + BLOB_STEP, bytes.length);
        const part = await blob
          .slice(start + at, start + end)
          .arrayBuffer()
          .catch((cause) => Promise.reject(failure(cause)));
        bytes.set(new Uint8Array(part), at);
        report?.(end);
      }
      return bytes;
    },
  };
}

/** @param {string | URL} source */
function absoluteUrl(source) {
  const hint = 'is no URL that fetch can read; in Node, pass `await fs.openAsBlob(path)`';
  let url;
  try {
    // Request resolves a relative URL as fetch would, in a page or a worker.
    url = new URL(new Request(source).url);
  } catch (cause) {
    throw badFile(describe(String(source)), hint, { cause });
  }
  if (url.protocol === 'file:') throw badFile(url.href, hint);
  return url;
}

/**
 * @param {any} source
 * @param {{ signal?: AbortSignal, headers?: HeadersInit }} options
 * @returns {ByteFile}
 */
export function openFile(source, options) {
  if (typeof source === 'string' || source instanceof URL) {
    return new HttpFile(absoluteUrl(source), options);
  }
  if (source instanceof Blob) return blobFile(source);
  const isBuffer = /ArrayBuffer\]$/.test(Object.prototype.toString.call(source));
  if (!isBuffer && !ArrayBuffer.isView(source)) {
    throw mustBe('the source', 'a URL, a Blob, a buffer or an array of them', source);
  }
  const buffer = isBuffer ? source : source.buffer;
  if (buffer.byteLength === 0) throw badFile('the buffer', 'is empty, or has been transferred');
  return bufferFile(new Uint8Array(buffer, source.byteOffset, source.byteLength));
}
