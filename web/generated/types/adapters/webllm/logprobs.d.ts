/**
 * @param {import('../../core/types.js').Logprobs} logprobs
 * @param {'model' | 'chain'} source
 * @param {import('../../core/types.js').Vocabulary} vocabulary
 */
export function inOpenAIFormat(logprobs: import("../../core/types.js").Logprobs, source: "model" | "chain", vocabulary: import("../../core/types.js").Vocabulary): {
    top_logprobs: {
        token: string;
        bytes: number[];
        logprob: number;
    }[];
    token: string;
    bytes: number[];
    logprob: number;
};
