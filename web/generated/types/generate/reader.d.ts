export class Reader {
    /**
     * @param {Model} model
     * @param {AbortSignal} [signal]
     */
    constructor(model: Model, signal?: AbortSignal);
    get costs(): PassCosts;
    /** Whether the rows of the last read are still good. If so, they stay so for this task. */
    keepsRows(): boolean;
    /**
     * The rows that follow each of the last `count` tokens, or undefined if aborted. `ms` is the time
     * taken, if it read those tokens alone.
     * @param {number[]} tokens the whole sequence
     * @param {number} count
     * @param {(start: number, end: number) => void} [onPass]
     * @returns {Promise<{ rows: readonly Row[], ms?: number } | undefined>}
     */
    read(tokens: number[], count: number, onPass?: (start: number, end: number) => void): Promise<{
        rows: readonly Row[];
        ms?: number;
    } | undefined>;
    close(): void;
    #private;
}
/**
 * What all the loops on one model share.
 */
export type Shared = {
    turns: Turns;
    costs: PassCosts;
    lastReader?: Reader | undefined;
    /**
     * what the model has read; unknown after a failure
     */
    held?: number[] | undefined;
};
import { PassCosts } from './pass-costs.js';
import type { Row } from '../core/types.js';
import type { Model } from './types.js';
import { Turns } from './turns.js';
