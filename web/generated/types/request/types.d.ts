/**
 * Bit t & 31 of word t >> 5 allows token t.
 */
export type Mask = Int32Array | Uint32Array | null | undefined;
export type Allowed = (reply: readonly number[], context: {
    index: number;
}) => Mask | Promise<Mask>;
export type SamplingKeys = {
    /**
     * Stages to run in place of the model's defaults.
     */
    chain: import("../core/types.js").Chain;
    do_sample: boolean;
    /**
     * 0 is greedy.
     */
    temperature: number;
    /**
     * Keeps the k likeliest tokens.
     */
    top_k: number;
    top_p: number;
    /**
     * Keeps tokens at least this many times as likely as the top one.
     */
    min_p: number;
    top_h: number;
    top_a: number;
    top_n_sigma: number;
    typical_p: number;
    epsilon_cutoff: number;
    eta_cutoff: number;
    xtc_probability: number;
    xtc_threshold: number;
    mirostat: 0 | 1 | 2;
    mirostat_tau: number;
    mirostat_eta: number;
    repetition_penalty: number;
    frequency_penalty: number;
    presence_penalty: number;
    no_repeat_ngram_size: number;
    dry_multiplier: number;
    dry_base: number;
    dry_allowed_length: number;
    dry_sequence_breakers: readonly string[];
    /**
     * What to add, by token id.
     */
    logit_bias: Record<string, number>;
    suppress_tokens: readonly number[];
    /**
     * Phrases that no word of the reply begins, in any case.
     */
    banned_strings: readonly string[];
    /**
     * The same, in just the case given.
     */
    bad_words: readonly string[];
    /**
     * The reply does not end before it has this many.
     */
    min_tokens: number;
    /**
     * Closes the thinking after this many tokens.
     */
    thinking_budget: number;
    /**
     * The same.
     */
    thinking_token_budget: number;
    /**
     * By default the vocabulary's tag.
     */
    thinking_start_token: string;
    thinking_end_token: string;
};
export type ReplyKeys = {
    seed: number | bigint;
    /**
     * How many replies.
     */
    n: number;
    /**
     * Spreads them over the possible replies.
     */
    tries: boolean;
    max_tokens: number;
    /**
     * The answer ends before any of these.
     */
    stop: string | readonly string[];
    /**
     * The same.
     */
    stop_strings: readonly string[];
    /**
     * End tokens besides the model's.
     */
    stop_token_ids: readonly number[];
    /**
     * Ends the reply where it is.
     */
    signal: AbortSignal;
    /**
     * The mask for each next token.
     */
    allowed: Allowed | Int32Array | Uint32Array;
    /**
     * A JSON Schema, or a Zod schema, which the answer fits.
     */
    schema: object | boolean;
    /**
     * The whole answer matches it.
     */
    regex: RegExp | string;
    /**
     * The answer is one of them.
     */
    choices: readonly string[];
    /**
     * Allows every key that the schema does, and white space.
     */
    loose: boolean;
    /**
     * As in OpenAI's API.
     */
    response_format: {
        type?: string;
        [key: string]: unknown;
    };
    /**
     * Reports log-probabilities, with this many top tokens.
     */
    logprobs: boolean | number;
    /**
     * That number, beside `logprobs: true`.
     */
    top_logprobs: number;
};
/**
 * Each may be left out, or null.
 */
export type Optional<Keys> = { [Key in keyof Keys]?: Keys[Key] | null; };
export type RequestOptions = Optional<SamplingKeys & ReplyKeys>;
