/** @param {SamplingOptions} [options] */
export function splitOptions(options?: SamplingOptions): {
    defaults: import("./types.js").Settings;
    samplerOptions: SamplerOptions;
};
import type { SamplingOptions } from './types.js';
import type { SamplerOptions } from '../../core/types.js';
