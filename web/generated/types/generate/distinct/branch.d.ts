/** The replies that begin with some tokens and go on with none of some others. */
export class Branch {
    /**
     * @param {Run} run
     * @param {object} start
     * @param {Sampler} start.sampler
     * @param {{ tokens: number[], logprobs: Logprobs[] }} start.history its parent's
     * @param {number} start.position how much of that it shares
     * @param {Set<number>} start.excluded
     * @param {number} start.logprob
     */
    constructor(run: Run, start: {
        sampler: Sampler;
        history: {
            tokens: number[];
            logprobs: Logprobs[];
        };
        position: number;
        excluded: Set<number>;
        logprob: number;
    });
    /** Branches are taken in the order of this: the log of the time, or minus that of the chance. */
    rank: number;
    /** A greedy branch that the beam has dropped is used only to make up the number. */
    isDropped: boolean;
    /** What the first token is drawn from, while it is at hand. @type {Input | undefined} */
    input: Input | undefined;
    /** Those that have not been yielded. @type {Piece[]} */
    pieces: Piece[];
    /** All of the reply so far. */
    text: string;
    /** @type {Reply | undefined} */
    reply: Reply | undefined;
    /**
     * Most branches are never reached, so a reply is made only when it is needed.
     * @param {number} index
     */
    begin(index: number): Reply;
    /**
     * After a draw: keeps the new piece, and returns the branches of the tokens that have settled.
     * @returns {Branch[]}
     */
    collect(): Branch[];
    #private;
}
/**
 * The likeliest first.
 */
export type Chances = {
    ids: number[] | Uint32Array;
    probs: number[] | Float64Array;
};
import type { Input } from '../draft.js';
import type { Piece } from '../types.js';
import { Reply } from '../reply.js';
import type { Run } from '../loop.js';
import type { Sampler } from '../../core/sampler.js';
import type { Logprobs } from '../../core/types.js';
