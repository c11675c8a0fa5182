import { MAX_VOCAB, checkObject, checkTokens, mustBe } from '../core/checks.js';
import { normalizeChain } from '../core/validate.js';
import { chainOf } from './chain.js';
import { DIALECTS } from './dialects.js';
import { RequestKeys } from './keys.js';

/** Keys that only a model's saved config has. */
const SAVED = ['transformers_version', '_from_model_config', 'bos_token_id'];

/** @param {import('./keys.js').Setting} setting */
const holderOf = ({ path, key }) => path.slice(0, -key.length);

/**
 * The chain that another tool would run for these settings, with that tool's defaults and order.
 * Keys that do not describe the chain are ignored. One error names all that cannot be honoured.
 * @param {object} options a request body, a generation config, a preset or GGUF metadata
 * @param {keyof typeof DIALECTS} dialect
 * @param {import('./chain.js').ChainContext} [context]
 * @returns {import('../core/types.js').Stage[]}
 */
export function chainFrom(options, dialect, context) {
  if (!Object.hasOwn(DIALECTS, dialect)) {
    throw mustBe('chainFrom: dialect', `one of ${Object.keys(DIALECTS).join(', ')}`, dialect);
  }
  checkObject('chainFrom: options', options);
  const { tokenizer, endTokens: given = [] } = context ?? {};
  const endTokens = checkTokens('chainFrom: endTokens', given, MAX_VOCAB, 'INVALID_OPTION');

  const keys = new RequestKeys([{}, options]);
  // The temperature in a model's saved config does not by itself make the model sample.
  const saved = keys.all.filter(({ key }) => SAVED.includes(key)).map(holderOf);
  for (const setting of keys.all) setting.isModels = saved.includes(holderOf(setting));
  const chain = chainOf(keys, DIALECTS[dialect], { tokenizer, endTokens });
  // Whether to go on past an end token is the loop's business.
  for (const key of ['ignore_eos', 'ignore_eos_token']) keys.find(key);
  keys.finish();
  normalizeChain(chain);
  return chain;
}
