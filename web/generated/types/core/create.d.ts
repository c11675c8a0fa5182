/**
 * @param {WebAssembly.Module} module
 * @param {SamplerOptions} options
 * @param {boolean} [shared] whether the module imports a shared memory
 */
export function buildSampler(module: WebAssembly.Module, options: SamplerOptions, shared?: boolean): Sampler;
/**
 * Creates a sampler. Everything after this is synchronous.
 * @param {SamplerOptions} [options]
 * @returns {Promise<Sampler>}
 */
export function createSampler(options?: SamplerOptions): Promise<Sampler>;
import type { SamplerOptions } from './types.js';
import { Sampler } from './sampler.js';
