/// <reference lib="esnext.disposable" preserve="true" />
/**
 * For internal.js: runs an action with a sampler's chain and state in wasm memory.
 * @type {<T>(sampler: Sampler, action: (engine: Engine) => T) => T}
 */
export let withEngine: <T>(sampler: Sampler, action: (engine: Engine) => T) => T;
/**
 * For internal.js: makes `target` a clone of `source`, which is of the same `createSampler`.
 * @type {(target: Sampler, source: Sampler) => void}
 */
export let assign: (target: Sampler, source: Sampler) => void;
/** One sequence's chain, history and random stream. `createSampler` makes one. */
export class Sampler {
    /**
     * @param {Engine} engine
     * @param {Sequence} sequence
     */
    constructor(engine: Engine, sequence: steps.Sequence);
    /** The length of a row, or undefined until the first one sets it. */
    get vocabSize(): number | undefined;
    /**
     * The row that calls use when given none: a view of wasm memory, shared with forks. A call that
     * is given a row copies it here.
     * @returns {Float32Array}
     */
    get logits(): Float32Array;
    /** The stages, frozen, with every default filled in. */
    get chain(): Chain;
    /** The one that it was created with, if any. */
    get vocabulary(): import("./types.js").Vocabulary | undefined;
    /**
     * The number in [0, 1) that the next `sample` will draw with.
     * @returns {number}
     */
    get uniform(): number;
    /** After a `sample` or `draw` with the `logprobs` option; otherwise null. */
    get logprobs(): import("./types.js").Logprobs | null;
    /**
     * Draws a token and commits it.
     * @param {Row} [row]
     * @param {RowOptions & DrawOptions} [options]
     * @returns {number}
     */
    sample(row?: Row, options?: RowOptions & DrawOptions): number;
    /**
     * The token that `sample` would give. `commit` of that token finishes the step.
     * @param {Row} [row]
     * @param {RowOptions & DrawOptions} [options]
     */
    draw(row?: Row, options?: RowOptions & DrawOptions): number;
    /**
     * The survivors in rank order: what the next `sample` would draw from. It commits nothing, but
     * the next `commit` learns from the last row that was filtered or processed.
     * @param {Row} [row]
     * @param {RowOptions} [options]
     */
    filter(row?: Row, options?: RowOptions): import("./types.js").Survivors;
    /**
     * Overwrites the row with ln p for survivors and -Infinity for the rest, and returns it.
     * @template {Exclude<Row, readonly number[]> | number[]} [T=Float32Array]
     * @param {T} [row]
     * @param {RowOptions} [options]
     */
    process<T extends Exclude<Row, readonly number[]> | number[] = Float32Array<ArrayBufferLike>>(row?: T, options?: RowOptions): T;
    /**
     * What each stage did to a row. Changes no state.
     * @param {Row} [row]
     * @param {RowOptions} [options]
     */
    trace(row?: Row, options?: RowOptions): import("./types.js").Trace;
    /**
     * After `draw`, `filter` or `process`, all that `sample` does after its draw.
     * @param {number | bigint} token
     */
    commit(token: number | bigint): void;
    /**
     * Adds tokens to the history. With `prompt: true`, the reply starts after them.
     * @param {Tokens} tokens
     * @param {{ prompt?: boolean }} [options]
     */
    accept(tokens: Tokens, options?: {
        prompt?: boolean;
    }): void;
    /**
     * New stages, with fresh state. The history and the random stream stay, and stages that read text
     * read the history again.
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
    /**
     * An exact copy, which draws the same tokens: for rewinding.
     * @returns {Sampler}
     */
    clone(): Sampler;
    /**
     * A copy with a random stream of its own: for best-of-n and batches.
     * @param {{ seed?: number | bigint }} [options] By default the seed derives from this sampler's.
     * @returns {Sampler}
     */
    fork(options?: {
        seed?: number | bigint;
    }): Sampler;
    /**
     * Forks that spread over the possible replies, where independent ones repeat the likeliest. Taken
     * alone, each is an exact sample of the chain.
     * @param {number} count
     * @param {TriesOptions} [options]
     * @returns {Sampler[]}
     */
    tries(count: number, options?: TriesOptions): Sampler[];
    /**
     * The history, the random stream and the stages' state, as bytes for `restore`.
     * @returns {Uint8Array<ArrayBuffer>}
     */
    save(): Uint8Array<ArrayBuffer>;
    /**
     * Goes on exactly as the saved sampler would have. The chain must be the same.
     * @param {Uint8Array} bytes
     */
    restore(bytes: Uint8Array): void;
    /** Lets go of this sampler's memory; the wasm instance goes with the last of its forks. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
import type { Engine } from './engine.js';
import type { Chain } from './types.js';
import type { Row } from './types.js';
import type { RowOptions } from './types.js';
import type { DrawOptions } from './types.js';
import type { Tokens } from './types.js';
import type { TriesOptions } from './types.js';
import * as steps from './step.js';
