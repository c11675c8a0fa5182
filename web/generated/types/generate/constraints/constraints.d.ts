export class Constraints {
    /** @param {Run} run */
    constructor(run: Run);
    /**
     * @param {number} token
     * @returns {number} what the reply's text gets for it: for an end token or a call's JSON, an id
     *   without text
     */
    push(token: number): number;
    /** @param {number} length */
    rewind(length: number): void;
    /** The mask for the next token, if there is one. It is good until the next call. */
    allowed(): import("../../reply/masks.js").Mask | undefined;
    /** The text that must come next. */
    forcedBytes(): Uint8Array<ArrayBufferLike>;
    /**
     * The text that a grammar forces, split as the model would split it.
     * @param {number[]} tokens the prompt and the reply
     */
    forcedTokens(tokens: number[]): number[];
    /** Whether the next token belongs to a grammar's text or a call. */
    get isHeld(): boolean;
    /**
     * If a JSON value could end after `guesses`, the tokens that end it and the text that is then forced.
     * @param {number[]} tokens the prompt and the reply
     * @param {number[]} guesses
     */
    closingTokens(tokens: number[], guesses: number[]): number[];
    /**
     * The guesses before the first that is not allowed.
     * @param {number[]} guesses
     */
    allowedStart(guesses: number[]): number[];
    /**
     * A piece's text without the tags around tool calls.
     * @param {Text} piece
     * @returns {Text}
     */
    withoutTags(piece: Text): Text;
    /** What the last piece tells of a reply under a grammar or with tools. */
    outcome(): {
        toolCalls?: {
            name: string;
            arguments: any;
            id: string;
        }[] | undefined;
        wasLimited?: boolean | undefined;
    };
    #private;
}
import type { Piece as Text } from '../../reply/text.js';
import type { Run } from '../loop.js';
