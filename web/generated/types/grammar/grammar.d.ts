/**
 * @param {Vocabulary} vocabulary
 * @param {import('./terms.js').Term} term
 * @param {WebAssembly.Module} [module]
 */
export function termGrammar(vocabulary: Vocabulary, term: import("./terms.js").Term, module?: WebAssembly.Module): Promise<Grammar>;
/** The texts that a reply may be. Any number of replies can share it. */
export class Grammar {
    /**
     * Use `createGrammar`.
     * @param {Engine} engine
     * @param {Vocabulary} vocabulary
     * @param {Uint32Array} program
     */
    constructor(engine: Engine, vocabulary: Vocabulary, program: Uint32Array);
    /** The least `maxTokens` that `matcher` takes: the tokens of the shortest text, and an end token. */
    get minTokens(): number;
    /** The grammar as `sieve_grammar_init` takes it, in C. It is the same for every vocabulary. */
    get program(): Uint32Array<ArrayBuffer>;
    /**
     * @param {{ maxTokens?: number | null }} [options] `maxTokens` counts the end token. The text is
     *   always complete in time.
     */
    matcher(options?: {
        maxTokens?: number | null;
    }): Matcher;
    #private;
}
import type { Vocabulary } from '../core/types.js';
import { Matcher } from './matcher.js';
import type { Engine } from './engine.js';
