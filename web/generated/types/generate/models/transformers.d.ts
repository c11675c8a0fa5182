/**
 * A model for `generate`, from a text-generation pipeline or its two parts.
 * @param {{ model: any, tokenizer: any }} source
 * @returns {{ encode: ReturnType<typeof encoderOf>, vocabulary: Vocabulary } & ReadyModel}
 */
export function transformersModel(source: {
    model: any;
    tokenizer: any;
}): {
    encode: ReturnType<typeof encoderOf>;
    vocabulary: Vocabulary;
} & ReadyModel;
import { encoderOf } from './encode.js';
import type { Vocabulary } from '../../core/types.js';
import type { ReadyModel } from './types.js';
