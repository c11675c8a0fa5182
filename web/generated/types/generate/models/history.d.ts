export class History {
    /** @type {number[]} */
    tokens: number[];
    passes: PassEnds;
    /** The newest checkpoint. After a rewind it may be short of `tokens`. */
    get view(): View | undefined;
    get cachedLength(): number;
    fork(): History;
    /** @param {View} newest what a pass made of the last checkpoint and further tokens */
    add(newest: View): void;
    /**
     * Forgets what is cached beyond `length`, and keeps the tokens.
     * @param {number} length
     */
    cutCache(length: number): void;
    /** @param {number} length */
    rewind(length: number): void;
    #private;
}
import { PassEnds } from './pass-ends.js';
import type { View } from './cache.js';
