/**
 * @param {Blob & { name?: string }} blob
 * @param {string} name
 * @returns {ByteFile}
 */
export function blobFile(blob: Blob & {
    name?: string;
}, name?: string): ByteFile;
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
