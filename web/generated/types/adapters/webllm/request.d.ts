/**
 * A copy of the arrays and plain objects in a request, with Zod's schemas as JSON Schema.
 * @param {any} value
 * @returns {any}
 */
export function copyOf(value: any): any;
/**
 * @param {any} call
 * @param {object[]} wrapper the defaults of each wrapper, the last of which wins
 * @param {{ config: object, vocabulary: Vocabulary }} [model] until it has loaded, a request can
 *   only be checked, for which any end token will do
 */
export function requestOf(call: any, wrapper: object[], model?: {
    config: object;
    vocabulary: Vocabulary;
}): {
    thinkingTags: {
        start?: string;
        end?: string;
    };
    vocabulary: Vocabulary | undefined;
    isGreedy: boolean;
    minTokens: number;
    endTokens: number[];
    stopTokens: number[];
    chain: import("../../index.js").Stage[];
    grammar: (import("../../request/grammar.js").Form & {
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
    allowed: import("../../request/types.js").Allowed | undefined;
    onStep: ((...args: any[]) => any) | undefined;
};
/**
 * Refuses bad defaults at once, and not in every request.
 * @param {Record<string, unknown>} defaults
 */
export function checkOptions(defaults: Record<string, unknown>): void;
export function hasOwnGrammar(request: any): boolean;
import type { Vocabulary } from '../../core/types.js';
