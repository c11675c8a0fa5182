/**
 * A model for `generate`, from a decoder with the inputs and outputs of the hub's ONNX exports.
 * @param {Session} session
 * @param {OnnxOptions} options
 * @returns {ReadyModel}
 */
export function onnxModel(session: Session, options: OnnxOptions): ReadyModel;
export type Input = {
    name: string;
    type?: string | undefined;
    shape?: readonly (string | number)[] | undefined;
};
export type Session = {
    inputMetadata: readonly Input[];
    run: (feeds: any) => Promise<any>;
};
export type OnnxOptions = {
    /**
     * The runtime's own.
     */
    Tensor: TensorClass;
    endTokens: Tokens;
    contextLength?: number | undefined;
};
import type { ReadyModel } from '../types.js';
import type { TensorClass } from './cached.js';
import type { Tokens } from '../../core/types.js';
