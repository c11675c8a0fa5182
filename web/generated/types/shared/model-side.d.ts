/**
 * Connects the model's thread to a shared sampler.
 * @param {Handle} handle The sampler's `handle`, as it arrived by postMessage.
 * @param {{ timeout?: number }} [options] `timeout`: the longest wait for a token, in milliseconds.
 * @returns {Connection}
 */
export function connect(handle: Handle, options?: {
    timeout?: number;
}): Connection;
/** @import { Handle } from './channel.js' */
/** The model's end of a shared sampler. `connect` makes one. */
export class Connection {
    /**
     * @param {Float32Array} row
     * @param {Channel} channel
     */
    constructor(row: Float32Array, channel: Channel);
    /**
     * Has `write` fill the sampler's row, and waits for the token.
     * @param {(logits: Float32Array) => unknown} write May be async. If it throws, the connection
     *   closes and the sampler's thread gets the error too.
     * @returns {Promise<number | null>} null once the connection is closed
     */
    sample(write: (logits: Float32Array) => unknown): Promise<number | null>;
    /**
     * Like `sample`, but blocks the thread.
     * @param {(logits: Float32Array) => unknown} write
     * @returns {number | null}
     */
    sampleSync(write: (logits: Float32Array) => unknown): number | null;
    /**
     * Ends the connection for both threads: their calls give null or, given an error, throw it.
     * @param {unknown} [error]
     */
    close(error?: unknown): void;
    #private;
}
import type { Handle } from './channel.js';
import { Channel } from './channel.js';
