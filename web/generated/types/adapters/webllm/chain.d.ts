/**
 * The stages of the keys, around those of `settings.chain`.
 * @param {Settings} settings
 * @param {Settings} config the model's
 * @param {readonly number[]} endTokens
 * @returns {Stage[]}
 */
export function chainFor(settings: Settings, config: Settings, endTokens: readonly number[]): Stage[];
import type { Settings } from './types.js';
import type { Stage } from '../../core/types.js';
