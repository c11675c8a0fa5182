export type Step = import("../../reply/reply.js").Step & {
    batchIndex: number;
};
export type MaskRequest = readonly number[] & {
    tokens: readonly number[];
    batchIndex: number;
};
export type Callbacks = {
    /**
     * Called after each draw.
     */
    onStep?: ((step: Step) => void) | undefined;
    /**
     * The mask for a reply's next token.
     */
    allowed?: ((reply: MaskRequest, context: {
        index: number;
    }) => Mask | Promise<Mask>) | undefined;
};
export type AllKeys = Omit<RequestOptions, "allowed"> & Callbacks;
export type RuntimeKey = "do_sample" | "temperature" | "top_k" | "top_p" | "repetition_penalty" | "no_repeat_ngram_size" | "typical_p" | "epsilon_cutoff" | "eta_cutoff" | "suppress_tokens";
/**
 * What a wrapped call takes besides the runtime's.
 */
export type CallOptions = Omit<AllKeys, RuntimeKey>;
export type WrapperOptions = AllKeys & Omit<SamplerOptions, keyof AllKeys> & {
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
import type { Mask } from '../../request/types.js';
import type { RequestOptions } from '../../request/types.js';
import type { SamplerOptions } from '../../core/types.js';
import type { VocabularySource } from '../../text/vocabulary.js';
