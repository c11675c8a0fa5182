// How other tools default and order their settings. A stage goes by the key that switches it on.

/**
 * @typedef {object} Dialect
 * @property {string[]} order
 * @property {Record<string, number>} defaults Those that are not "off".
 * @property {{ window: number, scope?: string }} reach Of the penalties.
 * @property {boolean} [isLlama]
 * @property {boolean} [isTransformers]
 */

/** The stages that edit logits. They apply to a greedy choice too. */
export const EDITS = ['repeat_penalty', 'no_repeat_ngram_size', 'dry_multiplier'];

/** @param {string} keys */
const orderOf = (keys) => [...EDITS, ...keys.split(' ')];

/** @type {Record<string, Dialect>} */
export const DIALECTS = {
  openai: {
    order: orderOf(
      'temperature top_n_sigma top_h min_p top_k top_p top_a typical_p epsilon_cutoff eta_cutoff xtc_probability',
    ),
    defaults: {},
    reach: { window: -1, scope: 'reply' },
  },
  transformers: {
    order: orderOf(
      'temperature top_n_sigma top_h top_k top_p min_p top_a typical_p epsilon_cutoff eta_cutoff xtc_probability',
    ),
    defaults: { top_k: 50 },
    reach: { window: -1 },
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
};
