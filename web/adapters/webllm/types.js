// Types only. They take WebLLM's own from the engine that is passed in, so they import nothing of it.

/** @import { SamplerOptions } from '../../core/types.js' */
/** @import { Step } from '../../reply/reply.js' */
/** @import { RequestOptions } from '../../request/types.js' */

/**
 * @typedef {RequestOptions & { logprobs_of?: 'model' | 'chain' | null, onStep?: (step: Step) => void }} RequestSettings
 * @typedef {RequestSettings & Pick<SamplerOptions, 'tokenCount' | 'nan' | 'maxHistory' | 'embeddings' | 'module'>} SamplingOptions
 * @typedef {(modelId: string) => SamplingOptions | Promise<SamplingOptions>} OptionsByModel
 *
 * @typedef {{ chat: { completions: object }, completions: object }} AnyEngine
 * @typedef {AnyEngine | { engine: AnyEngine }} Wrappable
 */

/**
 * One of WebLLM's request types, with the added keys.
 * @template Request
 * @typedef {Omit<Request, keyof RequestSettings> & RequestSettings} SamplingRequest
 */

/**
 * WebLLM's three overloads of `create`: not streamed, streamed, and either.
 * @template Completions
 * @typedef {Completions extends { create: {
 *   (request: infer Whole): infer WholeResult,
 *   (request: infer Streamed): infer StreamedResult,
 *   (request: infer Either): infer EitherResult,
 * } } ? { create: {
 *   (request: SamplingRequest<Whole>): WholeResult,
 *   (request: SamplingRequest<Streamed>): StreamedResult,
 *   (request: SamplingRequest<Either>): EitherResult,
 * } } : unknown} SamplingCompletions
 */

/**
 * An engine whose requests take the added keys. A handler's type stays as it is.
 * @template Target
 * @typedef {Target extends AnyEngine ? {
 *   chat: { completions: SamplingCompletions<Target['chat']['completions']> },
 *   completions: SamplingCompletions<Target['completions']>,
 * } & Target : Target} WithSampling
 */

export {};
