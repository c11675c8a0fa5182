/**
 * A model for `generateText` and `streamText`.
 * @param {Model} model
 * @param {LanguageModelOptions} [options] Keys of a request, as defaults for every call.
 * @returns {LanguageModelV3}
 */
export function languageModel(model: Model, options?: LanguageModelOptions): LanguageModelV3;
export type LanguageModelOptions = Omit<GenerateOptions, "prompt" | "n" | "resume"> & {
    modelId?: string;
};
import type { Model } from '../generate/types.js';
import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { GenerateOptions } from '../generate/types.js';
