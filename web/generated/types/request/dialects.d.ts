/**
 * @typedef {object} Dialect
 * @property {string[]} order
 * @property {Record<string, number>} defaults Those that are not "off".
 * @property {{ window: number, scope?: string }} reach Of the penalties.
 * @property {boolean} [isGreedy] Unless the request asks to sample.
 * @property {boolean} [isLlama]
 * @property {boolean} [isTransformers]
 * @property {boolean} [isWebLLM]
 * @property {boolean} [scalesCutoffs] Epsilon and eta are in units of 1e-4.
 */
/** The stages that edit logits. They apply to a greedy choice too. */
export const EDITS: string[];
export function isTavern(keys: import("./keys.js").RequestKeys): boolean;
/** @satisfies {Record<string, Dialect>} */
export const DIALECTS: {
    openai: {
        order: string[];
        defaults: {};
        reach: {
            window: number;
            scope: string;
        };
    };
    transformers: {
        order: string[];
        defaults: {
            top_k: number;
        };
        reach: {
            window: number;
        };
        isGreedy: true;
        isTransformers: true;
    };
    'llama.cpp': {
        order: string[];
        defaults: {
            top_k: number;
            top_p: number;
            min_p: number;
            temperature: number;
        };
        reach: {
            window: number;
        };
        isLlama: true;
    };
    ollama: {
        order: string[];
        defaults: {
            top_k: number;
            top_p: number;
            temperature: number;
        };
        reach: {
            window: number;
        };
        isLlama: true;
    };
    'text-generation-webui': {
        order: string[];
        defaults: {};
        reach: {
            window: number;
        };
        isTransformers: true;
        scalesCutoffs: true;
    };
    webllm: {
        isWebLLM: true;
        order: string[];
        defaults: {};
        reach: {
            window: number;
            scope: string;
        };
    };
};
export type Dialect = {
    order: string[];
    /**
     * Those that are not "off".
     */
    defaults: Record<string, number>;
    /**
     * Of the penalties.
     */
    reach: {
        window: number;
        scope?: string;
    };
    /**
     * Unless the request asks to sample.
     */
    isGreedy?: boolean | undefined;
    isLlama?: boolean | undefined;
    isTransformers?: boolean | undefined;
    isWebLLM?: boolean | undefined;
    /**
     * Epsilon and eta are in units of 1e-4.
     */
    scalesCutoffs?: boolean | undefined;
};
