/**
 * The user's mask for a reply's next token. It is a copy, since one buffer may serve every reply.
 * After an abort there is none.
 * @param {Pick<Prepared, 'allowed' | 'signal'>} request
 * @param {readonly number[]} tokens
 * @param {number} index
 */
export function askMask({ allowed, signal }: Pick<Prepared, "allowed" | "signal">, tokens: readonly number[], index: number): Promise<Uint32Array<ArrayBuffer> | undefined>;
/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, Row } from '../core/types.js' */
/** @import { Prepared } from './prepare.js' */
/**
 * @typedef {object} Step
 * @property {number} index Which reply of the call.
 * @property {number} position How many of its tokens came before.
 * @property {number} token
 * @property {string | null} text What this token makes final; null with no tokenizer.
 * @property {Float32Array} logits A copy of the row that the token was drawn from.
 * @property {Logprobs | null} logprobs With the `logprobs` key.
 * @property {boolean} wasLimited Whether the token limit has shaped a grammar's text so far.
 */
/** @type {(error: any) => boolean} */
export const isDeadEnd: (error: any) => boolean;
/** @type {(row: any) => Row} */
export const zerosLike: (row: any) => Row;
export class Reply {
    /**
     * @param {Prepared} request
     * @param {object} reply
     * @param {Sampler} reply.sampler which has accepted the prompt
     * @param {readonly number[]} reply.prompt
     * @param {number} reply.index
     * @param {number} reply.maxTokens
     * @param {boolean} [reply.dropLeadingSpace] as the runtime's decoder does
     */
    constructor(request: Prepared, { sampler, prompt, index, maxTokens, dropLeadingSpace }: {
        sampler: Sampler;
        prompt: readonly number[];
        index: number;
        maxTokens: number;
        dropLeadingSpace?: boolean | undefined;
    });
    /** @type {number[]} */
    tokens: number[];
    /** It has drawn an end token, or completed a stop string. */
    isEnded: boolean;
    sampler: Sampler;
    text: ReplyText | undefined;
    get wasLimited(): boolean;
    /**
     * Draws the next token, which `add` must then be given.
     * @param {Row} row
     * @param {{ mask?: Uint32Array, dtype?: 'f16' }} options `mask` is what `askMask` gave
     */
    draw(row: Row, { mask, dtype }: {
        mask?: Uint32Array;
        dtype?: "f16";
    }): number;
    /**
     * @param {number} token
     * @param {Logprobs | null} [logprobs]
     */
    add(token: number, logprobs?: Logprobs | null): void;
    #private;
}
export type Step = {
    /**
     * Which reply of the call.
     */
    index: number;
    /**
     * How many of its tokens came before.
     */
    position: number;
    token: number;
    /**
     * What this token makes final; null with no tokenizer.
     */
    text: string | null;
    /**
     * A copy of the row that the token was drawn from.
     */
    logits: Float32Array;
    /**
     * With the `logprobs` key.
     */
    logprobs: Logprobs | null;
    /**
     * Whether the token limit has shaped a grammar's text so far.
     */
    wasLimited: boolean;
};
import type { Prepared } from './prepare.js';
import type { Row } from '../core/types.js';
import type { Sampler } from '../core/sampler.js';
import { ReplyText } from './text.js';
import type { Logprobs } from '../core/types.js';
