/**
 * Build it once: any number of samplers can share it.
 * @param {VocabularySource} source
 * @returns {Vocabulary}
 */
export function createVocabulary(source: VocabularySource): Vocabulary;
export type Vocabulary = import("../core/types.js").Vocabulary;
/**
 * A Transformers.js tokenizer, a parsed tokenizer.json, or the text or bytes of each id.
 */
export type VocabularySource = {
    decode: Function;
} | {
    model: object;
    decoder?: object | null;
} | readonly (string | Uint8Array | null | undefined)[];
