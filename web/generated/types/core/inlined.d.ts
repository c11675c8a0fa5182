/**
 * Undoes the spelling that scripts/inline-wasm.js describes.
 * @param {{ text: string, localsOffset: number }} inlined
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function inlinedBytes({ text, localsOffset }: {
    text: string;
    localsOffset: number;
}): Uint8Array<ArrayBuffer>;
export function cannotCompile(cause: unknown): SieveError;
import { SieveError } from './errors.js';
