export class Batches {
    /**
     * @param {Graph} graph
     * @param {boolean} mayPad
     */
    constructor(graph: Graph, mayPad: boolean);
    /**
     * @param {Read[]} reads
     * @returns {Promise<Row[][]>}
     */
    run(reads: Read[]): Promise<Row[][]>;
    #private;
}
import type { Read } from './graph.js';
import type { Row } from '../../core/types.js';
import type { Graph } from './graph.js';
