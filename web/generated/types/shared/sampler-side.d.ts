/**
 * Creates a sampler on shared memory. In a browser, the page must be cross-origin isolated.
 * @param {Omit<SamplerOptions, 'module'> & { vocabSize: number, timeout?: number }} options
 *   `timeout`: the longest wait for a row, in milliseconds.
 * @returns {Promise<SharedSampler>}
 */
export function createSharedSampler(options: Omit<SamplerOptions, "module"> & {
    vocabSize: number;
    timeout?: number;
}): Promise<SharedSampler>;
/**
 * A sampler whose row another thread writes. Methods that read or write the row are reachable only
 * inside a step, when the model is waiting.
 */
export class SharedSampler {
    /**
     * @param {Sampler} sampler
     * @param {number | undefined} timeout
     */
    constructor(sampler: Sampler, timeout: number | undefined);
    /**
     * Post this to the model's thread, for `connect`.
     * @readonly
     * @type {Handle}
     */
    readonly handle: Handle;
    /** The one that it was created with, if any. */
    vocabulary: import("../core/types.js").Vocabulary | undefined;
    accept: (tokens: import("../core/types.js").Tokens, options?: {
        prompt?: boolean;
    }) => void;
    setChain: (chain: import("../core/types.js").Chain) => void;
    reset: (options?: {
        seed?: number | bigint;
    }) => void;
    save: () => Uint8Array<ArrayBuffer>;
    restore: (bytes: Uint8Array) => void;
    /** The stages, frozen, with every default filled in. */
    get chain(): import("../core/types.js").Chain;
    /**
     * Waits for the model's next row, draws a token, and gives it to both threads.
     * @param {Step} [step] Default `(sampler) => sampler.sample()`. If it throws, both threads get
     *   the error, and the connection stays open.
     * @returns {Promise<number | null>} null once the connection is closed
     */
    next(step?: Step): Promise<number | null>;
    /**
     * Like `next`, but blocks the thread.
     * @param {Step} [step]
     * @returns {number | null}
     */
    nextSync(step?: Step): number | null;
    /**
     * Ends the connection for both threads: their calls give null or, given an error, throw it.
     * @param {unknown} [error]
     */
    close(error?: unknown): void;
    #private;
}
/**
 * Chooses a token from the model's row, which is in `sampler.logits` until it returns.
 */
export type Step = (sampler: Sampler) => number;
import type { SamplerOptions } from '../core/types.js';
import type { Handle } from './channel.js';
import type { Sampler } from '../core/sampler.js';
