/**
 * @param {string} tensor for messages
 * @param {any} shape
 * @returns {[rows: number, dim: number]}
 */
export function checkShape(tensor: string, shape: any): [rows: number, dim: number];
/**
 * A view of the bytes, or of a copy if they are misaligned.
 * @param {Uint8Array} bytes
 * @param {number} dim
 * @param {Dtype} dtype
 * @returns {LoadedEmbeddings}
 */
export function floatTable(bytes: Uint8Array, dim: number, dtype: Dtype): LoadedEmbeddings;
/**
 * @param {Uint8Array} bytes
 * @param {Dtype} dtype
 * @returns {Float32Array}
 */
export function widen(bytes: Uint8Array, dtype: Dtype): Float32Array;
export function widthOf(dtype: Dtype): 2 | 4;
export function isCount(value: unknown): boolean;
export function isPair(value: unknown): boolean;
export type LoadedEmbeddings = {
    dim: number;
    data: Float32Array;
    dtype: "f32";
} | {
    dim: number;
    data: Uint16Array;
    dtype: "f16" | "bf16";
};
import type { Dtype } from '../core/types.js';
