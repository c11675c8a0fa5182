/** @param {RequestKeys} keys */
export function replyOptionsFrom(keys: RequestKeys): {
    n: number;
    /** @type {boolean | 'distinct'} */
    tries: boolean | "distinct";
    seed: bigint | undefined;
    maxTokens: number | undefined;
    stop: string[];
    logprobs: number | undefined;
    /** @type {'model' | 'chain'} */
    logprobsOf: "model" | "chain";
    signal: AbortSignal | undefined;
    /** @type {import('./types.js').Allowed | undefined} */
    allowed: import("./types.js").Allowed | undefined;
    onStep: ((...args: any[]) => any) | undefined;
};
import type { RequestKeys } from './keys.js';
