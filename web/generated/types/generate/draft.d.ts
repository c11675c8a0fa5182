export class Draft {
    /**
     * @param {Job} job
     * @param {Parts} parts
     */
    constructor(job: Job, parts: Parts);
    /** The prompt, then the reply. */
    tokens: number[];
    /** How many tokens of the reply can no longer be withdrawn. It never falls. */
    settled: number;
    /** How many of `tokens` no rewind has touched since this was last set. */
    unchanged: number;
    /** The latest positions. The reply drops those that it has yielded. @type {Position[]} */
    positions: Position[];
    /** Holds all of `tokens`. */
    sampler: Sampler;
    hasBans: boolean;
    /** Of the reply. */
    get length(): number;
    /**
     * The kept positions from `position` on.
     * @param {number} position
     */
    from(position: number): Position[];
    /**
     * Adds a token, or replaces the last few with one.
     * @param {Input} input
     * @returns {boolean} false at a dead end that `steering` permits
     */
    draw(input: Input): boolean;
    /**
     * Ends the draft after `length` tokens, if it has more.
     * @param {number} length
     */
    cut(length: number): void;
    #private;
}
/**
 * One position of the reply, with all that drawing it again would need.
 */
export type Input = {
    row: Row;
    allowed: Mask | undefined;
    guess?: number;
};
/**
 * What a token is drawn from.
 */
export type Position = {
    position: number;
    input: Input;
    /**
     * the text that must follow
     */
    forcedBytes: Uint8Array;
    /**
     * the sampler as it was when the reply got here
     */
    onArrival: Sampler;
    /**
     * the same, but each rewind gives it a new random stream
     */
    beforeDraw: Sampler;
    /**
     * tokens that began a banned phrase here
     */
    forbidden: number[];
    /**
     * to here, and to the positions that those withdrew
     */
    rewinds: number;
    /**
     * in place of going back
     */
    masksPhrases: boolean;
    /**
     * its token lies within `forcedBytes`
     */
    isForced: boolean;
    /**
     * Lets a search choose the draws. With `mayFail`, a phrase that no rewind can undo is a dead end.
     */
    logprobs: Logprobs | null;
};
/**
 * What a token is drawn from.
 */
export type Steering = {
    /**
     *  undefined at a dead end
     */
    uniformFor: (at: Position, sampler: Sampler, row: Row, options: RowOptions) => number | undefined;
    mayFail: boolean;
};
/**
 * What a token is drawn from.
 */
export type Parts = {
    index: number;
    /**
     * for the draft alone; it holds the prompt and `given`
     */
    sampler: Sampler;
    /**
     * the reply's first tokens, which are final
     */
    given: readonly number[];
    text: ReplyText;
    constraints: Constraints;
    steering?: Steering | undefined;
};
import type { Sampler } from '../core/sampler.js';
import type { Job } from './job.js';
import type { Row } from '../core/types.js';
import type { Mask } from './types.js';
import type { Logprobs } from '../core/types.js';
import type { RowOptions } from '../core/types.js';
import type { ReplyText } from '../reply/text.js';
import type { Constraints } from './constraints/constraints.js';
