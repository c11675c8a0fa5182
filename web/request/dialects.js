// How other tools default and order their settings. A stage goes by the key that switches it on.

/**
 * @typedef {object} Dialect
 * @property {string[]} order
 * @property {Record<string, number>} defaults Those that are not "off".
 * @property {{ window: number, scope?: string }} reach Of the penalties.
 * @property {boolean} [isGreedy] Unless the request asks to sample.
 * @property {boolean} [isLlama]
 * @property {boolean} [isTransformers]
 * @property {boolean} [isWebLLM]
 * @property {boolean} [scalesCutoffs] Epsilon and eta are in units of 1e-4.
 */

/** The stages that edit logits. They apply to a greedy choice too. */
export const EDITS = ['repeat_penalty', 'no_repeat_ngram_size', 'dry_multiplier'];

/**
 * SillyTavern's presets are known by their spellings. Its requests to llama.cpp add that tool's own.
 * @param {import('./keys.js').RequestKeys} keys
 */
export const isTavern = (keys) =>
  (keys.hasSpelling('rep_pen') || keys.hasSpelling('rep_pen_range')) &&
  !keys.hasSpelling('repeat_last_n');

/** @param {string} keys */
const orderOf = (keys) => [...EDITS, ...keys.split(' ')];

const openai = {
  order: orderOf(
    'temperature top_n_sigma top_h min_p top_k top_p top_a typical_p epsilon_cutoff eta_cutoff xtc_probability',
  ),
  defaults: {},
  reach: { window: -1, scope: 'reply' },
};

/** @satisfies {Record<string, Dialect>} */
export const DIALECTS = {
  openai,
  transformers: {
    order: orderOf(
      'temperature top_n_sigma top_h top_k top_p min_p top_a typical_p epsilon_cutoff eta_cutoff xtc_probability',
    ),
    defaults: { top_k: 50 },
    reach: { window: -1 },
    isGreedy: true,
    isTransformers: true,
  },
  'llama.cpp': {
    order: orderOf(
      'top_n_sigma top_h top_k typical_p top_p min_p top_a epsilon_cutoff eta_cutoff xtc_probability temperature',
    ),
    defaults: { top_k: 40, top_p: 0.95, min_p: 0.05, temperature: 0.8 },
    reach: { window: 64 },
    isLlama: true,
  },
  ollama: {
    order: orderOf(
      'top_n_sigma top_h top_k temperature typical_p top_p min_p top_a epsilon_cutoff eta_cutoff xtc_probability',
    ),
    defaults: { top_k: 40, top_p: 0.9, temperature: 0.8 },
    reach: { window: 64 },
    isLlama: true,
  },
  'text-generation-webui': {
    order: orderOf(
      'top_n_sigma temperature top_h top_k top_p typical_p epsilon_cutoff eta_cutoff top_a min_p xtc_probability',
    ),
    defaults: {},
    reach: { window: 1024 },
    isTransformers: true,
    scalesCutoffs: true,
  },
  webllm: { ...openai, isWebLLM: true },
};
