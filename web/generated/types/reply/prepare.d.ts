/**
 * @param {object} options a wrapper's
 * @returns {{ samplerOptions: SamplerOptions, defaults: Record<string, any> }}
 */
export function splitOptions(options: object): {
    samplerOptions: SamplerOptions;
    defaults: Record<string, any>;
};
/**
 * A model's requests fork one sampler for each set of end tokens, since a page can hold only about
 * 125 wasm instances.
 * @param {SamplerOptions} options
 * @returns {(request: Pick<Request, 'vocabulary' | 'chain'> & { seed?: bigint }) => Promise<Sampler>}
 */
export function samplerMaker(options: SamplerOptions): (request: Pick<Request, "vocabulary" | "chain"> & {
    seed?: bigint;
}) => Promise<Sampler>;
/**
 * @param {SamplerOptions} options
 * @param {string} [advice] for a request that needs a vocabulary, where there is none
 * @returns {(request: Request) => Promise<Prepared>}
 */
export function preparer(options: SamplerOptions, advice?: string): (request: Request) => Promise<Prepared>;
/** @import { Sampler } from '../core/sampler.js' */
/** @import { SamplerOptions, Vocabulary } from '../core/types.js' */
/** @import { Request } from '../request/index.js' */
/**
 * @typedef {Omit<Request, 'grammar'> & {
 *   sampler: Sampler,
 *   grammar?: import('../grammar/index.js').Grammar,
 * }} Prepared
 */
/** The options of a wrapper that are its wasm instance's, and no request's. */
export const SAMPLER_KEYS: string[];
export function samplersOfReplies(sampler: Sampler, { n, tries }: Pick<Request, "n" | "tries">): Sampler[];
export type Prepared = Omit<Request, "grammar"> & {
    sampler: Sampler;
    grammar?: import("../grammar/index.js").Grammar;
};
import type { SamplerOptions } from '../core/types.js';
import type { Request } from '../request/index.js';
import type { Sampler } from '../core/sampler.js';
