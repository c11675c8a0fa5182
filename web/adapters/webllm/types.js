// Types only. They take WebLLM's own from the engine that is passed in, so they import nothing of it.

/** @import { Chain, SamplerOptions } from '../../core/types.js' */

/**
 * @typedef {object} Settings A request's sampling keys: WebLLM's, and those that the wrapper adds.
 * @property {Chain} [chain] Stages to run in place of the model's defaults.
 * @property {number} [temperature] 0 is greedy.
 * @property {number} [top_p]
 * @property {number} [top_k] Keeps the k likeliest tokens.
 * @property {number} [min_p] Keeps tokens at least this share as likely as the top one.
 * @property {number} [frequency_penalty]
 * @property {number} [presence_penalty]
 * @property {number} [repetition_penalty]
 * @property {Record<string, number>} [logit_bias] What to add, by token id.
 * @property {readonly string[]} [banned_strings] Phrases that the reply must not hold, in any case.
 * @property {readonly string[]} [bad_words] The same, in just the case given.
 * @property {number} [min_tokens] The reply does not end before it has this many.
 * @property {number} [thinking_token_budget] Closes `<think>` after this many tokens.
 * @property {number | bigint} [seed]
 * @property {boolean} [logprobs]
 * @property {number} [top_logprobs] Any number.
 * @property {'model' | 'chain'} [logprobs_of] Default 'model', the row's own softmax.
 * @property {boolean} [tries] Spreads the choices of `n` over the possible replies.
 */

/**
 * @typedef {{ [Key in keyof Settings]?: Settings[Key] | null }} RequestSettings
 * @typedef {RequestSettings & Pick<SamplerOptions, 'tokenCount' | 'nan' | 'maxHistory' | 'embeddings' | 'module'>} SamplingOptions
 * @typedef {(modelId: string) => SamplingOptions | Promise<SamplingOptions>} OptionsByModel
 *
 * @typedef {{ chat: { completions: object }, completions: object }} AnyEngine
 * @typedef {AnyEngine | { engine: AnyEngine }} Wrappable
 */

/**
 * One of WebLLM's request types, with the added keys.
 * @template Request
 * @typedef {Omit<Request, keyof Settings> & RequestSettings} SamplingRequest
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
