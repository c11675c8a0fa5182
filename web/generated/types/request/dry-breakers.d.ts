/**
 * @typedef {object} Tokenizer
 * @property {number} vocabSize
 * @property {(text: string) => ArrayLike<number>} encode must add no special tokens
 * @property {(ids: number[]) => string} decode
 */
/**
 * The token sequences for DRY's `breakers`, as llama.cpp finds them: each token that contains one
 * of the strings, and each that ends with the start of one, followed by the tokens of the rest.
 * @param {readonly string[]} strings
 * @param {Tokenizer} tokenizer
 * @returns {number[][]}
 */
export function dryBreakers(strings: readonly string[], tokenizer: Tokenizer): number[][];
/**
 * @param {Tokenizer | undefined} tokenizer
 * @param {string} purpose
 */
export function checkTokenizer(tokenizer: Tokenizer | undefined, purpose: string): Tokenizer;
export type Tokenizer = {
    vocabSize: number;
    /**
     * must add no special tokens
     */
    encode: (text: string) => ArrayLike<number>;
    decode: (ids: number[]) => string;
};
