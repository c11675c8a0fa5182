export type Step = {
    /**
     * Which sequence of the batch.
     */
    batchIndex: number;
    /**
     * How many tokens of this reply came before.
     */
    position: number;
    token: number;
    /**
     * The characters that this token completes; null with no tokenizer.
     */
    text: string | null;
    /**
     * A copy of the row that the token was drawn from.
     */
    logits: Float32Array;
    /**
     * With the `logprobs` option.
     */
    logprobs: Logprobs | null;
};
export type MaskRequest = {
    /**
     * Which sequence of the batch.
     */
    batchIndex: number;
    /**
     * Its reply so far.
     */
    tokens: readonly number[];
};
export type Mask = Int32Array | Uint32Array | null | undefined;
export type StepOptions = {
    /**
     * Called after each draw.
     */
    onStep?: ((step: Step) => void) | undefined;
    /**
     * Report log-probabilities to `onStep`, with this many top tokens.
     */
    logprobs?: number | undefined;
    /**
     * Rows with the same prompt spread over its replies.
     */
    tries?: boolean | undefined;
};
export type AdapterOptions = {
    /**
     * Forked, in place of creating a wasm instance.
     */
    sampler?: Sampler | undefined;
    /**
     * Gives the vocabulary, and defaults for the next two.
     */
    tokenizer?: VocabularySource | undefined;
    /**
     * Keeps a batch's left padding out of the history.
     */
    padTokenId?: number | null | undefined;
    /**
     * Holds a batch's finished rows.
     */
    eosTokenId?: number | readonly number[] | null | undefined;
    /**
     * A grammar's bitmask for the next token.
     */
    allowed?: ((request: MaskRequest) => Mask) | undefined;
    /**
     * Called after each draw.
     */
    onStep?: StepOptions["onStep"];
    /**
     * Report log-probabilities to `onStep`, with this many top tokens.
     */
    logprobs?: number | undefined;
    /**
     * Rows with the same prompt spread over its replies.
     */
    tries?: boolean | undefined;
};
export type SamplingOptions = SamplerOptions & AdapterOptions;
/**
 * [batch, vocab]
 */
export type Logits = {
    dims: number[];
    data: Float32Array | Uint16Array;
};
export type Processor = (inputIds: bigint[][], logits: any) => any;
/**
 * What `samplingOptions` gives. It also sets the runtime's other processors to null.
 */
export type GenerateOptions = {
    logits_processor: ProcessorList;
    do_sample?: boolean | undefined;
    num_beams?: number | undefined;
    num_return_sequences?: number | undefined;
    repetition_penalty?: number | undefined;
    no_repeat_ngram_size?: number | undefined;
    min_length?: number | undefined;
};
/**
 * An array. The runtime only iterates it, but its types ask for a LogitsProcessorList's members.
 */
export type ProcessorList = Processor[] & Processor & {
    processors: never;
    extend: never;
    _call: never;
};
/**
 * Sampling keys, as `chainFrom` reads them in the 'transformers' dialect.
 */
export type SamplingKeys = {
    do_sample?: boolean | undefined;
    temperature?: number | undefined;
    top_k?: number | undefined;
    top_p?: number | undefined;
    repetition_penalty?: number | undefined;
    no_repeat_ngram_size?: number | undefined;
    typical_p?: number | undefined;
    epsilon_cutoff?: number | undefined;
    eta_cutoff?: number | undefined;
    suppress_tokens?: number[] | undefined;
};
/**
 * Those that Transformers.js does not have.
 */
export type ExtraKeys = {
    min_p?: number | undefined;
    top_h?: number | undefined;
    top_a?: number | undefined;
    top_n_sigma?: number | undefined;
    frequency_penalty?: number | undefined;
    presence_penalty?: number | undefined;
    logit_bias?: Record<number, number> | undefined;
    /**
     * Phrases that the reply never holds, in any case.
     */
    banned_strings?: readonly string[] | undefined;
    /**
     * The same, matching case.
     */
    bad_words?: readonly string[] | undefined;
    /**
     * The most tokens between `<think>` and `</think>`.
     */
    thinking_budget?: number | undefined;
};
export type OwnOptions = {
    /**
     * Takes the place of the model's own sampling defaults.
     */
    chain?: Chain | undefined;
    seed?: number | bigint | undefined;
    /**
     * A grammar's bitmask for the
     * next token.
     */
    allowed?: ((request: MaskRequest) => Mask | Promise<Mask>) | undefined;
};
/**
 * What a wrapped call takes besides.
 */
export type CallOptions = OwnOptions & StepOptions & ExtraKeys;
export type WrapperOptions = CallOptions & SamplingKeys & SamplerOptions & {
    tokenizer?: VocabularySource;
};
/**
 * Options with at least one of ours, so that any other call keeps the runtime's own signature.
 */
export type WithOwn = CallOptions & { [Key in keyof CallOptions]-?: Required<Pick<CallOptions, Key>>; }[keyof CallOptions];
/**
 * A pipeline's result depends on its input, which TypeScript forgets when it infers a signature.
 */
export type ResultShape<Input> = Input extends string ? {
    generated_text: string;
}[] | {
    text: string;
} : Input extends string[] ? {
    generated_text: string;
}[][] : Input extends {
    role: string;
}[] ? {
    generated_text: object[];
}[] : Input extends unknown[][] ? {
    generated_text: object[];
}[][] : Input extends unknown[] ? unknown[] : {
    text: string;
};
export type Narrowed<Result, Shape> = [Extract<Result, Shape>] extends [never] ? Result : Extract<Result, Shape>;
/**
 * The pipeline or model, whose calls also take `CallOptions`.
 */
export type WithSampling<Target> = (Target extends {
    generate(options: infer Options): infer Result;
} ? {
    generate(options: Options & WithOwn): Result;
} : Target extends (input: infer Input, options?: infer Options) => Promise<infer Result> ? <Given extends Input>(input: Given, options: Options & WithOwn) => Promise<Narrowed<Result, ResultShape<Given>>> : unknown) & Target;
import type { Logprobs } from '../../core/types.js';
import type { Sampler } from '../../core/sampler.js';
import type { VocabularySource } from '../../text/vocabulary.js';
import type { SamplerOptions } from '../../core/types.js';
import type { Chain } from '../../core/types.js';
