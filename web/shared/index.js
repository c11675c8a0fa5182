// A sampler on one thread, reading the logits that a model writes on another. The two halves are
// apart so that a bundler leaves the wasm out of the model's worker.
export { connect } from './model-side.js';
export { createSharedSampler } from './sampler-side.js';

/**
 * @typedef {import('./channel.js').Handle} Handle
 * @typedef {import('./model-side.js').Connection} Connection
 * @typedef {import('./sampler-side.js').SharedSampler} SharedSampler
 */
