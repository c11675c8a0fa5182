// Types only. Nothing imports this file at run time.

/** @import { SamplerOptions } from '../../core/types.js' */
/** @import { Mask, RequestOptions } from '../../request/types.js' */
/** @import { VocabularySource } from '../../text/vocabulary.js' */

/**
 * @typedef {import('../../reply/reply.js').Step & { batchIndex: number }} Step
 * @typedef {readonly number[] & { tokens: readonly number[], batchIndex: number }} MaskRequest
 *
 * @typedef {object} Callbacks
 * @property {(step: Step) => void} [onStep] Called after each draw.
 * @property {(reply: MaskRequest, context: { index: number }) => Mask | Promise<Mask>} [allowed]
 *   The mask for a reply's next token.
 *
 * @typedef {Omit<RequestOptions, 'allowed'> & Callbacks} AllKeys
 * @typedef {'do_sample' | 'temperature' | 'top_k' | 'top_p' | 'repetition_penalty'
 *   | 'no_repeat_ngram_size' | 'typical_p' | 'epsilon_cutoff' | 'eta_cutoff' | 'suppress_tokens'} RuntimeKey
 * @typedef {Omit<AllKeys, RuntimeKey>} CallOptions What a wrapped call takes besides the runtime's.
 * @typedef {AllKeys & Omit<SamplerOptions, keyof AllKeys> & { tokenizer?: VocabularySource }} WrapperOptions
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
