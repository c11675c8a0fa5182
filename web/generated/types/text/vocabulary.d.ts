/**
 * Build it once: any number of samplers can share it.
 * @param {VocabularySource} source
 * @param {{ endTokens?: Ids, controlTokens?: Ids }} [options] Beyond those that the source names.
 * @returns {Vocabulary}
 */
export function createVocabulary(source: VocabularySource, options?: {
    endTokens?: Ids;
    controlTokens?: Ids;
}): Vocabulary;
export type Vocabulary = import("../core/types.js").Vocabulary;
export type Ids = import("../core/types.js").Tokens;
/**
 * A Transformers.js tokenizer, a parsed tokenizer.json, or the text or bytes of each id.
 */
export type VocabularySource = {
    decode: Function;
} | {
    model: object;
    decoder?: object | null;
} | readonly (string | Uint8Array | null | undefined)[];
