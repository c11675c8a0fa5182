export function compile(): Promise<WebAssembly.Module>;
export function compileNow(): WebAssembly.Module;
/**
 * @param {WebAssembly.Module} module
 * @param {boolean} shared
 * @param {Record<'readEmbedding' | 'applyCustom', (user: number, argument: number) => number>} calls
 */
export function instantiate(module: WebAssembly.Module, shared: boolean, calls: Record<"readEmbedding" | "applyCustom", (user: number, argument: number) => number>): {
    memory: WebAssembly.Memory;
    wasm: Record<string, (...args: any[]) => any>;
    heap: number;
};
export const PAGE: 65536;
export function wasmBytes(): Uint8Array<ArrayBuffer>;
export function outOfMemory(cause: unknown): SieveError;
import { SieveError } from './errors.js';
