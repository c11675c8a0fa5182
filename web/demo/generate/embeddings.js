// The model's own embeddings, downloaded when a chain first needs them.
import { loadEmbeddings } from 'logit-sieve/embeddings';
import { WEIGHTS_URL } from '../data/model.js';

/** @type {import('logit-sieve').Embeddings | undefined} */
let embeddings;

export const loadedEmbeddings = () => embeddings;

/**
 * @param {(report: import('./messages.js').Report) => void} onReport
 * @param {AbortSignal} signal
 */
export async function fetchEmbeddings(onReport, signal) {
  if (embeddings) return embeddings;
  /** @param {{ loaded: number, total: number }} progress */
  const onProgress = ({ loaded, total }) =>
    onReport({ type: 'download', what: 'Top-W’s embeddings', loaded, total });
  onProgress({ loaded: 0, total: 0 });
  embeddings = await loadEmbeddings(WEIGHTS_URL, { signal, onProgress });
  onReport({ type: 'downloaded' });
  return embeddings;
}
