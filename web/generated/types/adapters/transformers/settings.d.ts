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
/** @import { Chain, SamplerOptions } from '../../core/types.js' */
export const INSTANCE_KEYS: string[];
export const DRAW_KEYS: string[];
export function only(object: object, isWanted: (key: string) => boolean): Record<string, any>;
export function idsOf(name: string, ids: unknown): number[];
export function sparing(chain: Chain, ends: readonly number[]): Chain;
import type { SamplerOptions } from '../../core/types.js';
import type { Chain } from '../../core/types.js';
