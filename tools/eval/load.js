import { statSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel, modelEmbeddings } from '../model/index.js';

/**
 * The model as a job takes it.
 * @param {{ model: string, dtype: import('../model/ensure.js').Dtype, threads?: number }} options
 */
export async function loadModelFor(options) {
  const model = await loadModel(options);
  const { folder, graph } = model;
  const stamp = (/** @type {string} */ file) => {
    const stats = statSync(join(folder, file), { throwIfNoEntry: false });
    return [stats?.size, stats?.mtimeMs].join();
  };
  return Object.assign(model, {
    /** Changes when the ONNX file does. */
    version: [folder, options.dtype, stamp(graph)].join(),
    /** Changes when any other file that it reads does. */
    otherFiles: [`${graph}_data`, 'model.safetensors', 'tokenizer.json'].map(stamp).join(),
    loadEmbeddings: () => modelEmbeddings(folder),
  });
}
