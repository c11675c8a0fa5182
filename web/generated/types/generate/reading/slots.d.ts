/** A sequence, and what it has read, for the many that do not say so themselves. */
export class Slot {
    /**
     * @param {Model} model
     * @param {{ slot: Slot, tokens: number[], count: number }[]} reads
     */
    static readBatch(model: Model, reads: {
        slot: Slot;
        tokens: number[];
        count: number;
    }[]): Promise<Row[][]>;
    /** @param {Sequence} sequence */
    constructor(sequence: Sequence);
    /** @type {object | undefined} the loop that is using it */
    owner: object | undefined;
    /** @type {number[] | undefined} the array that it last read to its end */
    source: number[] | undefined;
    sequence: Sequence;
    get tokens(): readonly number[];
    get passEnds(): readonly number[];
    /** @param {object} owner */
    giveTo(owner: object): undefined;
    /**
     * How many of a text's first tokens it holds, up to `most`.
     * @param {Text} text
     * @param {number} most
     */
    holds({ tokens, unchanged }: Text, most: number): number;
    /** @param {object} owner */
    fork(owner: object): Slot;
    /** @param {number} length */
    rewind(length: number): Promise<void>;
    /**
     * @param {number[]} tokens
     * @param {number} count
     */
    read(tokens: number[], count: number): Promise<Row[]>;
    #private;
}
export class Slots {
    /** @param {Model} model */
    constructor(model: Model);
    /** @param {object} owner */
    hasAny(owner: object): boolean;
    /**
     * A slot for each text: one that holds the longest part of it, or a fork of that. The owner's
     * other slots are freed.
     * @param {object} owner
     * @param {Text[]} texts just one, for a model that cannot fork
     */
    assign(owner: object, texts: Text[]): Slot[];
    /**
     * Ends a loop's use of its slots. The first stays filled, since a chat's next turn begins alike.
     * @param {object} owner
     */
    release(owner: object): void;
    #private;
}
import type { Sequence } from '../models/types.js';
import type { Text } from './text.js';
import type { Row } from '../../core/types.js';
import type { Model } from '../models/types.js';
