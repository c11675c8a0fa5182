export class Run {
    /**
     * @param {Prepared} request
     * @param {object} batch
     * @param {bigint[][]} batch.prompts without their padding
     * @param {string[]} [batch.inputs] what else each row's reply depends on: an encoder's input
     * @param {number} batch.promptWidth with the padding
     * @param {number} batch.maxTokens
     * @param {number} batch.filler the token for rows that have ended
     */
    constructor(request: Prepared, batch: {
        prompts: bigint[][];
        inputs?: string[] | undefined;
        promptWidth: number;
        maxTokens: number;
        filler: number;
    });
    /** @type {Reply[]} Empty until the first row tells the vocabulary's size. */
    replies: Reply[];
    promptWidth: number;
    /** Gets the next step's masks ahead of it, since a logits processor cannot wait. */
    askMasks(): Promise<void>;
    /**
     * Draws each row's token, and leaves logits from which a greedy search can pick no other.
     * @param {{ dims: number[], data: Float32Array | Uint16Array }} logits [batch, vocab]
     */
    step({ dims, data }: {
        dims: number[];
        data: Float32Array | Uint16Array;
    }): void;
    /** @returns {boolean[]} for each row, whether it is over */
    ended(): boolean[];
    #private;
}
import { Reply } from '../../reply/reply.js';
import type { Prepared } from '../../reply/prepare.js';
