/**
 * Divides the logits.
 */
export type TemperatureStage = {
    type: "temperature";
    /**
     * 0 is greedy; above 1 flattens.
     */
    value: number;
};
/**
 * Keeps the k likeliest tokens.
 */
export type TopKStage = {
    type: "topK";
    /**
     * How many; 0 keeps all.
     */
    k: number;
};
/**
 * Keeps the fewest likeliest tokens whose mass reaches p.
 */
export type TopPStage = {
    type: "topP";
    /**
     * The mass to keep. From 0 to 1.
     */
    p: number;
    /**
     * Keep at least this many. Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps tokens at least p times as likely as the top one.
 */
export type MinPStage = {
    type: "minP";
    /**
     * Share of the top probability. From 0 to 1.
     */
    p: number;
    /**
     * Keep at least this many. Default 1.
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
     * What the depth is measured on. Default "logit".
     */
    rule?: "logit" | "probability" | undefined;
};
/**
 * Keeps the most tokens whose entropy stays within a share of the whole.
 */
export type TopHStage = {
    type: "topH";
    /**
     * Share of the entropy. From 0 to 1. Default 0.4.
     */
    alpha?: number | undefined;
    /**
     * The paper's rule, or Hugging Face's. Default "entropy".
     */
    rule?: "entropy" | "transformers" | undefined;
};
/**
 * Trades mass against entropy and distance in embedding space.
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
     * Weight of the distance moved; 0 needs no embeddings. Default 0.6.
     */
    geometry?: number | undefined;
    /**
     * How many tokens compete. From 1 to 4096. Default 1200.
     */
    pool?: number | undefined;
    /**
     * Share of the pool's mass to start from. From 0 to 1. Default 0.999.
     */
    warmP?: number | undefined;
    /**
     * Most rounds of refinement. From 0 to 1000. Default 9.
     */
    rounds?: number | undefined;
};
/**
 * Finds the true minimum of Top-W's objective.
 */
export type TopWExactStage = {
    type: "topWExact";
    /**
     * Weight of the kept set's entropy. Default 2.2.
     */
    lambda?: number | undefined;
    /**
     * Weight of the kept mass. Default 2.8.
     */
    beta?: number | undefined;
    /**
     * Weight of the distance moved; 0 needs no embeddings. Default 1.
     */
    geometry?: number | undefined;
    /**
     * How many tokens compete. From 1 to 16. Default 12.
     */
    pool?: number | undefined;
};
/**
 * Keeps the tokens whose surprise is nearest the entropy.
 */
export type TypicalStage = {
    type: "typical";
    /**
     * The mass to keep. From 0 to 1.
     */
    p: number;
    /**
     * Keep at least this many. Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps tokens above a fixed probability.
 */
export type EpsilonStage = {
    type: "epsilon";
    /**
     * That probability. From 0 to 1.
     */
    epsilon: number;
    /**
     * Keep at least this many. Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Epsilon, lowered when the entropy is high.
 */
export type EtaStage = {
    type: "eta";
    /**
     * The highest bar. From 0 to 1.
     */
    epsilon: number;
    /**
     * Keep at least this many. Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps tokens above a share of the squared top probability.
 */
export type TopAStage = {
    type: "topA";
    /**
     * That share. From 0 to 1.
     */
    a: number;
    /**
     * Keep at least this many. Default 1.
     */
    minKeep?: number | undefined;
};
/**
 * Keeps logits within n standard deviations of the top.
 */
export type TopNSigmaStage = {
    type: "topNSigma";
    /**
     * How many deviations.
     */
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
    /**
     * How often. From 0 to 1.
     */
    probability: number;
    /**
     * What counts as likely. From 0 to 1. Default 0.1.
     */
    threshold?: number | undefined;
    /**
     * Keep at least this many. Default 1.
     */
    minKeep?: number | undefined;
    /**
     * Token ids to leave alone. Default [].
     */
    exempt?: readonly number[] | undefined;
};
/**
 * A temperature that rises with the entropy.
 */
export type DynamicTemperatureStage = {
    type: "dynamicTemperature";
    /**
     * The middle temperature.
     */
    value: number;
    /**
     * How far it moves either way.
     */
    range: number;
    /**
     * The shape of the rise. Default 1.
     */
    exponent?: number | undefined;
};
/**
 * Shifts or bans chosen tokens.
 */
export type LogitBiasStage = {
    type: "logitBias";
    /**
     * What to add, by token id. Default {}.
     */
    bias?: Record<string | number, number> | undefined;
    /**
     * Token ids to mask. Default [].
     */
    ban?: readonly number[] | undefined;
};
/**
 * Lowers tokens that have been seen.
 */
export type PenaltiesStage = {
    type: "penalties";
    /**
     * Divides positive logits, multiplies others. Default 1.
     */
    repeat?: number | undefined;
    /**
     * Subtracted for each time seen. Default 0.
     */
    frequency?: number | undefined;
    /**
     * Subtracted once. Default 0.
     */
    presence?: number | undefined;
    /**
     * How many tokens to look back; -1 is all. Default 64.
     */
    window?: number | undefined;
    /**
     * Whether the prompt counts. Default "all".
     */
    scope?: "all" | "reply" | undefined;
    /**
     * Token ids to leave alone. Default [].
     */
    exempt?: readonly number[] | undefined;
};
/**
 * Bans tokens that would repeat an n-gram.
 */
export type NoRepeatNgramStage = {
    type: "noRepeatNgram";
    /**
     * Its length; 0 is off.
     */
    n: number;
};
/**
 * Lowers tokens that extend a repetition, more the longer it is.
 */
export type DryStage = {
    type: "dry";
    /**
     * The first penalty.
     */
    multiplier: number;
    /**
     * Its growth with each token. Default 1.75.
     */
    base?: number | undefined;
    /**
     * The length at which it starts. Default 2.
     */
    allowedLength?: number | undefined;
    /**
     * How many tokens to look back; -1 is all. Default -1.
     */
    window?: number | undefined;
    /**
     * Token sequences, or strings, that end a repetition. Default [].
     */
    breakers?: readonly (string | readonly number[])[] | undefined;
    /**
     * Whether the prompt counts. Default "all".
     */
    scope?: "all" | "reply" | undefined;
    /**
     * Token ids to leave alone. Default [].
     */
    exempt?: readonly number[] | undefined;
};
/**
 * Steers the text's surprise towards a target. Last in a chain.
 */
export type MirostatStage = {
    type: "mirostat";
    /**
     * The target, in bits a token. Default 5.
     */
    tau?: number | undefined;
    /**
     * The learning rate. Default 0.1.
     */
    eta?: number | undefined;
    /**
     * 1 fits a Zipf curve; 2 cuts directly. Default 2.
     */
    version?: 2 | 1 | undefined;
};
/**
 * Favours tokens whose probability is near a target. Last in a chain.
 */
export type AdaptivePStage = {
    type: "adaptiveP";
    /**
     * That probability. From 0 to 1.
     */
    target: number;
    /**
     * How long past draws count. From 0 to 1. Default 0.9.
     */
    decay?: number | undefined;
};
/**
 * Masks each token that would complete a phrase.
 */
export type BanPhrasesStage = {
    type: "banPhrases";
    /**
     * What the reply must not contain.
     */
    phrases: readonly string[];
    /**
     * Whether capitals match small letters. Default true.
     */
    ignoreCase?: boolean | undefined;
    /**
     * Whether a match must start a word. Default false.
     */
    wordStart?: boolean | undefined;
    /**
     * Token ids to leave alone. Default [].
     */
    exempt?: readonly number[] | undefined;
    /**
     * Whether a match must start a word and end one. Default false.
     */
    wholeWord?: boolean | undefined;
};
/**
 * Masks the end tokens until the reply is long enough.
 */
export type MinTokensStage = {
    type: "minTokens";
    /**
     * How many tokens.
     */
    count: number;
    /**
     * The token ids that end a reply. By default the vocabulary's.
     */
    endTokens?: readonly number[] | undefined;
};
/**
 * Closes the thinking once it has had its tokens.
 */
export type ThinkingBudgetStage = {
    type: "thinkingBudget";
    /**
     * How many tokens of thinking.
     */
    tokens: number;
    /**
     * What opens the thinking. By default the vocabulary's.
     */
    start?: string | undefined;
    /**
     * What closes it. By default the vocabulary's.
     */
    end?: string | undefined;
    /**
     * What to write before the end. Default "".
     */
    closing?: string | undefined;
};
/**
 * Lets your function edit the survivors' logits.
 */
export type CustomStage = {
    type: "custom";
    /**
     * Edits `logits` in place; -Infinity cuts.
     */
    apply: (step: import("../core/types.js").CustomStep) => void;
};
export type Stage = TemperatureStage | TopKStage | TopPStage | MinPStage | EntroPStage | TopHStage | TopWStage | TopWExactStage | TypicalStage | EpsilonStage | EtaStage | TopAStage | TopNSigmaStage | PLessStage | XtcStage | DynamicTemperatureStage | LogitBiasStage | PenaltiesStage | NoRepeatNgramStage | DryStage | MirostatStage | AdaptivePStage | BanPhrasesStage | MinTokensStage | ThinkingBudgetStage | CustomStage;
