// What the loader needs of a file, wherever it is.
import { SieveError } from '../core/errors.js';

/**
 * @typedef {(loaded: number) => void} Report
 *
 * @typedef {object} ByteFile
 * @property {string} name For messages.
 * @property {URL} [url]
 * @property {number} [size] Once it is known.
 * @property {(start: number, length: number, report?: Report) => Promise<Uint8Array>} read Gives
 *   fewer bytes where the file ends. Each read must start at or after the end of the one before.
 * @property {() => void} [close]
 */

/**
 * @param {string} name
 * @param {string} fault
 * @param {{ cause?: unknown }} [options]
 */
export const badFile = (name, fault, options) =>
  new SieveError('INVALID_OPTION', `${name} ${fault}`, options);

/** @param {number} length */
export function allocate(length) {
  try {
    return new Uint8Array(length);
  } catch (cause) {
    throw new SieveError('OUT_OF_MEMORY', `no room for ${length} bytes of embeddings`, { cause });
  }
}

/**
 * @param {ByteFile} file
 * @param {number} start
 * @param {number} length
 * @param {Report} [report]
 */
export async function readExactly(file, start, length, report) {
  const end = start + length;
  if (end <= (file.size ?? Infinity)) {
    report?.(0);
    const bytes = await file.read(start, length, report);
    if (bytes.length === length) return bytes;
  }
  const found = file.size === undefined ? '' : `, and it has ${file.size}`;
  throw badFile(file.name, `is truncated: its header calls for at least ${end} bytes${found}`);
}
