/** @param {number} length */
export function allocate(length: number): Uint8Array<ArrayBuffer>;
/**
 * @param {ByteFile} file
 * @param {number} start
 * @param {number} length
 * @param {Report} [report]
 */
export function readExactly(file: ByteFile, start: number, length: number, report?: Report): Promise<Uint8Array<ArrayBufferLike>>;
/**
 * @param {ByteFile} file
 * @param {string} text
 */
export function parseObject(file: ByteFile, text: string): any;
export function badFile(name: string, fault: string, options?: {
    cause?: unknown;
}): SieveError;
export function isRecord(value: unknown): boolean;
/** The limit of safetensors on a header. Every index is held to it too. */
export const MAX_JSON_BYTES: 100000000;
export type Report = (loaded: number) => void;
export type ByteFile = {
    /**
     * For messages.
     */
    name: string;
    url?: URL | undefined;
    /**
     * Why its size could be wrong, for messages.
     */
    sizeNote?: string | undefined;
    /**
     * Once it is known.
     */
    size?: number | undefined;
    /**
     * Gives
     * fewer bytes where the file ends. A read that goes back may have to start a download again.
     */
    read: (start: number, length: number, report?: Report) => Promise<Uint8Array>;
    /**
     * Is told the size that the file's header implies.
     */
    expect?: ((size: number) => void) | undefined;
    close?: (() => void) | undefined;
};
import { SieveError } from '../core/errors.js';
