export class Generation {
    /**
     * @param {Model} model
     * @param {Settings[]} layers the request's settings, after any defaults of its page
     * @param {number} count of choices
     */
    constructor(model: Model, layers: Settings[], count: number);
    nextChoice(): void;
    /** @param {Float32Array} logits */
    force(logits: Float32Array): Float32Array<ArrayBufferLike>;
    /** @param {number} token */
    settle(token: number): void;
    /**
     * Gives a response, or a stream's chunk, the log-probabilities of the tokens since the last. WebLLM
     * sends no chunk while a character is unfinished, so a chunk may have several.
     * @param {{ choices: { index: number, logprobs?: unknown }[] }} response
     */
    report({ choices }: {
        choices: {
            index: number;
            logprobs?: unknown;
        }[];
    }): void;
    #private;
}
export type Model = {
    pipeline: Pipeline;
    config: ChatConfig;
    vocabulary: Vocabulary;
    /**
     * Never draws: each request forks it.
     */
    sampler: Sampler;
    defaults: Settings;
};
import type { Settings } from './types.js';
import type { Pipeline } from './pipeline.js';
import type { ChatConfig } from './pipeline.js';
import type { Vocabulary } from '../../text/index.js';
import type { Sampler } from '../../core/sampler.js';
