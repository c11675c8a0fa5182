import { statSync } from 'node:fs';
import { join } from 'node:path';
import { createVocabulary } from 'logit-sieve/text';
import { ONNX_FILES } from '../model/ensure.js';
import { loadModel, modelEmbeddings, usesEmbeddings } from '../model/index.js';
import { usesText } from './chains.js';

/**
 * The model as a job takes it.
 * @param {{ model: string, dtype: import('../model/ensure.js').Dtype, threads?: number }} options
 * @param {import('./chains.js').Candidate[]} candidates
 */
export async function loadModelFor(options, candidates) {
  const model = await loadModel(options);
  const stamp = (/** @type {string} */ file) => {
    const stats = statSync(join(model.folder, file), { throwIfNoEntry: false });
    return [stats?.size, stats?.mtimeMs].join();
  };
  const graph = ONNX_FILES[options.dtype];
  const chains = candidates.map(({ chain }) => chain);
  return {
    ...model,
    version: [model.folder, options.dtype, stamp(graph)].join(),
    otherFiles: [`${graph}_data`, 'model.safetensors', 'tokenizer.json'].map(stamp).join(),
    vocabulary: chains.some(usesText) ? createVocabulary(model.tokenizer) : undefined,
    embeddings: chains.some(usesEmbeddings) ? await modelEmbeddings(model.folder) : undefined,
  };
}
