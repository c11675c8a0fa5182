export function aligned(size: number): number;
export class Heap {
    /** @param {Parameters<typeof instantiate>} args */
    constructor(module: WebAssembly.Module, shared: boolean, calls: Record<"readEmbedding" | "applyCustom", (user: number, argument: number) => number>);
    bytes: Uint8Array<ArrayBuffer>;
    halves: Uint16Array<ArrayBuffer>;
    words: Uint32Array<ArrayBuffer>;
    doubles: Float64Array<ArrayBuffer>;
    /** Where the memory that `allocate` has not given out begins. */
    free: number;
    wasm: Record<string, (...args: any[]) => any>;
    /**
     * For good: there is no freeing.
     * @param {number} size
     */
    allocate(size: number): number;
    /**
     * Grows the memory to hold this address. Unless the memory is shared, that detaches every view.
     * @param {number} end
     */
    reach(end: number): void;
    /** @param {number} address of a uint32_t or a pointer */
    word(address: number): number;
    /** @param {number} address */
    double(address: number): number;
    /**
     * A view, valid until the next call into the wasm.
     * @param {number} address
     * @param {number} count
     */
    wordsAt(address: number, count: number): Uint32Array<ArrayBuffer>;
    /**
     * @param {number} address
     * @param {number} count
     */
    doublesAt(address: number, count: number): Float64Array<ArrayBuffer>;
    #private;
}
