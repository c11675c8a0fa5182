// First, so that a bundle starts with the wasm and gzip sees the JS in one piece.
export { createSampler } from './core/create.js';
export { chainFrom } from './request/chain-from.js';
export * from './generated/stage-types.js';
export { dryBreakers } from './request/dry-breakers.js';
export { SieveError } from './core/errors.js';
export { passAtK } from './core/pass-at-k.js';
export { STAGES } from './core/stages.js';
export { topPSampling } from './core/top-p-sampling.js';

/**
 * @typedef {import('./core/sampler.js').Sampler} Sampler
 * @typedef {import('./core/errors.js').ErrorCode} ErrorCode
 * @typedef {import('./core/types.js').Chain} Chain
 * @typedef {import('./core/types.js').CustomStep} CustomStep
 * @typedef {import('./core/types.js').DrawOptions} DrawOptions
 * @typedef {import('./core/types.js').Dtype} Dtype
 * @typedef {import('./core/types.js').Embeddings} Embeddings
 * @typedef {import('./core/types.js').Logprobs} Logprobs
 * @typedef {import('./core/types.js').ParamInfo} ParamInfo
 * @typedef {import('./core/types.js').Row} Row
 * @typedef {import('./core/types.js').RowOptions} RowOptions
 * @typedef {import('./core/types.js').SamplerOptions} SamplerOptions
 * @typedef {import('./core/types.js').StageInfo} StageInfo
 * @typedef {import('./core/types.js').StageReport} StageReport
 * @typedef {import('./core/types.js').StageType} StageType
 * @typedef {import('./core/types.js').Survivors} Survivors
 * @typedef {import('./core/types.js').Tokens} Tokens
 * @typedef {import('./core/types.js').Trace} Trace
 * @typedef {import('./core/types.js').TriesOptions} TriesOptions
 * @typedef {import('./core/types.js').Vocabulary} Vocabulary
 * @typedef {import('./request/dry-breakers.js').Tokenizer} Tokenizer
 */
