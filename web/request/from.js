import { checkObject, checkTokens, MAX_VOCAB } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { bansFrom } from './from/bans.js';
import { DIALECTS } from './from/dialects.js';
import { methodsFrom } from './from/methods.js';
import { Settings } from './from/settings.js';
import { normalizeChain } from '../core/validate.js';

/**
 * What the settings may need to know about the model.
 * @typedef {object} ChainContext
 * @property {import('./dry-breakers.js').Tokenizer} [tokenizer] For biases given as text.
 * @property {readonly number[]} [endTokens] For `min_tokens`, and bans that name or spare them.
 */

/** @param {string} message */
const refusal = (message) => new SieveError('INVALID_OPTION', `chainFrom: ${message}`);

/**
 * The chain that another tool would run for these settings, with that tool's defaults and order.
 * Keys that do not describe the chain are ignored. One error names all that cannot be honoured.
 * @param {object} options a request body, a generation config, a preset or GGUF metadata
 * @param {'openai' | 'transformers' | 'llama.cpp'} dialect
 * @param {ChainContext} [context]
 * @returns {import('../core/types.js').Stage[]}
 */
export function chainFrom(options, dialect, context) {
  if (!Object.hasOwn(DIALECTS, dialect)) {
    const names = Object.keys(DIALECTS).join(', ');
    throw refusal(`dialect must be one of ${names}, not ${String(dialect)}`);
  }
  checkObject('chainFrom: options', options);
  const known = context ?? {};
  checkTokens('chainFrom: endTokens', known.endTokens ?? [], MAX_VOCAB, 'INVALID_OPTION');

  const settings = new Settings(options);
  const stages = [
    ...Object.entries(bansFrom(settings, DIALECTS[dialect], known)),
    ...methodsFrom(settings, DIALECTS[dialect], known),
  ].filter(([, stage]) => stage);
  for (const [key, stage] of stages) {
    try {
      normalizeChain([stage]);
    } catch (error) {
      settings.refuse(
        key,
        `is refused ${/** @type {Error} */ (error).message.replace(/^\S+ /, '')}`,
      );
    }
  }

  const keys = settings.unhonoured();
  if (keys.length > 0) {
    const them = keys.length > 1 ? 'them' : 'it';
    settings.problems.add(`${keys.join(', ')} cannot be honoured; remove ${them} to go without`);
  }
  if (settings.problems.size > 0) throw refusal([...settings.problems].join('. '));
  const chain = stages.map(([, stage]) => stage);
  normalizeChain(chain);
  return chain;
}
