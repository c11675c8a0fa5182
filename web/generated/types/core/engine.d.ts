export class Engine extends Heap {
    /**
     * @param {WebAssembly.Module} module
     * @param {{ shared: boolean, seed: bigint, maxHistory: number, maskNan: boolean, tokenCount?: number,
     *   table?: Table, vocabulary?: Vocabulary }} options
     */
    constructor(module: WebAssembly.Module, options: {
        shared: boolean;
        seed: bigint;
        maxHistory: number;
        maskNan: boolean;
        tokenCount?: number;
        table?: Table;
        vocabulary?: Vocabulary;
    });
    /** Set during any call, which user code could re-enter from a getter or a custom stage. */
    busy: boolean;
    /** 0 until it is known. */
    vocabSize: number;
    /** How many logits the C code sees: padding is left out. */
    length: number;
    logits: Float32Array<ArrayBuffer>;
    /**
     * The view of the row that a caller was last given.
     * @type {Float32Array | undefined}
     */
    givenView: Float32Array | undefined;
    /** The sieve_dtype of the row in place. Unless that is 0, `logits` does not hold it yet. */
    rowDtype: number;
    /** A call that then failed has overwritten the row. */
    rowIsSpoilt: boolean;
    /** @type {import('./types.js').Row | undefined} a caller's row, if only its allowed tokens have been copied */
    unfinishedRow: import("./types.js").Row | undefined;
    /** Whether this step's banPhrases stages leave it to the caller to take a phrase back. */
    defersBans: boolean;
    row: number;
    allowed: number;
    cutBy: number;
    state: number;
    chain: number;
    work: number;
    options: {
        shared: boolean;
        seed: bigint;
        maxHistory: number;
        maskNan: boolean;
        tokenCount?: number;
        table?: Table;
        vocabulary?: Vocabulary;
    };
    /** Where results come back, and small arguments go in. */
    out: number;
    vocabulary: number;
    states: States;
    /** @param {number} length of a history that the C state must be able to hold */
    reserveHistory(length: number): void;
    /**
     * Copies a state in, for a call that reads up to this many of its latest tokens.
     * @param {StateSlot} slot
     * @param {number} reads
     * @param {number} [adds] how many tokens it may add
     */
    useState(slot: StateSlot, reads: number, adds?: number): void;
    /** @param {number} vocabSize 0 forgets it again */
    setVocabSize(vocabSize: number): void;
    /**
     * Frees the resident chain's memory, and the workspace's if need be, for building another.
     * @param {number} size
     */
    clearChain(size: number): void;
    /**
     * Memory to use until the next step. Only a large request makes that step set up its workspace again.
     * @param {number} size
     */
    scratch(size: number): number;
    /**
     * Copies a chain in and, once the row's length is known, makes the workspace fit it.
     * @param {BuiltChain} chain
     */
    useChain(chain: BuiltChain): void;
    /**
     * @param {number} status a sieve_status
     * @param {ErrorCode} [code] for a status that has none of its own
     * @param {string} [subject] of the message
     */
    check(status: number, code?: ErrorCode, subject?: string): void;
    #private;
}
import { Heap } from './heap.js';
import type { Table } from './table.js';
import type { Vocabulary } from './types.js';
import { States } from './states.js';
import type { StateSlot } from './states.js';
import type { BuiltChain } from './build-chain.js';
import type { ErrorCode } from './errors.js';
