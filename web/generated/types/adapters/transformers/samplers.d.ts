/**
 * @param {WrapperOptions} options
 * @param {unknown} tokenizer the pipeline's
 * @returns {(chain: Chain) => Promise<Sampler>} a sampler for a call
 */
export function samplersFor(options: WrapperOptions, tokenizer: unknown): (chain: Chain) => Promise<Sampler>;
import type { WrapperOptions } from './types.js';
import type { Chain } from '../../core/types.js';
import type { Sampler } from '../../core/sampler.js';
