// Buffers, Blobs and URLs, each as a ByteFile.
import { describe, mustBe } from '../core/checks.js';
import { allocate, badFile } from './files.js';
import { HttpFile } from './http.js';

/** @import { ByteFile } from './files.js' */

/** How much of a Blob is read between reports of progress. */
const BLOB_STEP = 2 ** 22;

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
const blobFile = (blob, name = blob.name || 'the Blob') => ({
  name,
  size: blob.size,
  async read(start, length, report) {
    const bytes = allocate(Math.max(0, Math.min(length, blob.size - start)));
    for (let at = 0; at < bytes.length; at += BLOB_STEP) {
      const end = Math.min(at + BLOB_STEP, bytes.length);
      const part = await blob
        .slice(start + at, start + end)
        .arrayBuffer()
        .catch((cause) => {
          throw badFile(name, `could not be read (${cause})`, { cause });
        });
      bytes.set(new Uint8Array(part), at);
      report?.(end);
    }
    return bytes;
  },
});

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
