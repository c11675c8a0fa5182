/**
 * @param {Model} model
 * @param {GenerateOptions} options
 */
export function settingsOf(model: Model, options: GenerateOptions): {
    vocabulary: import("../core/types.js").Vocabulary;
    tokenLimit: number;
    prompt: number[];
    resume: number[] | undefined;
    /** Of the prompt and the reply together. */
    maxLength: number;
    stop: string[];
    endTokens: number[];
    speculate: false | number[] | Model | Guesser;
    dropLeadingSpace: boolean;
    /**
     * Created with a `vocabulary`.
     */
    sampler: import("../core/sampler.js").Sampler;
    /**
     * The most tokens that this call adds.
     */
    maxTokens?: number | undefined;
    signal?: AbortSignal | undefined;
    allowed?: import("./types.js").Mask | ((reply: number[]) => import("./types.js").Mask | undefined | Promise<import("./types.js").Mask | undefined>) | undefined;
    /**
     * Report log-probabilities, with this many top tokens.
     */
    logprobs?: number | undefined;
    /**
     * After each draw, even one that is withdrawn later.
     */
    onStep?: ((step: import("./types.js").Step) => void) | undefined;
    /**
     * After each call of `model.read`.
     */
    onPass?: ((pass: import("./types.js").Pass) => void) | undefined;
    /**
     * When a banned phrase is withdrawn.
     */
    onRewind?: ((rewind: import("./types.js").Rewind) => void) | undefined;
};
/** @param {unknown} mask */
export function checkMask(mask: unknown): void;
export type Settings = ReturnType<typeof settingsOf>;
import type { Model } from './types.js';
import type { GenerateOptions } from './types.js';
import type { Guesser } from './types.js';
