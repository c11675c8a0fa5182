/**
 * Makes logit-sieve draw the tokens of a WebLLM engine, as each request's settings say, and returns
 * the same object. With a worker, call it on both the page's engine and the worker's handler.
 * @template {Wrappable} Target
 * @param {Target} target any kind of engine, loaded or not, or a worker's handler
 * @param {SamplingOptions | OptionsByModel} [options] defaults for every request
 * @returns {WithSampling<Target>}
 */
export function withSampling<Target extends Wrappable>(target: Target, options?: SamplingOptions | OptionsByModel): WithSampling<Target>;
import type { Wrappable } from './types.js';
import type { SamplingOptions } from './types.js';
import type { OptionsByModel } from './types.js';
import type { WithSampling } from './types.js';
