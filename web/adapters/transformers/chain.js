// The chain for a wrapped call: its own options, over the wrapper's, over the model's defaults.
import { chainFrom } from '../../request/chain-from.js';
import { EDIT, KEY_OF, around, sparing } from '../../request/from/around.js';
import { nameOf } from '../../request/spellings.js';
import { normalizeChain } from '../../core/validate.js';
import { SieveError } from '../../core/errors.js';
import { only } from './settings.js';

/** @import { Chain } from '../../core/types.js' */
/** @typedef {Record<string, any>} Options */

/** The keys that a model's generation config gives defaults for. */
export const MODEL_KEYS = `do_sample temperature top_k top_p min_p top_h typical_p epsilon_cutoff
  eta_cutoff repetition_penalty no_repeat_ngram_size`.split(/\s+/);

/** The runtime applies these itself, before the hook, and the last is a speech pipeline's. */
const RUNTIME_KEY =
  /^(logits_processor|bad_words_ids|begin_suppress_tokens|forced_[be]os_token_id|min_(length|new_tokens)|guidance_scale|force_full_sequences)$/;

/**
 * Under one spelling, a key replaces its default. A layer that has both spellings keeps them, for
 * `chainFrom` to compare.
 * @param {Options} layer
 * @returns {Options}
 */
function respelt(layer) {
  /** @type {Options} */
  const result = {};
  for (const [spelling, value] of Object.entries(layer)) {
    const key = MODEL_KEYS.find((known) => nameOf(known) === nameOf(spelling)) ?? spelling;
    result[key in layer || key in result ? spelling : key] = value;
  }
  return result;
}

/**
 * One set of keys. A later layer's key replaces an earlier one's, and so does a stage of its chain.
 * @param {Options[]} layers
 */
function merge(layers) {
  /** @type {Options} */
  const merged = {};
  for (const given of layers) {
    const layer = respelt(only(given, (key) => !RUNTIME_KEY.test(key)));
    for (const { type } of normalizeChain(layer.chain ?? [])) {
      const key = KEY_OF.get(type) ?? '';
      delete merged[key];
      if (layer[key] === undefined || layer[key] === null) continue;
      throw new SieveError(
        'INVALID_OPTION',
        `${key} is set twice: by its key, and by a ${type} stage`,
      );
    }
    Object.assign(merged, layer);
  }
  return merged;
}

/**
 * @param {Options} config the model's generation config
 * @param {Options[]} layers of options, the last of which wins
 * @param {readonly number[]} endTokens
 * @returns {Chain}
 */
export function chainFor(config, layers, endTokens) {
  const { chain, ...keys } = merge(layers);
  /** @param {Options} defaults */
  const over = (defaults) => {
    const all = { ...defaults, ...keys };
    // In Transformers.js, a null top_k is off, and not the default of 50.
    return chainFrom({ ...all, top_k: all.top_k ?? 0 }, 'transformers', { endTokens });
  };

  const stages = over({ do_sample: true });
  if (chain) return sparing(around(normalizeChain(chain), stages, keys), endTokens);
  const defaults = only(config, (key) => MODEL_KEYS.includes(key));
  // Under a greedy default, a temperature or a cut would be dropped in silence.
  if (typeof keys.temperature === 'number' || stages.some(({ type }) => !EDIT.test(type))) {
    defaults.do_sample = true;
  }
  return over(defaults);
}
