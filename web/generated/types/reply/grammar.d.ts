export class ReplyGrammar {
    /**
     * @param {object} options
     * @param {Grammar} options.grammar
     * @param {Vocabulary} options.vocabulary
     * @param {import('./text.js').ReplyText['opening']} options.opening
     * @param {number} [options.maxTokens] counts the thinking and the end token
     */
    constructor({ grammar, vocabulary, opening, maxTokens }: {
        grammar: Grammar;
        vocabulary: Vocabulary;
        opening: import("./text.js").ReplyText["opening"];
        maxTokens?: number | undefined;
    });
    /**
     * The mask for the next token. It is good until the next call.
     * @returns {Uint32Array}
     */
    allowed(): Uint32Array;
    /** @param {number} token */
    allows(token: number): boolean;
    /** @param {number} token one that is allowed */
    push(token: number): void;
    /** @param {number} length how many of the reply's tokens to keep */
    rewind(length: number): void;
    clone(): ReplyGrammar;
    /** The text that must come next, unless the model first thinks or leaves a blank line. */
    forcedText(): string;
    /** That of the grammar's text, once the thinking is over. */
    get matcher(): import("../grammar/matcher.js").Matcher | undefined;
    get isComplete(): boolean;
    /** Whether the token limit closed the thinking, or kept the text from going on. */
    get wasLimited(): boolean;
    #private;
}
/**
 * Where a reply stands before the grammar's text: it may begin to think, is thinking, may leave a
 * blank line after its thinking, or must begin the text.
 */
export type Phase = "first" | "thinking" | "gap" | "text";
import type { Grammar } from '../grammar/index.js';
import type { Vocabulary } from '../core/types.js';
