/**
 * A value is (integer − zero) × scale. Each group of a row has its own scale and zero, or the
 * whole table has one.
 * @typedef {object} QuantizedEmbeddings
 * @property {number} dim
 * @property {Uint8Array} data The integers, row-major, packed from the low bits of each byte up.
 * @property {'int8' | 'uint8' | 'int4' | 'uint4' | 'uint2'} dtype
 * @property {number} groupSize A row's last group may be shorter.
 * @property {Float32Array} scales
 * @property {Uint8Array | Int8Array} zeros
 */
/**
 * @typedef {object} Rows
 * @property {object} data what they are read from
 * @property {import('./types.js').Dtype} dtype of what `read` gives
 * @property {number} dim
 * @property {number} count
 * @property {(token: number) => Uint16Array | undefined} read A row's floats as 16-bit words, until
 *   the next call, or nothing if the table has been detached.
 */
/** How many more rows than logits a table may have, as padding. */
export const SPARE_ROWS: 1024;
export function rowsOf(embeddings: any): Rows;
/**
 * A value is (integer − zero) × scale. Each group of a row has its own scale and zero, or the
 * whole table has one.
 */
export type QuantizedEmbeddings = {
    dim: number;
    /**
     * The integers, row-major, packed from the low bits of each byte up.
     */
    data: Uint8Array;
    dtype: "int8" | "uint8" | "int4" | "uint4" | "uint2";
    /**
     * A row's last group may be shorter.
     */
    groupSize: number;
    scales: Float32Array;
    zeros: Uint8Array | Int8Array;
};
export type Rows = {
    /**
     * what they are read from
     */
    data: object;
    /**
     * of what `read` gives
     */
    dtype: import("./types.js").Dtype;
    dim: number;
    count: number;
    /**
     * A row's floats as 16-bit words, until
     * the next call, or nothing if the table has been detached.
     */
    read: (token: number) => Uint16Array | undefined;
};
