// Loads Top-W's table from a model's files, reading only the tensors that it needs.
export { cachedEmbeddings } from './cached.js';
export { loadMlcEmbeddings } from './mlc.js';
export { loadOnnxEmbeddings } from './onnx.js';
export { loadEmbeddings } from './safetensors.js';

/**
 * @typedef {import('./cached.js').CachedOptions} CachedOptions
 * @typedef {import('./loading.js').LoadOptions} LoadOptions
 * @typedef {import('./loading.js').Source} Source
 * @typedef {import('./tensors.js').LoadedEmbeddings} LoadedEmbeddings
 * @typedef {import('../core/table-rows.js').QuantizedEmbeddings} QuantizedEmbeddings
 */
