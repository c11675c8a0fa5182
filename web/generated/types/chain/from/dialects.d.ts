export const DIALECTS: {
    openai: typeof openai;
    transformers: typeof transformers;
    'llama.cpp': typeof llama;
};
export type Settings = import("./settings.js").Settings;
/** @param {Settings} settings */
declare function openai(settings: Settings): (false | 0 | Record<string, any> | {
    type: string;
    bias: Record<number, number>;
    ban: number[];
} | {
    window: number;
    scope?: string;
    type: string;
    repeat: number;
    frequency: number;
    presence: number;
})[];
/** @param {Settings} settings */
declare function transformers(settings: Settings): (false | Record<string, any> | {
    type: string;
    bias: Record<number, number>;
    ban: number[];
})[];
/**
 * @param {Settings} settings
 * @param {import('../dry-breakers.js').Tokenizer} [tokenizer]
 */
declare function llama(settings: Settings, tokenizer?: import("../dry-breakers.js").Tokenizer): any[];
export {};
