/** @param {Record<string, any>} options */
export function drawSettings({ seed, onStep, logprobs, tries, allowed }: Record<string, any>): {
    seed: any;
    onStep: any;
    logprobs: any;
    tries: any;
    allowed: any;
};
/**
 * The options for `createSampler`, with what a tokenizer adds to them.
 * @param {object} options
 * @param {any} tokenizer
 * @returns {SamplerOptions}
 */
export function instanceOptions(options: object, tokenizer: any): SamplerOptions;
/** @import { SamplerOptions } from '../../core/types.js' */
export const INSTANCE_KEYS: string[];
export const DRAW_KEYS: string[];
export function only(object: object, isWanted: (key: string) => boolean): Record<string, any>;
export function idsOf(name: string, ids: unknown): number[];
import type { SamplerOptions } from '../../core/types.js';
