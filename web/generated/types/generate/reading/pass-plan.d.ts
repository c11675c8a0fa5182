/** @import { Model } from '../models/types.js' */
/** @import { Text } from './text.js' */
/** The most tokens in one pass. It bounds the wait for an abort, and the logits in memory. */
export const PASS_LIMIT: 256;
export class PassPlan {
    /**
     * @param {Model} model
     * @param {number} promptLength
     * @param {boolean} isRepeatable
     */
    constructor(model: Model, promptLength: number, isRepeatable: boolean);
    get isFixed(): boolean;
    /**
     * The end of the pass that begins at `start`.
     * @param {number} start
     * @param {number} next the index of the first token that needs a row
     * @param {number} maxRows
     */
    endOfPass(start: number, next: number, maxRows: number): number;
    /**
     * Whether all the rows that a text lacks may come from one pass, beside other texts.
     * @param {Text} text
     * @param {number} maxRows
     */
    allowsBatch({ next, length, count }: Text, maxRows: number): boolean;
    /**
     * How much of a cache, up to `most` tokens, was made by the fixed passes.
     * @param {readonly number[]} passEnds
     * @param {number} most
     */
    fixedLength(passEnds: readonly number[], most: number): number;
    #private;
}
import type { Text } from './text.js';
import type { Model } from '../models/types.js';
