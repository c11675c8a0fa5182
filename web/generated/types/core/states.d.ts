export function emptySlot(): StateSlot;
export class States {
    /**
     * @param {Heap} heap
     * @param {number} maxHistory
     */
    constructor(heap: Heap, maxHistory: number);
    /** Of the C state. */
    address: number;
    /** How many tokens the C state can show to a stage. It has room for twice that. */
    capacity: number;
    /** The slot whose turn it is. */
    resident: StateSlot;
    /** Brings the resident's slot up to date, and returns it. */
    store(): StateSlot;
    /**
     * Makes a slot resident with its latest tokens, and stores nothing first.
     * @param {StateSlot} slot
     * @param {number} count
     */
    load(slot: StateSlot, count: number): void;
    /**
     * How many tokens of a state a call sees, if it reads up to this many.
     * @param {StateSlot} slot
     * @param {number} reads
     */
    visible(slot: StateSlot, reads: number): number;
    /**
     * Gives a slot its turn, for a call that reads and adds this many tokens: at most `capacity` each.
     * @param {StateSlot} slot
     * @param {number} reads
     * @param {number} adds
     */
    use(slot: StateSlot, reads: number, adds: number): void;
    /** Call it when C has cleared or replaced the resident's history. */
    historyReplaced(): void;
    /**
     * A copy of the resident state, at a cost that does not depend on its history.
     * @returns {StateSlot}
     */
    copy(): StateSlot;
    #private;
}
/**
 * A state outside wasm memory: the C struct without its tokens, and `length` tokens of a log.
 */
export type TokenLog = {
    tokens: Uint32Array;
    length: number;
    isShared: boolean;
};
/**
 * Tokens that copies of a state have in common. Each copy's history is a start of them, so only a
 * copy that has all `length` may append; any other must first make a log of its own.
 */
export type StateSlot = {
    head: Uint32Array;
    log: TokenLog;
    length: number;
};
import type { Heap } from './heap.js';
