/**
 * A model for `generate`, from a text-generation pipeline or its two parts.
 * @param {{ model: any, tokenizer: any }} source
 * @returns {ReadyModel & { encode: (prompt: string | readonly Message[]) => number[] }}
 */
export function transformersModel(source: {
    model: any;
    tokenizer: any;
}): ReadyModel & {
    encode: (prompt: string | readonly Message[]) => number[];
};
import type { ReadyModel } from '../types.js';
import type { Message } from '../types.js';
