// Transformers.js 3 and 4.
export { withSampling } from './transformers/with-sampling.js';

/**
 * @typedef {import('./transformers/types.js').CallOptions} CallOptions
 * @typedef {import('./transformers/types.js').MaskRequest} MaskRequest
 * @typedef {import('./transformers/types.js').Step} Step
 * @typedef {import('./transformers/types.js').WrapperOptions} WrapperOptions
 */

/**
 * @template Target
 * @typedef {import('./transformers/types.js').WithSampling<Target>} WithSampling
 */
