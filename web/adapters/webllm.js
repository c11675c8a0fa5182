// WebLLM, on the main thread and in workers.
export { createProcessor } from './webllm/processor.js';
export { attachProcessor, connectProcessor } from './webllm/worker.js';

/**
 * @typedef {import('./webllm/processor.js').BeginOptions} BeginOptions
 * @typedef {import('./webllm/processor.js').Processor} Processor
 * @typedef {import('./webllm/processor.js').TokenLogprobs} TokenLogprobs
 * @typedef {import('./webllm/worker.js').RemoteProcessor} RemoteProcessor
 */
