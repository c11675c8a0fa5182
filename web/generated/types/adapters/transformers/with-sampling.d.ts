/**
 * A pipeline or model that samples with logit-sieve. Each call's `temperature`, `top_p` and so on
 * become the chain, over `options` and then the model's own defaults.
 * @template Target
 * @param {Target & { then?: never }} target left as it is
 * @param {WrapperOptions} [options]
 * @returns {WithSampling<Target>}
 */
export function withSampling<Target>(target: Target & {
    then?: never;
}, options?: WrapperOptions): WithSampling<Target>;
import type { WrapperOptions } from './types.js';
import type { WithSampling } from './types.js';
