/**
 * Reads two tokens in one pass and in two, and compares the rows. Whichever of them sets the scale
 * of a quantised pass, the other's row shows it.
 * @param {Graph} graph
 */
export function probePasses(graph: Graph): Promise<{
    mixesPositions: boolean;
    givesLastRowOnly: boolean;
    mixesByRounding?: undefined;
} | {
    mixesPositions: true;
    givesLastRowOnly: false;
    mixesByRounding: boolean;
}>;
export function probePadding(graph: Graph): Promise<boolean>;
import type { Graph } from './graph.js';
