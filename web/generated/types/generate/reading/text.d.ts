/** @import { Row } from '../../core/types.js' */
/**
 * @typedef {object} Request
 * @property {number[]} tokens The whole text.
 * @property {number[]} [guesses] Read after it, with a row for each.
 * @property {number} [count] How many of the last tokens get a row. Default 1.
 * @property {number} [unchanged] How many tokens are as when this same array was last read.
 */
/**
 * The length of the prefix that two lists share, up to `most`.
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 * @param {number} [most]
 * @param {number} [known] a length that they are known to share
 */
export function sharedLength(a: ArrayLike<number>, b: ArrayLike<number>, most?: number, known?: number): number;
export function byTokens(a: Text, b: Text): number;
export class Text {
    /** @param {Request} request */
    constructor({ tokens, guesses, count, unchanged }: Request);
    /** @type {Row[]} */
    rows: Row[];
    tokens: number[];
    guesses: number[];
    count: number;
    unchanged: number;
    /** The index of the first token that gets a row. */
    first: number;
    /** Guesses included. */
    length: number;
    /** The index of the first token whose row is still missing. */
    get next(): number;
    get isDone(): boolean;
    /**
     * @param {number} start
     * @param {number} end
     */
    slice(start: number, end: number): number[];
    /**
     * @param {number} start
     * @param {number} end
     */
    guessesIn(start: number, end: number): number[];
    /**
     * Whether another text wants the same rows. Texts that differ mostly do so at their ends.
     * @param {Text} other
     */
    equals(other: Text): boolean;
    /**
     * Takes the rows that another text has for the start that they share.
     * @param {Text} other one that is done
     */
    copyRowsFrom(other: Text): void;
}
export type Request = {
    /**
     * The whole text.
     */
    tokens: number[];
    /**
     * Read after it, with a row for each.
     */
    guesses?: number[] | undefined;
    /**
     * How many of the last tokens get a row. Default 1.
     */
    count?: number | undefined;
    /**
     * How many tokens are as when this same array was last read.
     */
    unchanged?: number | undefined;
};
import type { Row } from '../../core/types.js';
