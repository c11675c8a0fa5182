import { readFileSync, writeFileSync } from 'node:fs';
import { writeAtomically } from '../model/download.js';

/** @type {(place: string, cause: unknown) => Error} */
export const errorAt = (place, cause) =>
  new Error(`${place}: ${/** @type {Error} */ (cause).message}`, { cause });

/**
 * Runs `action`, and says where its error came from.
 * @template T
 * @param {string} place
 * @param {() => T} action
 */
export function within(place, action) {
  try {
    return action();
  } catch (cause) {
    throw errorAt(place, cause);
  }
}

/**
 * A UTF-8 file's text, without a BOM and with \n for every line end.
 * @param {string} path
 */
export const readText = (path) =>
  within(path, () =>
    new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, '\n'),
  );

/**
 * If it fails, as on a full disk, the file stays as it was.
 * @type {(path: string, text: string) => Promise<void>}
 */
export const writeWhole = (path, text) =>
  writeAtomically(path, (partial) => writeFileSync(partial, text)).catch((cause) => {
    throw errorAt(`could not write ${path}`, cause);
  });
