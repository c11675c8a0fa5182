export class Engine extends Heap {
    /**
     * @param {WebAssembly.Module} module
     * @param {{ shared: boolean, maxHistory: number, maskNan: boolean, tokenCount?: number,
     *   table?: Table, vocabulary?: Vocabulary }} options
     */
    constructor(module: WebAssembly.Module, options: {
        shared: boolean;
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
    lent: Float32Array | undefined;
    /** The sieve_dtype of the row in place. Unless that is 0, `logits` does not hold it yet. */
    rowDtype: number;
    /** A call that then failed has overwritten the row. */
    rowIsSpoilt: boolean;
    /** Whether this step's banPhrases stages mask nothing. */
    defersBans: boolean;
    row: number;
    allowed: number;
    cutBy: number;
    chain: number;
    work: number;
    options: {
        shared: boolean;
        maxHistory: number;
        maskNan: boolean;
        tokenCount?: number;
        table?: Table;
        vocabulary?: Vocabulary;
    };
    /** Where results come back, and small arguments go in. */
    out: number;
    states: States;
    state: number;
    vocabulary: number;
    /** @param {number} vocabSize 0 forgets it again */
    setVocabSize(vocabSize: number): void;
    /**
     * Gives up the resident chain's place, and the workspace's if need be, for building another.
     * @param {number} size
     */
    clearChain(size: number): void;
    /**
     * The workspace's memory, until the next step.
     * @param {number} size
     */
    borrow(size: number): number;
    /**
     * Copies a chain in and, once the row's length is known, makes the workspace fit it.
     * @param {BuiltChain} chain
     */
    useChain(chain: BuiltChain): void;
    /** @param {boolean} always or else only if the sampler was created so */
    maskNan(always: boolean): void;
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
import type { BuiltChain } from './build-chain.js';
import type { ErrorCode } from './errors.js';
