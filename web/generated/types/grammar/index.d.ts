/**
 * @param {GrammarOptions} options
 * @returns {Promise<Grammar>}
 */
export function createGrammar(options: GrammarOptions): Promise<Grammar>;
export type Grammar = import("./grammar.js").Grammar;
export type Matcher = import("./matcher.js").Matcher;
/**
 * One of `schema`, `regex` and `choices` is given.
 */
export type GrammarOptions = {
    /**
     * with its end tokens
     */
    vocabulary: import("../core/types.js").Vocabulary;
    /**
     * a JSON Schema, or an object that gives one, as Zod's do
     */
    schema?: boolean | object | null | undefined;
    /**
     * which the whole reply must match
     */
    regex?: string | RegExp | null | undefined;
    /**
     * of which the reply is one
     */
    choices?: readonly string[] | null | undefined;
    /**
     * allows every key that the schema does, and short runs of white space
     */
    loose?: boolean | null | undefined;
    /**
     * fixed text that the reply begins with
     */
    prefix?: string | undefined;
    /**
     * fixed text that it ends with
     */
    suffix?: string | undefined;
    /**
     * `logit-sieve/grammar.wasm`, for hosts that will not compile bytes
     */
    module?: WebAssembly.Module | undefined;
};
