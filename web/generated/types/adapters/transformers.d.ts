/**
 * Options to spread into `generate()` or a pipeline's call. They serve any number of calls. With a
 * `seed`, each call draws the same random numbers; without one, each draws its own.
 * @param {SamplingOptions} [options]
 * @returns {Promise<Record<string, any>>}
 */
export function samplingOptions(options?: SamplingOptions): Promise<Record<string, any>>;
export type Step = {
    /**
     * Which sequence of the batch.
     */
    batchIndex: number;
    /**
     * How many tokens of this reply came before.
     */
    position: number;
    token: number;
    /**
     * A copy of the row that the token was drawn from.
     */
    logits: Float32Array;
    /**
     * With the `logprobs` option.
     */
    logprobs: Logprobs | null;
};
export type AdapterOptions = {
    /**
     * Forked, in place of creating a wasm instance.
     */
    sampler?: Sampler | undefined;
    /**
     * Called after each draw.
     */
    onStep?: ((step: Step) => void) | undefined;
    /**
     * Report log-probabilities to `onStep`, with this many top tokens.
     */
    logprobs?: number | undefined;
    /**
     * Keeps a batch's left padding out of the history.
     */
    padTokenId?: number | null | undefined;
    /**
     * Holds a batch's finished rows.
     */
    eosTokenId?: number | readonly number[] | null | undefined;
};
export type SamplingOptions = SamplerOptions & AdapterOptions;
export type Sequence = {
    sampler: Sampler;
    position: number;
    end?: number;
};
import type { Logprobs } from '../core/types.js';
import type { Sampler } from '../core/sampler.js';
import type { SamplerOptions } from '../core/types.js';
