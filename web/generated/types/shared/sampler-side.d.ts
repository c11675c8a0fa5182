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
    /** The stages, frozen, with every default filled in. */
    get chain(): Chain;
    /** The one that it was created with, if any. */
    get vocabulary(): import("../core/types.js").Vocabulary | undefined;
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
     * Adds tokens to the history. With `prompt: true`, the reply starts after them.
     * @param {Tokens} tokens
     * @param {{ prompt?: boolean }} [options]
     */
    accept(tokens: Tokens, options?: {
        prompt?: boolean;
    }): void;
    /**
     * New stages, with fresh state. The history and the random stream stay.
     * @param {Chain} chain
     */
    setChain(chain: Chain): void;
    /**
     * Clears the history and the stages' state. Only a given seed restarts the random stream.
     * @param {{ seed?: number | bigint }} [options]
     */
    reset(options?: {
        seed?: number | bigint;
    }): void;
    /** The history, the random stream and the stages' state, as bytes for any sampler's `restore`. */
    save(): Uint8Array<ArrayBuffer>;
    /**
     * Goes on exactly as the saved sampler would have. The chain must be the same.
     * @param {Uint8Array} bytes
     */
    restore(bytes: Uint8Array): void;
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
import type { Chain } from '../core/types.js';
import type { Tokens } from '../core/types.js';
import type { Sampler } from '../core/sampler.js';
