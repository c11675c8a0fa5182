/**
 * A processor for one model, to put in an engine's `logitProcessorRegistry`.
 * @param {SamplerOptions} [options]
 * @returns {Promise<Processor>}
 */
export function createProcessor(options?: SamplerOptions): Promise<Processor>;
/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Chain, Logprobs, SamplerOptions, Tokens } from '../../core/types.js' */
/**
 * @typedef {object} BeginOptions
 * @property {Chain} [chain] By default the chain stays.
 * @property {number | bigint} [seed] By default the random stream goes on.
 * @property {Tokens} [prompt] Token ids for the history. Default none.
 * @property {number} [logprobs] Record log-probabilities, with this many top tokens.
 *
 * @typedef {Logprobs & { choice: number }} TokenLogprobs `choice` counts replies since `begin`.
 */
export class Processor {
    /** @param {Sampler} sampler */
    constructor(sampler: Sampler);
    /**
     * Sets up the next reply. Call it between requests. If it fails, nothing has changed.
     * @param {BeginOptions} [options]
     */
    begin(options?: BeginOptions): Promise<void>;
    /**
     * What `begin({ logprobs })` has recorded since the last call: an entry for each token.
     * @returns {Promise<TokenLogprobs[]>}
     */
    takeLogprobs(): Promise<TokenLogprobs[]>;
    /**
     * @param {Float32Array} logits
     * @returns {Float32Array}
     */
    processLogits(logits: Float32Array): Float32Array;
    /** @param {number} token */
    processSampledToken(token: number): void;
    /**
     * WebLLM also calls this inside a request, and between the choices of `n: 2`. So it goes back to
     * the prompt, and lets the random stream go on.
     */
    resetState(): void;
    #private;
}
export type BeginOptions = {
    /**
     * By default the chain stays.
     */
    chain?: Chain | undefined;
    /**
     * By default the random stream goes on.
     */
    seed?: number | bigint | undefined;
    /**
     * Token ids for the history. Default none.
     */
    prompt?: Tokens | undefined;
    /**
     * Record log-probabilities, with this many top tokens.
     */
    logprobs?: number | undefined;
};
/**
 * `choice` counts replies since `begin`.
 */
export type TokenLogprobs = Logprobs & {
    choice: number;
};
import type { SamplerOptions } from '../../core/types.js';
import type { Sampler } from '../../core/sampler.js';
import type { Chain } from '../../core/types.js';
import type { Tokens } from '../../core/types.js';
import type { Logprobs } from '../../core/types.js';
