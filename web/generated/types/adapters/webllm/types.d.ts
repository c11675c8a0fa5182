export type RequestSettings = RequestOptions & {
    logprobs_of?: "model" | "chain" | null;
    onStep?: (step: Step) => void;
};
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
export type SamplingRequest<Request> = Omit<Request, keyof RequestSettings> & RequestSettings;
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
import type { RequestOptions } from '../../request/types.js';
import type { Step } from '../../reply/reply.js';
import type { SamplerOptions } from '../../core/types.js';
