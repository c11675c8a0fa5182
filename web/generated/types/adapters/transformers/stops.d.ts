/**
 * @param {any} output of the runtime's `generate`
 * @param {{ replies: Reply[], promptWidth: number }} run
 * @param {Prepared} request
 */
export function noteStops(output: any, { replies, promptWidth }: {
    replies: Reply[];
    promptWidth: number;
}, request: Prepared): void;
/**
 * A streamer that is given a reply's tokens only once they cannot be part of a stop.
 * @param {{ put(tokens: bigint[][]): void, end(): void }} streamer
 * @param {() => Reply[]} repliesOf
 * @param {Prepared} request
 */
export function holdingBackStops(streamer: {
    put(tokens: bigint[][]): void;
    end(): void;
}, repliesOf: () => Reply[], request: Prepared): {
    put(rows: bigint[][]): void;
    end(): void;
};
export function cuttingAtStops(tokenizer: any): any;
import type { Reply } from '../../reply/reply.js';
import type { Prepared } from '../../reply/prepare.js';
