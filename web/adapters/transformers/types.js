// Types only. Nothing imports this file at run time.

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Chain, Logprobs, SamplerOptions } from '../../core/types.js' */
/** @import { VocabularySource } from '../../text/vocabulary.js' */

/**
 * @typedef {object} Step
 * @property {number} batchIndex Which sequence of the batch.
 * @property {number} position How many tokens of this reply came before.
 * @property {number} token
 * @property {string | null} text The characters that this token completes; null with no tokenizer.
 * @property {Float32Array} logits A copy of the row that the token was drawn from.
 * @property {Logprobs | null} logprobs With the `logprobs` option.
 */

/**
 * @typedef {object} MaskRequest
 * @property {number} batchIndex Which sequence of the batch.
 * @property {readonly number[]} tokens Its reply so far.
 */

/** @typedef {Int32Array | Uint32Array | null | undefined} Mask */

/**
 * @typedef {object} StepOptions
 * @property {(step: Step) => void} [onStep] Called after each draw.
 * @property {number} [logprobs] Report log-probabilities to `onStep`, with this many top tokens.
 * @property {boolean} [tries] Rows with the same prompt spread over its replies.
 */

/**
 * @typedef {object} AdapterOptions
 * @property {Sampler} [sampler] Forked, in place of creating a wasm instance.
 * @property {VocabularySource} [tokenizer] Gives the vocabulary, and defaults for the next two.
 * @property {number | null} [padTokenId] Keeps a batch's left padding out of the history.
 * @property {number | readonly number[] | null} [eosTokenId] Holds a batch's finished rows.
 * @property {(request: MaskRequest) => Mask} [allowed] A grammar's bitmask for the next token.
 * @property {StepOptions['onStep']} [onStep] Called after each draw.
 * @property {number} [logprobs] Report log-probabilities to `onStep`, with this many top tokens.
 * @property {boolean} [tries] Rows with the same prompt spread over its replies.
 *
 * @typedef {SamplerOptions & AdapterOptions} SamplingOptions
 */

/**
 * @typedef {{ dims: number[], data: Float32Array | Uint16Array }} Logits [batch, vocab]
 * @typedef {(inputIds: bigint[][], logits: any) => any} Processor
 */

/**
 * What `samplingOptions` gives. It also sets the runtime's other processors to null.
 * @typedef {object} GenerateOptions
 * @property {ProcessorList} logits_processor
 * @property {boolean} [do_sample]
 * @property {number} [num_beams]
 * @property {number} [num_return_sequences]
 * @property {number} [repetition_penalty]
 * @property {number} [no_repeat_ngram_size]
 * @property {number} [min_length]
 */

/**
 * An array. The runtime only iterates it, but its types ask for a LogitsProcessorList's members.
 * @typedef {Processor[] & Processor & { processors: never, extend: never, _call: never }} ProcessorList
 */

/**
 * Sampling keys, as `chainFrom` reads them in the 'transformers' dialect.
 * @typedef {object} SamplingKeys
 * @property {boolean} [do_sample]
 * @property {number} [temperature]
 * @property {number} [top_k]
 * @property {number} [top_p]
 * @property {number} [repetition_penalty]
 * @property {number} [no_repeat_ngram_size]
 * @property {number} [typical_p]
 * @property {number} [epsilon_cutoff]
 * @property {number} [eta_cutoff]
 * @property {number[]} [suppress_tokens]
 *
 * @typedef {object} ExtraKeys Those that Transformers.js does not have.
 * @property {number} [min_p]
 * @property {number} [top_h]
 * @property {number} [top_a]
 * @property {number} [top_n_sigma]
 * @property {number} [frequency_penalty]
 * @property {number} [presence_penalty]
 * @property {Record<number, number>} [logit_bias]
 * @property {readonly string[]} [banned_strings] Phrases that the reply never holds, in any case.
 * @property {readonly string[]} [bad_words] The same, matching case.
 * @property {number} [thinking_budget] The most tokens between `<think>` and `</think>`.
 */

/**
 * @typedef {object} OwnOptions
 * @property {Chain} [chain] Takes the place of the model's own sampling defaults.
 * @property {number | bigint} [seed]
 * @property {(request: MaskRequest) => Mask | Promise<Mask>} [allowed] A grammar's bitmask for the
 *   next token.
 *
 * @typedef {OwnOptions & StepOptions & ExtraKeys} CallOptions What a wrapped call takes besides.
 *
 * @typedef {CallOptions & SamplingKeys & SamplerOptions & { tokenizer?: VocabularySource }} WrapperOptions
 */

/**
 * Options with at least one of ours, so that any other call keeps the runtime's own signature.
 * @typedef {CallOptions & { [Key in keyof CallOptions]-?: Required<Pick<CallOptions, Key>> }[keyof CallOptions]} WithOwn
 */

/**
 * A pipeline's result depends on its input, which TypeScript forgets when it infers a signature.
 * @template Input
 * @typedef {Input extends string ? { generated_text: string }[] | { text: string }
 *   : Input extends string[] ? { generated_text: string }[][]
 *   : Input extends { role: string }[] ? { generated_text: object[] }[]
 *   : Input extends unknown[][] ? { generated_text: object[] }[][]
 *   : Input extends unknown[] ? unknown[] : { text: string }} ResultShape
 */

/**
 * @template Result, Shape
 * @typedef {[Extract<Result, Shape>] extends [never] ? Result : Extract<Result, Shape>} Narrowed
 */

/**
 * The pipeline or model, whose calls also take `CallOptions`.
 * @template Target
 * @typedef {(Target extends { generate(options: infer Options): infer Result }
 *   ? { generate(options: Options & WithOwn): Result }
 *   : Target extends (input: infer Input, options?: infer Options) => Promise<infer Result>
 *     ? <Given extends Input>(input: Given, options: Options & WithOwn) => Promise<Narrowed<Result, ResultShape<Given>>>
 *     : unknown) & Target} WithSampling
 */

export {};
