export const ANSWER: number;
export const THINKING: number;
export const GAP: number;
export class TurnBytes {
    /**
     * @param {Vocabulary} vocabulary
     * @param {ArrayLike<number>} prompt
     * @param {{ start?: string, end?: string } | undefined} givenTags
     * @param {boolean} isStructured whether a grammar holds the answer. Then thinking can only open
     *   the reply, and only line breaks lie between the two.
     */
    constructor(vocabulary: Vocabulary, prompt: ArrayLike<number>, givenTags: {
        start?: string;
        end?: string;
    } | undefined, isStructured: boolean);
    opening: {
        isThinking: boolean;
        hasThought: boolean;
        tags: {
            start: number;
            end: number;
        } | undefined;
    };
    get length(): number;
    get isThinking(): boolean;
    /** The bytes of each tag, which several tokens may spell. */
    get spelledTags(): Uint8Array<ArrayBufferLike>[];
    /**
     * @param {number} token
     * @returns {number} the new length
     */
    push(token: number): number;
    slice(start: number, end: number): Uint8Array;
    /** @param {number} length */
    truncate(length: number): void;
    /**
     * @param {number} start
     * @param {ArrayLike<number>} pattern
     * @param {number} [count] of its bytes to compare
     */
    hasAt(start: number, pattern: ArrayLike<number>, count?: number): boolean;
    /** @param {Uint8Array} bytes */
    holdsEndTag(bytes: Uint8Array): boolean;
    isAll(part: number, start: number, end: number): boolean;
    /**
     * The first offset from which the bytes up to `end` could grow into `pattern`.
     * @param {Uint8Array} pattern
     * @param {number} end
     */
    possibleStart(pattern: Uint8Array, end: number): number;
    /**
     * Where the character that is unfinished at `end` begins; otherwise `end`.
     * @param {number} end
     */
    wholeUpTo(end: number): number;
    /**
     * The bytes that a text shows between two offsets.
     * @param {number} start
     * @param {number} end
     * @param {number} [part] only those of this part, without the tags
     */
    textBytes(start: number, end: number, part?: number): Uint8Array<ArrayBuffer>;
    #private;
}
import type { Vocabulary } from '../core/types.js';
