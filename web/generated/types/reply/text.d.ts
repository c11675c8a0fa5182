export class ReplyText {
    /** @param {TextOptions} options */
    constructor(options: TextOptions);
    /** How the prompt leaves the thinking, and the tokens that are its tags. */
    get opening(): {
        isThinking: boolean;
        hasThought: boolean;
        tags: {
            start: number;
            end: number;
        } | undefined;
    };
    get isThinking(): boolean;
    /** @param {number} token */
    push(token: number): void;
    /**
     * Removes the tokens from `position` on, and returns their text.
     * @param {number} position
     */
    withdraw(position: number): string;
    /** Whether a stop string has been completed. The text then ends before it. */
    endsInStop(): boolean;
    /**
     * How many more tokens are final, given that only the first `settled` cannot be withdrawn.
     * @param {number} settled
     */
    finalTokens(settled: number): number;
    /**
     * The text of the next `count` tokens.
     * @param {number} count
     */
    take(count: number): Piece;
    /** All the text that is final, even of part of a token. For a loop that never withdraws. */
    takeFinal(): Piece;
    /** The text that is left, without a stop string or an unfinished character. */
    takeRest(): Piece;
    /** The whole characters that have not been taken. */
    get untaken(): string;
    /**
     * For a runtime that decodes the tokens itself, where the stop string is: after `count` tokens and
     * the next one's first `bytes`. `tail` is the text from there on, with its special tokens.
     */
    findStop(): {
        count: number;
        bytes: Uint8Array<ArrayBuffer>;
        tail: string;
    } | undefined;
    #private;
}
export type Piece = {
    /**
     * All of it, but for special tokens.
     */
    text: string;
    /**
     * The part between the thinking tags.
     */
    reasoning: string;
    /**
     * The part outside them, without the white space that follows them.
     */
    answer: string;
};
export type TextOptions = {
    vocabulary: import("../core/types.js").Vocabulary;
    /**
     * It may leave the thinking open.
     */
    prompt?: ArrayLike<number> | undefined;
    /**
     * The reply so far, whose text has been taken.
     */
    resume?: readonly number[] | undefined;
    stop?: readonly string[] | undefined;
    /**
     * No stop string begins within this many.
     */
    minTokens?: number | undefined;
    /**
     * By default the vocabulary's.
     */
    thinkingTags?: {
        start?: string;
        end?: string;
    } | undefined;
    /**
     * If there is one, no stop string cuts its text short.
     */
    grammar?: unknown;
    dropLeadingSpace?: boolean | undefined;
    /**
     * How many of the first bytes only spell the prompt's end again.
     */
    skipBytes?: number | undefined;
};
