/**
 * Options to spread into `generate()` or a pipeline's call. They serve any number of calls. With a
 * `seed`, each call draws the same random numbers; without one, each draws its own.
 * @param {SamplingOptions} [options]
 * @returns {Promise<GenerateOptions>}
 */
export function samplingOptions(options?: SamplingOptions): Promise<GenerateOptions>;
import type { SamplingOptions } from './types.js';
import type { GenerateOptions } from './types.js';
