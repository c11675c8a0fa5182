/** @import { Table } from './table.js' */
/** @import { Stage } from './types.js' */
/** @typedef {{ stages: Stage[], bytes: Uint8Array, fits: number }} CompiledChain */
/** @typedef {{ bytes: Uint8Array }} SavedState */
export const REPORT_BYTES: 40;
export class Engine {
    /**
     * @param {WebAssembly.Module} module
     * @param {{ shared: boolean, maxHistory: number, maskNan: boolean, tokenCount?: number,
     *   table?: Table }} options
     */
    constructor(module: WebAssembly.Module, options: {
        shared: boolean;
        maxHistory: number;
        maskNan: boolean;
        tokenCount?: number;
        table?: Table;
    });
    /** Set during any call, which user code could re-enter through a getter. */
    busy: boolean;
    /** 0 until it is known. */
    vocabSize: number;
    /** How many logits the C code sees: padding is left out. */
    length: number;
    /** The caller's view of the row was detached, and may have lost writes. */
    rowIsStale: boolean;
    rowIsLent: boolean;
    bytes: Uint8Array<ArrayBuffer>;
    halves: Uint16Array<ArrayBuffer>;
    words: Uint32Array<ArrayBuffer>;
    doubles: Float64Array<ArrayBuffer>;
    logits: Float32Array<ArrayBuffer>;
    row: number;
    allowed: number;
    cutBy: number;
    chain: number;
    work: number;
    wasm: Record<string, (...args: any[]) => any>;
    /** Where results come back, and small arguments go in. */
    out: number;
    state: number;
    /** @param {number} size */
    allocate(size: number): number;
    /** @param {number} vocabSize 0 forgets it again */
    setVocabSize(vocabSize: number): void;
    /**
     * @param {unknown} chain
     * @returns {CompiledChain}
     */
    compile(chain: unknown): CompiledChain;
    /**
     * Copies a chain in and, once the row's length is known, makes the workspace fit it.
     * @param {CompiledChain} chain
     */
    useChain(chain: CompiledChain): void;
    /** @param {boolean} always or else only if the sampler was created so */
    maskNan(always: boolean): void;
    /**
     * @param {bigint} seed
     * @returns {SavedState}
     */
    firstState(seed: bigint): SavedState;
    /** The resident state, to a power of two so that swapping can reuse its views and buffers. */
    stateBytes(): Uint8Array<ArrayBufferLike>;
    /** @param {SavedState} state */
    useState(state: SavedState): void;
    /** @param {number} status a sieve_status */
    check(status: number): void;
    #private;
}
export type CompiledChain = {
    stages: Stage[];
    bytes: Uint8Array;
    fits: number;
};
export type SavedState = {
    bytes: Uint8Array;
};
import type { Table } from './table.js';
import type { Stage } from './types.js';
