export type Message = import("./models/types.js").Message;
export type Model = import("./models/types.js").Model;
export type ReadyModel = import("./models/types.js").ReadyModel;
export type Mask = import("../reply/masks.js").Mask;
/**
 * Text and messages need `model.encode`.
 */
export type Prompt = Tokens | string | readonly Message[];
export type Guesser = (tokens: number[], count: number) => Tokens | Promise<Tokens>;
export type ToolFunction = {
    name: string;
    description?: string;
    parameters?: object;
};
export type Tool = {
    type?: "function";
    function: ToolFunction;
} | ToolFunction;
export type ToolCall = {
    id: string;
    name: string;
    arguments: any;
};
export type LoopKeys = {
    /**
     * The most tokens that this call adds to a reply.
     */
    maxTokens: number;
    /**
     * Spreads the `n` replies, or lets none come twice.
     */
    tries: boolean | "distinct";
    /**
     * Further arguments of the chat template.
     */
    template: Record<string, unknown>;
    /**
     * Whether to draw the last token of a text or a begun reply again.
     */
    heal: boolean;
    /**
     * The reply so far.
     */
    resume: Tokens;
    tools: readonly Tool[];
    tool_choice: "auto" | "none" | "required" | {
        type?: "function";
        function: {
            name: string;
        };
    };
    /**
     * Default true.
     */
    parallel_tool_calls: boolean;
    /**
     * In place of the sampling keys; created with a
     * `vocabulary`. A list has one for each reply.
     */
    sampler: Sampler | readonly Sampler[];
    /**
     * For Top-W.
     */
    embeddings: SamplerOptions["embeddings"];
    /**
     * Default true. Otherwise the
     * tokens or text that you expect, a guesser, or a small model.
     */
    speculate: boolean | Tokens | string | Guesser | Model;
    /**
     * Default: for messages, if `model.addsLeadingSpace`.
     */
    dropLeadingSpace: boolean;
    /**
     * After each draw, even one that is withdrawn later.
     */
    onStep: (step: Step) => void;
    /**
     * After each pass of the model.
     */
    onPass: (pass: Pass) => void;
    /**
     * When tokens that were drawn are withdrawn.
     */
    onRewind: (rewind: Rewind) => void;
};
export type GenerateOptions = {
    prompt: Prompt;
} & Omit<RequestOptions, "tries"> & Optional<LoopKeys>;
export type CompleteOptions<Schema> = Omit<GenerateOptions, "schema"> & {
    schema?: Schema | null;
    check?: ((reply: Completion<import("./value-types.js").ValueOf<NoInfer<Schema>>>) => unknown) | null;
};
export type Finish = "end" | "stop" | "length" | "abort";
export type Piece = {
    /**
     * Which reply it belongs to.
     */
    index: number;
    /**
     * All of it, the thinking and its tags included.
     */
    text: string;
    /**
     * The part that is thinking.
     */
    reasoning: string;
    /**
     * The part that is not.
     */
    answer: string;
    /**
     * The last piece's include the end token or the stop string's.
     */
    tokens: number[];
    /**
     * One for each token that was drawn, with the `logprobs` option.
     */
    logprobs?: Logprobs[] | undefined;
    /**
     * Of the call so far.
     */
    stats: Stats;
    /**
     * On a reply's last piece.
     */
    finish?: Finish | undefined;
    /**
     * On the last piece, with `tools`.
     */
    toolCalls?: ToolCall[] | undefined;
    /**
     * On the last piece: the token limit shaped a grammar's text.
     */
    wasLimited?: boolean | undefined;
};
export type Stats = {
    /**
     * Of the model.
     */
    passes: number;
    /**
     * Tokens that those passes read, guesses included.
     */
    positions: number;
    /**
     * Tokens of the prompt that the model held already.
     */
    reused: number;
    guessed: number;
    /**
     * Guesses that the sampler drew.
     */
    kept: number;
    /**
     * Banned phrases withdrawn.
     */
    rewinds: number;
    /**
     * Why the model runs without the speculation asked for.
     */
    notSpeculating?: string | undefined;
};
export type Step = {
    /**
     * Which reply it belongs to.
     */
    index: number;
    /**
     * How many tokens of the reply came before.
     */
    position: number;
    token: number;
    /**
     * It had been guessed, so the next token costs no pass.
     */
    guessed: boolean;
    /**
     * Its text was the only one allowed.
     */
    forced: boolean;
    /**
     * What a grammar, healing or `allowed` left, if any applied.
     */
    allowed: Mask | undefined;
    /**
     * A copy of the row that it was drawn from.
     */
    logits: Float32Array;
    /**
     * With the `logprobs` option.
     */
    logprobs: Logprobs | null;
    /**
     * Tokens that began a banned phrase here.
     */
    forbidden: number[];
    /**
     * `sampler.save()` before the draw.
     */
    state: Uint8Array;
};
export type Pass = {
    /**
     * How many tokens of the reply came before; in a batch, of the first.
     */
    position: number;
    /**
     * How many tokens it read, guesses included.
     */
    read: number;
    guesses: number[];
};
export type Rewind = {
    /**
     * Which reply it belongs to.
     */
    index: number;
    /**
     * Of the first token withdrawn, which is drawn again.
     */
    position: number;
    tokens: number[];
    text: string;
};
export type Completion<Value = any> = {
    /**
     * The answer, without the thinking or tool calls.
     */
    text: string;
    reasoning: string;
    /**
     * Under a schema, the answer parsed; undefined if aborted or if it calls tools.
     */
    value: Value;
    toolCalls: ToolCall[];
    tokens: number[];
    logprobs?: Logprobs[] | undefined;
    finish: Finish;
    /**
     * Whether the token limit shaped a grammar's text.
     */
    wasLimited: boolean;
    stats: Stats;
};
/**
 * The first reply, or the one that `check` picked, and all the replies that were finished.
 */
export type Completed<Value = any> = Completion<Value> & {
    replies: Completion<Value>[];
    passed?: boolean;
};
import type { Tokens } from '../core/types.js';
import type { Sampler } from '../core/sampler.js';
import type { SamplerOptions } from '../core/types.js';
import type { RequestOptions } from '../request/types.js';
import type { Optional } from '../request/types.js';
import type { Logprobs } from '../core/types.js';
