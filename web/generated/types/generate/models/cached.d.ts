/**
 * @param {Forward} forward
 * @param {{ endTokens: number[], contextLength?: number }} facts
 * @returns {ReadyModel}
 */
export function cachedModel(forward: Forward, facts: {
    endTokens: number[];
    contextLength?: number;
}): ReadyModel;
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
 * As much of ONNX Runtime's tensor as is used here.
 */
export type Checkpoint = {
    length: number;
    cache: Tensors;
};
/**
 * As much of ONNX Runtime's tensor as is used here.
 */
export type Forward = (tokens: number[], past: Checkpoint | undefined, count: number) => Promise<Tensors>;
import type { ReadyModel } from '../types.js';
