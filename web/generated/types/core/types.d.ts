/**
 * Divides the logits.
 */
export type TemperatureStage = {
    type: "temperature";
    /**
     * 0 is greedy.
     */
    value: number;
};
/**
 * Keeps the k likeliest tokens.
 */
export type TopKStage = {
    type: "topK";
    /**
     * 0 keeps all.
     */
    k: number;
};
/**
 * Keeps the fewest likeliest tokens whose mass reaches p.
 */
export type TopPStage = {
    type: "topP";
    /**
     * In [0, 1].
     */
    p: number;
    /**
     * Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps tokens at least p times as likely as the top one.
 */
export type MinPStage = {
    type: "minP";
    /**
     * In [0, 1].
     */
    p: number;
    /**
     * Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Cuts deeper and heats more as the entropy near the top rises.
 */
export type EntroPStage = {
    type: "entroP";
    /**
     * Depth of the cut, beyond the entropy. Default 0.5.
     */
    d?: number | undefined;
    /**
     * Lowest temperature. Default 0.7.
     */
    lower?: number | undefined;
    /**
     * Highest temperature. Default 2.
     */
    upper?: number | undefined;
    /**
     * How far below the top the entropy looks. Default 7.
     */
    gap?: number | undefined;
    /**
     * Default 'logit'.
     */
    rule?: "probability" | "logit" | undefined;
};
/**
 * Keeps the most tokens whose entropy stays within a share of the whole.
 */
export type TopHStage = {
    type: "topH";
    /**
     * In [0, 1]. Default 0.4.
     */
    alpha?: number | undefined;
    /**
     * Default 'entropy', the paper's.
     */
    rule?: "transformers" | "entropy" | undefined;
};
/**
 * Top-W as published. Needs `embeddings`, or `geometry: 0`.
 */
export type TopWStage = {
    type: "topW";
    /**
     * Weight of the kept set's entropy. Default 2.2.
     */
    lambda?: number | undefined;
    /**
     * Weight of the kept mass. Default 2.8.
     */
    beta?: number | undefined;
    /**
     * Weight of the distance moved. Default 0.6.
     */
    geometry?: number | undefined;
    /**
     * Default 1200.
     */
    pool?: number | undefined;
    /**
     * Default 0.999.
     */
    warmP?: number | undefined;
    /**
     * Default 9.
     */
    rounds?: number | undefined;
};
/**
 * Top-W's true optimum. Needs `embeddings`, or `geometry: 0`.
 */
export type TopWExactStage = {
    type: "topWExact";
    /**
     * Default 2.2.
     */
    lambda?: number | undefined;
    /**
     * Default 2.8.
     */
    beta?: number | undefined;
    /**
     * Default 1.
     */
    geometry?: number | undefined;
    /**
     * At most 16. Default 12.
     */
    pool?: number | undefined;
};
/**
 * Keeps the tokens whose surprise is nearest the entropy.
 */
export type TypicalStage = {
    type: "typical";
    /**
     * The mass to keep.
     */
    p: number;
    /**
     * Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps tokens above a fixed probability.
 */
export type EpsilonStage = {
    type: "epsilon";
    epsilon: number;
    /**
     * Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Epsilon, lowered when the entropy is high.
 */
export type EtaStage = {
    type: "eta";
    epsilon: number;
    /**
     * Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps tokens above a share of the squared top probability.
 */
export type TopAStage = {
    type: "topA";
    /**
     * In [0, 1].
     */
    a: number;
    /**
     * Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps logits within n standard deviations of the top.
 */
export type TopNSigmaStage = {
    type: "topNSigma";
    n: number;
};
/**
 * Keeps tokens likelier than an average draw.
 */
export type PLessStage = {
    type: "pLess";
};
/**
 * Sometimes drops all the likely tokens but the least of them.
 */
export type XtcStage = {
    type: "xtc";
    probability: number;
    /**
     * Default 0.1.
     */
    threshold?: number | undefined;
    /**
     * Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * A temperature that rises with the entropy.
 */
export type DynamicTemperatureStage = {
    type: "dynamicTemperature";
    value: number;
    range: number;
    /**
     * Default 1.
     */
    exponent?: number | undefined;
};
/**
 * Shifts or bans chosen tokens.
 */
export type LogitBiasStage = {
    type: "logitBias";
    /**
     * What to add, by token id.
     */
    bias?: Record<string | number, number> | undefined;
    ban?: readonly number[] | undefined;
};
/**
 * Lowers tokens that have been seen.
 */
export type PenaltiesStage = {
    type: "penalties";
    /**
     * Default 1.
     */
    repeat?: number | undefined;
    /**
     * Default 0.
     */
    frequency?: number | undefined;
    /**
     * Default 0.
     */
    presence?: number | undefined;
    /**
     * -1 is the whole history. Default 64.
     */
    window?: number | undefined;
    /**
     * Default 'all'.
     */
    scope?: "reply" | "all" | undefined;
};
/**
 * Bans tokens that would repeat an n-gram.
 */
export type NoRepeatNgramStage = {
    type: "noRepeatNgram";
    n: number;
};
/**
 * Lowers tokens that extend a repetition.
 */
export type DryStage = {
    type: "dry";
    multiplier: number;
    /**
     * Default 1.75.
     */
    base?: number | undefined;
    /**
     * Default 2.
     */
    allowedLength?: number | undefined;
    /**
     * Default -1, the whole history.
     */
    window?: number | undefined;
    /**
     * See `dryBreakers`.
     */
    breakers?: readonly (readonly number[])[] | undefined;
};
/**
 * Steers the text's surprise towards a target. Last in a chain.
 */
export type MirostatStage = {
    type: "mirostat";
    /**
     * In bits. Default 5.
     */
    tau?: number | undefined;
    /**
     * Default 0.1.
     */
    eta?: number | undefined;
    /**
     * Default 2.
     */
    version?: 2 | 1 | undefined;
};
/**
 * Favours tokens whose probability is near a target. Last in a chain.
 */
export type AdaptivePStage = {
    type: "adaptiveP";
    target: number;
    /**
     * Default 0.9.
     */
    decay?: number | undefined;
};
export type Stage = TemperatureStage | TopKStage | TopPStage | MinPStage | EntroPStage | TopHStage | TopWStage | TopWExactStage | TypicalStage | EpsilonStage | EtaStage | TopAStage | TopNSigmaStage | PLessStage | XtcStage | DynamicTemperatureStage | LogitBiasStage | PenaltiesStage | NoRepeatNgramStage | DryStage | MirostatStage | AdaptivePStage;
export type StageType = Stage["type"];
export type Chain = readonly Stage[];
export type ParamInfo = {
    type: "number" | "integer" | "choice" | "biases" | "tokens" | "sequences";
    help: string;
    /**
     * A parameter without one is required.
     */
    default?: unknown;
    /**
     * A common value of a required parameter.
     */
    example?: number | undefined;
    min?: number | undefined;
    /**
     * A minimum that is itself excluded.
     */
    above?: number | undefined;
    max?: number | undefined;
    /**
     * The span of a slider, where min and max are too wide.
     */
    usual?: readonly number[] | undefined;
    choices?: readonly string[] | undefined;
};
export type StageInfo = {
    label: string;
    help: string;
    params: Readonly<Record<string, ParamInfo>>;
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
     * Default from `crypto`.
     */
    seed?: number | bigint | undefined;
    /**
     * Default 'error'.
     */
    nan?: "error" | "mask" | undefined;
    /**
     * Tokens remembered. Default 8192.
     */
    maxHistory?: number | undefined;
    /**
     * For Top-W.
     */
    embeddings?: Embeddings | undefined;
    /**
     * logit-sieve/sieve.wasm, compiled by the host.
     */
    module?: WebAssembly.Module | undefined;
};
export type RowOptions = {
    /**
     * A grammar bitmask: bit t & 31 of word t >> 5.
     */
    allowed?: Int32Array<ArrayBufferLike> | Uint32Array<ArrayBufferLike> | undefined;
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
