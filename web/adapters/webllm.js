// WebLLM, on the main thread and in workers.
export { withSampling } from './webllm/with-sampling.js';
export { createProcessor } from './webllm/processor.js';
export { attachProcessor, connectProcessor } from './webllm/worker.js';

/**
 * @typedef {import('./webllm/processor.js').BeginOptions} BeginOptions
 * @typedef {import('./webllm/processor.js').Processor} Processor
 * @typedef {import('./webllm/processor.js').TokenLogprobs} TokenLogprobs
 * @typedef {import('./webllm/worker.js').RemoteProcessor} RemoteProcessor
 * @typedef {import('./webllm/types.js').RequestSettings} RequestSettings
 * @typedef {import('./webllm/types.js').SamplingOptions} SamplingOptions
 */

/**
 * @template Request
 * @typedef {import('./webllm/types.js').SamplingRequest<Request>} SamplingRequest
 */

/**
 * @template Target
 * @typedef {import('./webllm/types.js').WithSampling<Target>} WithSampling
 */
