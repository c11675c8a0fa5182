/**
 * @param {any} source
 * @param {{ signal?: AbortSignal, headers?: HeadersInit }} options
 * @returns {ByteFile}
 */
export function openFile(source: any, options: {
    signal?: AbortSignal;
    headers?: HeadersInit;
}): ByteFile;
import type { ByteFile } from './files.js';
