export type Stage = import("../generated/stage-types.js").Stage;
export type StageType = Stage["type"];
export type Chain = readonly Stage[];
/**
 * What a custom stage's function is given.
 */
export type CustomStep = {
    /**
     * The survivors, in rank order.
     */
    ids: Uint32Array;
    /**
     * Theirs, on the scale that earlier stages left. Edit them in place.
     */
    logits: Float64Array;
    /**
     * The remembered tokens, oldest first.
     */
    history: Uint32Array;
    /**
     * How many tokens have followed the prompt.
     */
    replyLength: number;
};
export type ParamInfo = {
    type: "number" | "integer" | "choice" | "boolean" | "biases" | "tokens" | "sequences" | "text" | "texts" | "function";
    help: string;
    /**
     * A parameter without one is required, unless `fromVocabulary`.
     */
    default?: unknown;
    /**
     * What the vocabulary
     * supplies if the parameter is left out, or is an empty string.
     */
    fromVocabulary?: "endTokens" | "thinkingStart" | "thinkingEnd" | undefined;
    /**
     * A common value of a required parameter.
     */
    example?: any;
    min?: number | undefined;
    /**
     * A minimum that is itself excluded.
     */
    above?: number | undefined;
    max?: number | undefined;
    /**
     * Another parameter, which this one must not exceed.
     */
    atMost?: string | undefined;
    /**
     * Unless it is 0, the sampler needs that option.
     */
    needsEmbeddings?: boolean | undefined;
    /**
     * With a vocabulary, an entry may be a string.
     */
    orTexts?: boolean | undefined;
    /**
     * The span of a slider, where min and max are too wide.
     */
    usual?: readonly number[] | undefined;
    choices?: readonly string[] | undefined;
};
export type StageInfo = {
    /**
     * Its sieve_stage_type in the C API.
     */
    code: number;
    label: string;
    help: string;
    params: Readonly<Record<string, ParamInfo>>;
    /**
     * It needs a vocabulary. So does a string in an `orTexts` list.
     */
    readsText?: boolean | undefined;
    /**
     * It masks tokens for what they are, whatever their rank.
     */
    bans?: boolean | undefined;
    /**
     * It moves the logits of tokens for what they are.
     */
    edits?: boolean | undefined;
    /**
     * It drops tokens by their rank or probability.
     */
    cuts?: boolean | undefined;
    /**
     * With these values it does nothing.
     */
    neutral?: Readonly<Record<string, number>> | undefined;
    /**
     * It learns from the draw, and must end the chain.
     */
    last?: boolean | undefined;
    /**
     * It tosses a coin of its own.
     */
    random?: boolean | undefined;
};
export type Dtype = "f32" | "f16" | "bf16";
export type HalfArray = ArrayBufferView & ArrayLike<number> & {
    [Symbol.toStringTag]: "Float16Array";
};
export type Row = Float32Array | Float64Array | HalfArray | Uint16Array | readonly number[];
export type Tokens = ArrayLike<number | bigint>;
/**
 * A model's input embeddings, row-major. They are read in place.
 */
export type Embeddings = {
    dim: number;
    data: Row;
    /**
     * For a Uint16Array of raw bits.
     */
    dtype?: Dtype | undefined;
};
/**
 * Token ids.
 */
export type Tags = {
    readonly start: number;
    readonly end: number;
};
/**
 * Each token's bytes: see `createVocabulary` in logit-sieve/text.
 */
export type Vocabulary = {
    /**
     * One more than the highest id.
     */
    size: number;
    /**
     * A view of `data`, which may hold part of a
     * character. It is empty for an id that has no token, such as one that pads a row.
     */
    bytes: (id: number | bigint) => Uint8Array;
    /**
     * The ids that end a reply, in order.
     */
    endTokens: readonly number[];
    /**
     * The ids that are structure and not text, in order: end
     * tokens, special tokens, and tags such as `</think>`.
     */
    controlTokens: readonly number[];
    isControl: (id: number | bigint) => boolean;
    /**
     * Whether a reply's text leaves it out.
     */
    isSpecial: (id: number | bigint) => boolean;
    thinkingTags: Tags | null;
    toolCallTags: Tags | null;
    /**
     * The same, with these end tokens too.
     */
    withEndTokens: (ids: Tokens) => Vocabulary;
    /**
     * Every token's bytes, end to end.
     */
    data: Uint8Array;
    /**
     * Where each token starts in `data`, and then where the last ends.
     */
    offsets: Uint32Array;
    /**
     * The tables of cases and letters, which the main entry goes without.
     */
    unicode: Int32Array;
};
export type SamplerOptions = {
    /**
     * Default [], plain sampling.
     */
    chain?: Chain | undefined;
    /**
     * The length of a row. Otherwise the first row sets it.
     */
    vocabSize?: number | undefined;
    /**
     * Ids from here on are padding, and never drawn.
     */
    tokenCount?: number | undefined;
    /**
     * For stages that read text. Gives `tokenCount` its default.
     */
    vocabulary?: Vocabulary | undefined;
    /**
     * Default from `crypto`.
     */
    seed?: number | bigint | undefined;
    /**
     * Default 'error'.
     */
    nan?: "error" | "mask" | undefined;
    /**
     * Tokens remembered. The default is the most, 2^20.
     */
    maxHistory?: number | undefined;
    /**
     * For Top-W.
     */
    embeddings?: import("./table-rows.js").QuantizedEmbeddings | Embeddings | undefined;
    /**
     * logit-sieve/sieve.wasm, compiled by the host.
     */
    module?: WebAssembly.Module | undefined;
};
export type RowOptions = {
    /**
     * A grammar bitmask: bit t & 31 of word t >> 5.
     */
    allowed?: Uint32Array<ArrayBufferLike> | Int32Array<ArrayBufferLike> | undefined;
    /**
     * Pass over a stage that would leave no token of `allowed`.
     */
    allowedWins?: boolean | undefined;
    /**
     * For a Uint16Array of raw bits.
     */
    dtype?: Dtype | undefined;
};
export type DrawOptions = {
    /**
     * In [0, 1), in place of the sampler's own.
     */
    uniform?: number | undefined;
    /**
     * Fill `sampler.logprobs`, with this many top tokens.
     */
    logprobs?: number | undefined;
};
export type TriesOptions = {
    /**
     * By default the seed derives from the parent's.
     */
    seed?: number | bigint | undefined;
    /**
     * Default 'stratified'. 'even' finds a single right reply
     * more often, but is not sure to match independent forks on every task.
     */
    spacing?: "stratified" | "even" | undefined;
};
export type LogprobList = {
    logprob: number;
    top: {
        id: number;
        logprob: number;
    }[];
};
export type Logprobs = {
    token: number;
    /**
     * Under the row's own softmax, before `allowed`.
     */
    model: LogprobList;
    /**
     * Under the distribution that the token was drawn from.
     */
    chain: LogprobList;
};
export type Survivors = {
    ids: Uint32Array;
    probs: Float64Array;
};
export type StageReport = {
    type: StageType;
    /**
     * How many tokens it hands on.
     */
    kept: number;
    /**
     * The share of its incoming distribution that it kept.
     */
    mass: number;
    /**
     * In nats, of what it hands on.
     */
    entropy: number;
    /**
     * On the input's logit scale; null if the cut is no threshold.
     */
    cutoff: number | null;
    /**
     * What this stage divided by.
     */
    temperature: number;
};
export type Trace = {
    stages: StageReport[];
    /**
     * For each token, the index of the stage that cut it, or -1.
     */
    cutBy: Int8Array;
};
