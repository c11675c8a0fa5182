export class Draws {
    /**
     * @param {Sampler} sampler
     * @param {number | undefined} topCount how many top tokens to record, if any log-probabilities
     * @param {(logprobs: Logprobs) => Logprobs} record stores a draw's, and returns what it has stored
     */
    constructor(sampler: Sampler, topCount: number | undefined, record: (logprobs: Logprobs) => Logprobs);
    sampler: Sampler;
    /** @param {Float32Array} logits */
    force(logits: Float32Array): Float32Array<ArrayBufferLike>;
    /** @param {number} token what WebLLM emitted */
    settle(token: number): void;
    #private;
}
import type { Sampler } from '../../core/sampler.js';
import type { Logprobs } from '../../core/types.js';
