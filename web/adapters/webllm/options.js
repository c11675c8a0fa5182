// The options of `withSampling`: those of a model's sampler, and defaults for its requests.
import { checkKeys } from '../../core/checks.js';
import { chainFor } from './chain.js';
import { SETTING_KEYS, readSettings } from './settings.js';

/** @import { SamplerOptions } from '../../core/types.js' */
/** @import { SamplingOptions } from './types.js' */

const SAMPLER_KEYS = ['tokenCount', 'nan', 'maxHistory', 'embeddings', 'module'];

/** @param {SamplingOptions} [options] */
export function splitOptions(options = {}) {
  checkKeys('options', options, [...SETTING_KEYS, ...SAMPLER_KEYS]);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  /** @param {string[]} keys */
  const pick = (keys) => Object.fromEntries(given.filter(([key]) => keys.includes(key)));
  const defaults = readSettings(pick(SETTING_KEYS));
  // A bad default fails here, and not in every request. Any end token will do for that.
  chainFor(defaults, {}, [0]);
  return { defaults, samplerOptions: /** @type {SamplerOptions} */ (pick(SAMPLER_KEYS)) };
}
