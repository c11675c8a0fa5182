// What the loader needs of a file, wherever it is.
import { describe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';

/**
 * @typedef {(loaded: number) => void} Report
 *
 * @typedef {object} ByteFile
 * @property {string} name For messages.
 * @property {URL} [url]
 * @property {string} [sizeNote] Why its size could be wrong, for messages.
 * @property {number} [size] Once it is known.
 * @property {(start: number, length: number, report?: Report) => Promise<Uint8Array>} read Gives
 *   fewer bytes where the file ends. A read that goes back may have to start a download again.
 * @property {(size: number) => void} [expect] Is told the size that the file's header implies.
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
  const found = file.size === undefined ? '' : `, and it has ${file.size}${file.sizeNote ?? ''}`;
  throw badFile(file.name, `is truncated: its header calls for at least ${end} bytes${found}`);
}

/** @param {unknown} value */
export const isRecord = (value) =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The limit of safetensors on a header. Every index is held to it too. */
export const MAX_JSON_BYTES = 100_000_000;

/**
 * @param {ByteFile} file
 * @param {string} text
 */
export function parseObject(file, text) {
  try {
    const value = JSON.parse(text);
    if (isRecord(value)) return value;
    throw new TypeError(`it is ${describe(value)}`);
  } catch (cause) {
    throw badFile(file.name, `is damaged or truncated: no JSON object (${cause})`, { cause });
  }
}
