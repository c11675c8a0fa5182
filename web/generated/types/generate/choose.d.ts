/**
 * Each choice's probability as the model's whole reply, given that the reply is one of them. The
 * likeliest comes first.
 * @template {string} const Choice
 * @param {Model} model
 * @param {ChooseOptions<Choice>} options
 * @returns {Promise<{ choice: Choice, probability: number }[]>}
 */
export function choose<const Choice extends string>(model: Model, options: ChooseOptions<Choice>): Promise<{
    choice: Choice;
    probability: number;
}[]>;
export type ChooseOptions<Choice extends string = string> = {
    prompt: Prompt;
    choices: readonly Choice[];
    /**
     * Further arguments of the chat template.
     */
    template?: Record<string, unknown> | null | undefined;
    /**
     * Default true.
     */
    heal?: boolean | null | undefined;
    /**
     * It rejects the call with its reason.
     */
    signal?: AbortSignal | null | undefined;
};
export type Scoring = {
    model: Model;
    vocabulary: Vocabulary;
    prompt: number[];
    signal?: AbortSignal;
};
import type { Model } from './models/types.js';
import type { Prompt } from './types.js';
import type { Vocabulary } from '../core/types.js';
