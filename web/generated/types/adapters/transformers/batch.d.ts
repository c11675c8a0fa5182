/**
 * @param {string} feature which must tell one prompt from another
 * @param {any} model
 * @param {Options} call
 */
export function checkTextOnly(feature: string, model: any, call: Options): void;
/**
 * @param {Options} call
 * @param {number} copies
 * @returns {Options} the call, with each prompt that many times
 */
export function repeatPrompts(call: Options, copies: number): Options;
/**
 * @param {any} model
 * @param {Options} call
 * @param {bigint[][]} rows that the decoder starts from
 * @returns {{ prompts: bigint[][], inputs?: string[] }}
 */
export function promptsIn(model: any, call: Options, rows: bigint[][]): {
    prompts: bigint[][];
    inputs?: string[];
};
export type Options = Record<string, any>;
