/**
 * What a reply's decoder and its loop need to know of a chain.
 * @param {readonly Stage[]} chain
 */
export function chainFacts(chain: readonly Stage[]): {
    isGreedy: boolean;
    minTokens: number;
    /** @type {{ start?: string, end?: string }} Where unset or empty, the vocabulary's. */
    thinkingTags: {
        start?: string;
        end?: string;
    };
};
/**
 * A request's chain and the options of its replies. One error names all that cannot be honoured.
 * @param {Layers} layers
 * @param {FrontEnd} frontEnd
 */
export function resolveRequest({ call, wrapper, model }: Layers, frontEnd: FrontEnd): {
    thinkingTags: {
        start?: string;
        end?: string;
    };
    vocabulary: Vocabulary | undefined;
    isGreedy: boolean;
    minTokens: number;
    endTokens: number[];
    stopTokens: number[];
    chain: import("../index.js").Stage[];
    grammar: (import("./grammar.js").Form & {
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
    allowed: import("./types.js").Allowed | undefined;
    onStep: ((...args: any[]) => any) | undefined;
};
/**
 * Whether a key is a spelling of one that describes the chain.
 * @param {string} key
 */
export function isSettingKey(key: string): boolean;
/**
 * Each overrides the next.
 */
export type Layers = {
    call: object;
    /**
     * Defaults for every call. Of several, the last wins.
     */
    wrapper?: object | object[] | undefined;
    /**
     * Its saved config.
     */
    model?: Record<string, any> | undefined;
};
export type FrontEnd = {
    dialect: keyof typeof DIALECTS;
    vocabulary?: Vocabulary | undefined;
    /**
     * By default the vocabulary's.
     */
    endTokens?: readonly number[] | undefined;
    /**
     * Those that the front end or its runtime reads itself.
     */
    ownKeys?: readonly string[] | undefined;
};
export type Request = ReturnType<typeof resolveRequest>;
import type { Stage } from '../core/types.js';
import type { Vocabulary } from '../core/types.js';
import { DIALECTS } from './dialects.js';
