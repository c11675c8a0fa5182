/**
 * @param {any} output of the runtime's `generate`
 * @param {Reply[]} replies
 */
export function noteStops(output: any, replies: Reply[]): void;
/**
 * A streamer that is given a reply's tokens only once they cannot be part of a stop string.
 * @param {{ put(tokens: bigint[][]): void, end(): void }} streamer
 * @param {() => Reply[]} repliesOf
 * @param {Vocabulary} vocabulary
 */
export function holdingBackStops(streamer: {
    put(tokens: bigint[][]): void;
    end(): void;
}, repliesOf: () => Reply[], vocabulary: Vocabulary): {
    put(rows: bigint[][]): void;
    end(): void;
};
export function cuttingAtStops(tokenizer: any): any;
import type { Reply } from '../../reply/reply.js';
import type { Vocabulary } from '../../core/types.js';
