export function takeOver(sampler: Sampler): boolean;
export class Reply {
    /**
     * @param {Run} run
     * @param {object} start
     * @param {number} start.index
     * @param {Sampler} start.sampler It holds the prompt and `given`, and later all that was yielded.
     * @param {readonly number[]} [start.given] The reply's first tokens.
     * @param {Logprobs[]} [start.logprobs] Theirs.
     * @param {Steering} [start.steering]
     */
    constructor(run: Run, { index, sampler, given, logprobs, steering }: {
        index: number;
        sampler: Sampler;
        given?: readonly number[] | undefined;
        logprobs?: Logprobs[] | undefined;
        steering?: Steering | undefined;
    });
    /** Set once it needs no more rows. @type {Finish | 'failed' | undefined} */
    finish: Finish | "failed" | undefined;
    /** One for each token that was drawn, with the `logprobs` option. @type {Logprobs[]} */
    logprobs: Logprobs[];
    draft: Draft;
    constraints: Constraints;
    /** The tokens that may come next, in a mask that is the caller's to keep. */
    nextMask(): Promise<import("../reply/masks.js").Mask | undefined>;
    /** @param {Input} input */
    draw(input: Input): void;
    /** Text that is in doubt is dropped, and drawn again by a call that goes on. */
    abort(): void;
    /**
     * What has become final since the last piece. After the reply's end, its last piece.
     * @returns {Piece | undefined}
     */
    nextPiece(): Piece | undefined;
    #private;
}
import type { Sampler } from '../core/sampler.js';
import type { Finish } from './types.js';
import type { Logprobs } from '../core/types.js';
import { Draft } from './draft.js';
import { Constraints } from './constraints/constraints.js';
import type { Input } from './draft.js';
import type { Piece } from './types.js';
import type { Run } from './loop.js';
import type { Steering } from './draft.js';
