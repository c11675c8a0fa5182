export class Graph {
    /** @param {Forward} forward */
    constructor(forward: Forward);
    /** @type {Dtype | undefined} of the rows, if they are raw bits */
    dtype: Dtype | undefined;
    /** @type {Cache['size'] | undefined} known after a pass */
    cacheSize: Cache["size"] | undefined;
    /** Whether its cache is keys and values in main memory, which cost nothing to rewind. */
    rewindsFreely: boolean;
    scratch: Scratch;
    /**
     * One pass. It changes the histories' caches only if it succeeds, and never their tokens.
     * @param {Read[]} reads in a batch, each must have a cache
     * @returns {Promise<Row[][]>} for each read, `count` rows, or as many as the graph gave
     */
    run(reads: Read[]): Promise<Row[][]>;
    #private;
}
/**
 * The inputs of one pass. In a batch, padding comes before a shorter past and after fewer new
 * tokens, so that no row has a gap.
 */
export type Inputs = {
    rows: number;
    /**
     * The new tokens, row after row.
     */
    ids: number[];
    /**
     * One for each id.
     */
    positions: number[];
    /**
     * Of the past and the new tokens: 0 for padding.
     */
    mask: number[];
    past?: Tensors | undefined;
    /**
     * For how many of the last positions logits are wanted.
     */
    count: number;
};
/**
 * The inputs of one pass. In a batch, padding comes before a shorter past and after fewer new
 * tokens, so that no row has a gap.
 */
export type Forward = (inputs: Inputs) => Promise<Tensors>;
/**
 * The inputs of one pass. In a batch, padding comes before a shorter past and after fewer new
 * tokens, so that no row has a gap.
 */
export type Read = {
    history: History;
    /**
     * What follows its cache.
     */
    ids: number[];
    count: number;
};
import type { Dtype } from '../../core/types.js';
import { Cache } from './cache.js';
import { Scratch } from './cache.js';
import type { Row } from '../../core/types.js';
import type { Tensors } from './cache.js';
import type { History } from './history.js';
