export class Guessing {
    /**
     * @param {Reader} reader
     * @param {SourceSettings & { endTokens: readonly number[] }} settings
     */
    constructor(reader: Reader, settings: SourceSettings & {
        endTokens: readonly number[];
    });
    /** Why the guesses that were asked for are not made, if so. It may be known only after a pass. */
    get whyNot(): string | undefined;
    /**
     * The guesses to read along with the last of `tokens`.
     * @param {number[]} tokens the prompt and the reply
     * @param {{ most: number, unchanged?: number, grammar?: Grammar }} options `unchanged` tokens are
     *   as in the last call
     * @returns {Promise<number[]>}
     */
    next(tokens: number[], { most, unchanged, grammar }: {
        most: number;
        unchanged?: number;
        grammar?: Grammar;
    }): Promise<number[]>;
    close(): void;
    #private;
}
export type Guess = {
    token: number;
    odds: Odds;
    evidence: number;
};
/**
 * What a grammar that holds the reply knows of the tokens to come.
 */
export type Grammar = {
    forcedTokens: (tokens: number[]) => number[];
    closingTokens: (tokens: number[], guesses: number[]) => number[];
    allowedStart: (guesses: number[]) => number[];
};
import type { Reader } from '../reading/reader.js';
import type { SourceSettings } from './guessers.js';
import { Odds } from './odds.js';
