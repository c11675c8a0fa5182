/**
 * Reads a model's nodes, which come before its tensors in the file.
 * @param {ByteFile} file
 * @returns {Promise<{ nodes: Node[], tensors: AsyncGenerator<Tensor> }>}
 */
export function readGraph(file: ByteFile): Promise<{
    nodes: Node[];
    tensors: AsyncGenerator<Tensor>;
}>;
export type Node = {
    op: string;
    inputs: string[];
    outputs: string[];
    /**
     * those that are integers
     */
    attributes: Map<string, number>;
};
/**
 * Its values are in `raw`, `integers` or `external`.
 */
export type Tensor = {
    name: string;
    type: number;
    dims: number[];
    raw?: Span | undefined;
    integers: number[];
    external: Map<string, string>;
};
import type { ByteFile } from '../files.js';
import type { Span } from './protobuf.js';
