/**
 * @param {string} name
 * @param {Model} model
 */
export function checkModel(name: string, model: Model): void;
/**
 * @param {Model} model
 * @param {CompleteOptions<any>} given
 * @param {'generate' | 'complete'} caller
 * @param {object[]} [defaults] for keys that the call leaves out; of several, the last wins
 */
export function jobOf(model: Model, given: CompleteOptions<any>, caller: "generate" | "complete", defaults?: object[]): {
    /** A grammar ends its text with any of the vocabulary's end tokens. */
    endTokens: number[];
    /** The most tokens in a reply, with those that were resumed. */
    limit: number;
    isResumed: boolean;
    yieldsResumed: boolean;
    /** Whether the same call must give the same reply again. */
    isRepeatable: boolean;
    speculate: false | number[] | Model | Guesser;
    dropLeadingSpace: NonNullable<boolean | null | undefined>;
    /** @type {Stats} */
    stats: Stats;
    check: ((reply: import("./types.js").Completion<any>) => unknown) | undefined;
    onPass: ((pass: import("./types.js").Pass) => void) | undefined;
    onRewind: ((rewind: import("./types.js").Rewind) => void) | undefined;
    model: Model;
    samplers: Sampler[] | undefined;
    embeddings: NonNullable<import("../core/table-rows.js").QuantizedEmbeddings | import("../core/types.js").Embeddings | null | undefined> | undefined;
    prompt: number[];
    healed: Uint8Array<ArrayBufferLike>;
    resume: number[];
    tools: import("./constraints/tools.js").Tools | undefined;
    tokenLimit: number;
    vocabulary: import("../core/types.js").Vocabulary;
    thinkingTags: {
        start?: string;
        end?: string;
    };
    isGreedy: boolean;
    minTokens: number;
    stopTokens: number[];
    chain: import("../index.js").Stage[];
    grammar: (import("../request/grammar.js").Form & {
        loose?: boolean;
    }) | undefined;
    n: number;
    tries: boolean | "distinct";
    seed: bigint | undefined;
    maxTokens: number | undefined;
    stop: string[];
    logprobs: number | undefined;
    logprobsOf: "model" | "chain";
    signal: AbortSignal | undefined;
    allowed: import("../request/types.js").Allowed | undefined;
    onStep: ((...args: any[]) => any) | undefined;
};
/** @type {(model: Model) => number[] | undefined} */
export const endTokensOf: (model: Model) => number[] | undefined;
export type Job = ReturnType<typeof jobOf>;
import type { Model } from './models/types.js';
import type { CompleteOptions } from './types.js';
import type { Guesser } from './types.js';
import type { Stats } from './types.js';
import type { Sampler } from '../core/sampler.js';
