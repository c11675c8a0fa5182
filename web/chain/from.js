import { DIALECTS } from './from/dialects.js';
import { refuse, Settings } from './from/settings.js';
import { normalizeChain } from './validate.js';

/**
 * The chain that another tool would run for these settings, with that tool's defaults and order.
 * Keys that do not describe the chain are ignored; a sampling key with no stage is an error.
 * @param {object} options a request body, a generation_config.json or server parameters
 * @param {'openai' | 'transformers' | 'llama.cpp'} dialect
 * @param {{ tokenizer?: import('./dry-breakers.js').Tokenizer }} [context] for settings given as text
 * @returns {import('../core/types.js').Stage[]}
 */
export function chainFrom(options, dialect, context) {
  if (!Object.hasOwn(DIALECTS, dialect)) {
    refuse(`dialect must be one of ${Object.keys(DIALECTS).join(', ')}, not ${String(dialect)}`);
  }
  if (typeof options !== 'object' || !options || Array.isArray(options)) {
    refuse('options must be an object');
  }
  const settings = new Settings({ ...options, .../** @type {any} */ (options).extra_body });
  const chain = DIALECTS[dialect](settings, context?.tokenizer).filter(Boolean);
  const key = settings.unhonoured();
  if (key) refuse(`${key} cannot be honoured in the ${dialect} dialect; remove it to go without`);
  normalizeChain(chain);
  return chain;
}
