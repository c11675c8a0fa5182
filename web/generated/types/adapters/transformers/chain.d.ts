/**
 * @param {Options} config the model's generation config
 * @param {Options[]} layers of options, the last of which wins
 * @param {readonly number[]} endTokens
 * @returns {Chain}
 */
export function chainFor(config: Options, layers: Options[], endTokens: readonly number[]): Chain;
/** @import { Chain } from '../../core/types.js' */
/** @typedef {Record<string, any>} Options */
/** The keys that a model's generation config gives defaults for. */
export const MODEL_KEYS: string[];
export type Options = Record<string, any>;
import type { Chain } from '../../core/types.js';
