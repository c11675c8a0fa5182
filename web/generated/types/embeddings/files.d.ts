/** @param {number} length */
export function allocate(length: number): Uint8Array<ArrayBuffer>;
/**
 * @param {ByteFile} file
 * @param {number} start
 * @param {number} length
 * @param {Report} [report]
 */
export function readExactly(file: ByteFile, start: number, length: number, report?: Report): Promise<Uint8Array<ArrayBufferLike>>;
export function badFile(name: string, fault: string, options?: {
    cause?: unknown;
}): SieveError;
export type Report = (loaded: number) => void;
export type ByteFile = {
    /**
     * For messages.
     */
    name: string;
    url?: URL | undefined;
    /**
     * Once it is known.
     */
    size?: number | undefined;
    /**
     * Gives
     * fewer bytes where the file ends. Each read must start at or after the end of the one before.
     */
    read: (start: number, length: number, report?: Report) => Promise<Uint8Array>;
    close?: (() => void) | undefined;
};
import { SieveError } from '../core/errors.js';
