// Loads Top-W's table from a model's files, reading only the tensors that it needs.
export { cachedEmbeddings } from '../embeddings/cached.js';
export { loadMlcEmbeddings } from '../embeddings/mlc.js';
export { loadOnnxEmbeddings } from '../embeddings/onnx.js';
export { loadEmbeddings } from '../embeddings/safetensors.js';

/**
 * @typedef {import('../embeddings/cached.js').CachedOptions} CachedOptions
 * @typedef {import('../embeddings/loading.js').LoadOptions} LoadOptions
 * @typedef {import('../embeddings/loading.js').Source} Source
 * @typedef {import('../embeddings/tensors.js').LoadedEmbeddings} LoadedEmbeddings
 * @typedef {import('../core/table-rows.js').QuantizedEmbeddings} QuantizedEmbeddings
 */
