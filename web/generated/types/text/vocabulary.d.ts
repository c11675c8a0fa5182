/**
 * Build it once: any number of samplers can share it.
 * @param {VocabularySource} source
 * @returns {Vocabulary}
 */
export function createVocabulary(source: VocabularySource): Vocabulary;
/**
 * The bytes of every token. Token t is `data.subarray(offsets[t], offsets[t + 1])`.
 */
export type Vocabulary = {
    /**
     * one more than the highest id
     */
    size: number;
    /**
     * a view of `data`, which may hold part of a
     * character. It is empty for an id that has no token, such as one that pads a row.
     */
    bytes: (id: number | bigint) => Uint8Array;
    data: Uint8Array;
    offsets: Uint32Array;
};
/**
 * A Transformers.js tokenizer, a parsed tokenizer.json, or the text or bytes of each id.
 */
export type VocabularySource = {
    decode: Function;
} | {
    model: object;
    decoder?: object | null;
} | readonly (string | Uint8Array | null | undefined)[];
