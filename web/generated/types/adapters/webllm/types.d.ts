/**
 * A request's sampling keys: WebLLM's, and those that the wrapper adds.
 */
export type Settings = {
    /**
     * Stages to run in place of the model's defaults.
     */
    chain?: Chain | undefined;
    /**
     * 0 is greedy.
     */
    temperature?: number | undefined;
    top_p?: number | undefined;
    /**
     * Keeps the k likeliest tokens.
     */
    top_k?: number | undefined;
    /**
     * Keeps tokens at least this share as likely as the top one.
     */
    min_p?: number | undefined;
    frequency_penalty?: number | undefined;
    presence_penalty?: number | undefined;
    repetition_penalty?: number | undefined;
    /**
     * What to add, by token id.
     */
    logit_bias?: Record<string, number> | undefined;
    /**
     * Phrases that the reply must not hold, in any case.
     */
    banned_strings?: readonly string[] | undefined;
    /**
     * The same, in just the case given.
     */
    bad_words?: readonly string[] | undefined;
    /**
     * The reply does not end before it has this many.
     */
    min_tokens?: number | undefined;
    /**
     * Closes `<think>` after this many tokens.
     */
    thinking_token_budget?: number | undefined;
    seed?: number | bigint | undefined;
    logprobs?: boolean | undefined;
    /**
     * Any number.
     */
    top_logprobs?: number | undefined;
    /**
     * Default 'model', the row's own softmax.
     */
    logprobs_of?: "chain" | "model" | undefined;
    /**
     * Spreads the choices of `n` over the possible replies.
     */
    tries?: boolean | undefined;
};
export type RequestSettings = { [Key in keyof Settings]?: Settings[Key] | null; };
export type SamplingOptions = RequestSettings & Pick<SamplerOptions, "tokenCount" | "nan" | "maxHistory" | "embeddings" | "module">;
export type OptionsByModel = (modelId: string) => SamplingOptions | Promise<SamplingOptions>;
export type AnyEngine = {
    chat: {
        completions: object;
    };
    completions: object;
};
export type Wrappable = AnyEngine | {
    engine: AnyEngine;
};
/**
 * One of WebLLM's request types, with the added keys.
 */
export type SamplingRequest<Request> = Omit<Request, keyof Settings> & RequestSettings;
/**
 * WebLLM's three overloads of `create`: not streamed, streamed, and either.
 */
export type SamplingCompletions<Completions> = Completions extends {
    create: {
        (request: infer Whole): infer WholeResult;
        (request: infer Streamed): infer StreamedResult;
        (request: infer Either): infer EitherResult;
    };
} ? {
    create: {
        (request: SamplingRequest<Whole>): WholeResult;
        (request: SamplingRequest<Streamed>): StreamedResult;
        (request: SamplingRequest<Either>): EitherResult;
    };
} : unknown;
/**
 * An engine whose requests take the added keys. A handler's type stays as it is.
 */
export type WithSampling<Target> = Target extends AnyEngine ? {
    chat: {
        completions: SamplingCompletions<Target["chat"]["completions"]>;
    };
    completions: SamplingCompletions<Target["completions"]>;
} & Target : Target;
import type { Chain } from '../../core/types.js';
import type { SamplerOptions } from '../../core/types.js';
