export class Passes {
    /**
     * @param {Model} model
     * @param {Settings} settings
     * @param {Stats} stats
     */
    constructor(model: Model, settings: Settings, stats: Stats);
    /**
     * The row that follows `tokens`, and the guess at its token; undefined if aborted.
     * @param {number[]} tokens
     * @returns {Promise<{ row: Row, guess: number | undefined } | undefined>}
     */
    next(tokens: number[]): Promise<{
        row: Row;
        guess: number | undefined;
    } | undefined>;
    /**
     * Compares the draw from the last row with its guess.
     * @param {number[]} tokens
     */
    observe(tokens: number[]): void;
    close(): void;
    #private;
}
export type Plan = {
    /**
     * those to read
     */
    guesses: number[];
    /**
     * the same, and perhaps one more: comparing it costs no position
     */
    forecast: number[];
    evidence: number;
};
export type Round = Plan & {
    rows: readonly Row[];
    start: number;
    used: number;
};
import type { Row } from '../core/types.js';
import type { Model } from './types.js';
import type { Settings } from './settings.js';
import type { Stats } from './types.js';
