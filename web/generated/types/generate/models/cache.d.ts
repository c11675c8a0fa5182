/**
 * Arrays for joined caches, which live for one pass only. Filling a used array takes a fraction of
 * the time of getting a new one.
 */
export class Scratch {
    /**
     * @param {string} name
     * @param {any} like an array of the kind wanted
     * @param {number} length
     */
    take(name: string, like: any, length: number): any;
    /** @param {number} bytes */
    freeIfOver(bytes: number): void;
    #private;
}
export class Cache {
    /**
     * One cache with a row for each view, padded at the start to the longest. The caller releases it.
     * @param {View[]} views
     * @param {Scratch} scratch
     */
    static join(views: View[], scratch: Scratch): Promise<Cache>;
    /**
     * @param {Tensors} tensors by the graph's input names
     * @param {number} rows
     * @param {number} length positions in each row, padding included
     */
    constructor(tensors: Tensors, rows: number, length: number);
    tensors: Tensors;
    rows: number;
    length: number;
    /** Keys and values can lose their last positions. A recurrent state cannot. */
    canBeCut: boolean;
    get isInMemory(): boolean;
    /** The bytes of a row: those that each position adds, and those of a state. */
    get size(): {
        perPosition: number;
        fixed: number;
    };
    retain(): this;
    release(): void;
    #private;
}
/**
 * As much of ONNX Runtime's tensor as is used here.
 */
export type Tensor = {
    type: string;
    dims: readonly number[];
    data: any;
    location: string;
    getData: () => Promise<any>;
    dispose: () => void;
};
/**
 * As much of ONNX Runtime's tensor as is used here.
 */
export type TensorClass = new (type: any, data: any, dims: number[]) => any;
/**
 * As much of ONNX Runtime's tensor as is used here.
 */
export type Tensors = Record<string, Tensor>;
/**
 * One sequence's part of a cache.
 */
export type View = {
    cache: Cache;
    /**
     * Its index in the batch.
     */
    row: number;
    /**
     * How many positions of padding come before it.
     */
    start: number;
    length: number;
};
