export class States {
    /**
     * @param {Heap} heap
     * @param {number} maxHistory
     */
    constructor(heap: Heap, maxHistory: number);
    address: number;
    /** @param {bigint} seed */
    first(seed: bigint): StateSlot;
    /**
     * Makes a state resident, ready for a call that reads and adds this many of its latest tokens.
     * @param {StateSlot} slot
     * @param {number} reads
     * @param {number} [adds]
     */
    use(slot: StateSlot, reads: number, adds?: number): void;
    /** Call it when C has cleared or replaced the resident's history. */
    historyReplaced(): void;
    /**
     * Copies of the resident state. If there are several, they share one copy of its tokens.
     * @param {number} count
     * @returns {StateSlot[]}
     */
    copies(count: number): StateSlot[];
    #private;
}
/**
 * A state while it waits: all before its tokens, and those. Tries share their parent's tokens until
 * they add one.
 */
export type StateSlot = {
    head: Uint32Array;
    tokens: Uint32Array;
    ownsTokens: boolean;
};
import type { Heap } from './heap.js';
