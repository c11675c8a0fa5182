/**
 * @param {string} place for messages
 * @param {Node[]} nodes
 * @param {string | undefined} wanted
 * @returns {Lookup}
 */
export function findLookup(place: string, nodes: Node[], wanted: string | undefined): Lookup;
/**
 * The names of the tensors that make the table.
 */
export type Lookup = {
    data: string;
    scales?: string | undefined;
    zeros?: string | undefined;
    /**
     * If each block of a row has its own scale.
     */
    blocks?: {
        size: number;
        bits: number;
    } | undefined;
};
import type { Node } from './messages.js';
