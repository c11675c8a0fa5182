/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Logprobs, Vocabulary } from '../../core/types.js' */
/** @import { Prepared } from '../../reply/prepare.js' */
/** @import { ChatConfig, Pipeline } from './pipeline.js' */
export class Choices {
    /**
     * @param {Prepared} request
     * @param {{ pipeline: Pipeline, config: ChatConfig, vocabulary: Vocabulary }} model
     */
    constructor(request: Prepared, model: {
        pipeline: Pipeline;
        config: ChatConfig;
        vocabulary: Vocabulary;
    });
    begin(): void;
    /**
     * WebLLM's text of the current reply, without special tokens, or an end that may yet turn out to
     * be a stop string.
     * @param {string} message
     */
    shown(message: string): string;
    /**
     * Runs one of WebLLM's steps for the current choice.
     * @param {{ max_tokens?: number | null }} genConfig the options that WebLLM made of the request
     * @param {(genConfig: object) => Promise<void>} step
     */
    step(genConfig: {
        max_tokens?: number | null;
    }, step: (genConfig: object) => Promise<void>): Promise<void>;
    /**
     * Adds what we know to a response, or to a stream's chunk. WebLLM sends no chunk while a character
     * is unfinished, so a chunk may have several tokens.
     * @param {{ choices: { index: number, logprobs?: unknown, was_limited?: boolean }[] }} response
     */
    report({ choices }: {
        choices: {
            index: number;
            logprobs?: unknown;
            was_limited?: boolean;
        }[];
    }): void;
    #private;
}
import type { Prepared } from '../../reply/prepare.js';
import type { Pipeline } from './pipeline.js';
import type { ChatConfig } from './pipeline.js';
import type { Vocabulary } from '../../core/types.js';
