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
    /**
     * Default: the vocabulary's.
     */
    endTokens?: Tokens | undefined;
    contextLength?: number | undefined;
    /**
     * LongRoPE's `original_max_position_embeddings`.
     */
    shortContextLength?: number | undefined;
    vocabulary?: Vocabulary | undefined;
    defaults?: Model["defaults"];
    encode?: Model["encode"];
    chatTemplate?: string | undefined;
};
import type { ReadyModel } from './types.js';
import type { TensorClass } from './cache.js';
import type { Tokens } from '../../core/types.js';
import type { Vocabulary } from '../../core/types.js';
import type { Model } from './types.js';
