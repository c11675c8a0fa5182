export type Message = {
    role: string;
    content: unknown;
};
export type Mask = Int32Array | Uint32Array;
export type Model = {
    /**
     * Appends tokens, and returns a row of logits for each of the last `count`. The rows need only
     * last until the next call.
     */
    read: (tokens: number[], count: number) => Promise<readonly Row[]> | readonly Row[];
    /**
     * Forgets all but the first `length` tokens.
     */
    rewind?: ((length: number) => unknown) | undefined;
    endTokens?: Tokens | undefined;
    /**
     * What it holds now, so that a later call can reuse it.
     */
    tokens?: readonly number[] | undefined;
    /**
     * The most tokens that the prompt and the reply may have.
     */
    contextLength?: number | undefined;
    /**
     * The greatest `count` that it can serve.
     */
    maxRows?: number | undefined;
    /**
     * For rows that are a Uint16Array of raw bits.
     */
    dtype?: Dtype | undefined;
    encode?: ((prompt: string | readonly Message[]) => Tokens) | undefined;
    /**
     * Its tokenizer puts a space before a text's first word.
     */
    addsLeadingSpace?: boolean | undefined;
};
export type ReadyMembers = {
    rewind: (length: number) => Promise<void>;
    endTokens: number[];
    tokens: readonly number[];
    /**
     * Frees the cache. The runtime's own model stays loaded.
     */
    dispose: () => void;
};
export type ReadyModel = Model & ReadyMembers;
export type Guesser = (tokens: number[], count: number) => Tokens | Promise<Tokens>;
export type GenerateOptions = {
    /**
     * Created with a `vocabulary`.
     */
    sampler: Sampler;
    /**
     * Text and messages need `model.encode`.
     */
    prompt: Tokens | string | readonly Message[];
    /**
     * The most tokens that this call adds.
     */
    maxTokens?: number | undefined;
    stop?: string | readonly string[] | undefined;
    signal?: AbortSignal | undefined;
    /**
     * Default true. Otherwise the
     * tokens or text that you expect, a guesser, or a small model.
     */
    speculate?: string | boolean | Tokens | Model | Guesser | undefined;
    allowed?: Mask | ((reply: number[]) => Mask | undefined | Promise<Mask | undefined>) | undefined;
    /**
     * Report log-probabilities, with this many top tokens.
     */
    logprobs?: number | undefined;
    /**
     * The reply so far. The sampler is taken as it is, and must hold it.
     */
    resume?: Tokens | undefined;
    /**
     * Default: for messages, if `model.addsLeadingSpace`.
     */
    dropLeadingSpace?: boolean | undefined;
    /**
     * After each draw, even one that is withdrawn later.
     */
    onStep?: ((step: Step) => void) | undefined;
    /**
     * After each call of `model.read`.
     */
    onPass?: ((pass: Pass) => void) | undefined;
    /**
     * When a banned phrase is withdrawn.
     */
    onRewind?: ((rewind: Rewind) => void) | undefined;
};
export type Finish = "end" | "stop" | "length" | "abort";
export type Piece = {
    text: string;
    /**
     * The last piece's include the end token or the stop string's.
     */
    tokens: number[];
    /**
     * One for each token, with the `logprobs` option.
     */
    logprobs?: Logprobs[] | undefined;
    /**
     * Of the call so far.
     */
    stats: Stats;
    /**
     * On the last piece.
     */
    finish?: Finish | undefined;
};
export type Stats = {
    /**
     * Calls of `model.read`.
     */
    passes: number;
    /**
     * Tokens that those calls read, guesses included.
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
     * How many tokens of the reply came before.
     */
    position: number;
    token: number;
    /**
     * It had been guessed, so the next token costs no pass.
     */
    guessed: boolean;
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
     * How many tokens of the reply came before.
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
     * Of the first token withdrawn, which is drawn again.
     */
    position: number;
    tokens: number[];
    text: string;
};
import type { Row } from '../core/types.js';
import type { Tokens } from '../core/types.js';
import type { Dtype } from '../core/types.js';
import type { Sampler } from '../core/sampler.js';
import type { Logprobs } from '../core/types.js';
