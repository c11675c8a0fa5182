/**
 * Reads a safetensors header, or a whole model.safetensors.index.json.
 * @param {ByteFile} file
 * @returns {Promise<Header | { shardOf: Record<string, unknown> }>}
 */
export function readContents(file: ByteFile): Promise<Header | {
    shardOf: Record<string, unknown>;
}>;
/**
 * @param {string} place for messages
 * @param {string[]} names
 * @param {string | undefined} wanted
 */
export function chooseTensor(place: string, names: string[], wanted: string | undefined): string;
/**
 * Checks a tensor's entry, and returns its place in the file.
 * @param {string} place for messages
 * @param {Header} header
 * @param {string} name
 */
export function layoutOf(place: string, { tensors, dataStart }: Header, name: string): {
    start: any;
    size: number;
    dim: any;
    dtype: Dtype;
};
export type Header = {
    tensors: Record<string, any>;
    dataStart: number;
};
import type { ByteFile } from './files.js';
import type { Dtype } from '../core/types.js';
