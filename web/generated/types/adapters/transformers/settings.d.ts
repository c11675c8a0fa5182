/** @param {SamplingOptions} options */
export function settingsOf(options: SamplingOptions): Promise<{
    source: Sampler;
    seed: number | bigint | undefined;
    onStep: ((step: import("../transformers.js").Step) => void) | undefined;
    logprobs: number | undefined;
    pad: number;
    ends: number[];
}>;
import type { SamplingOptions } from '../transformers.js';
import { Sampler } from '../../core/sampler.js';
