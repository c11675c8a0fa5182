// The one wasm instance that serves every call of a wrapped model.
import { createSampler } from '../../core/create.js';
import { SieveError } from '../../core/errors.js';
import { instanceOptions } from './settings.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Chain, Stage } from '../../core/types.js' */
/** @import { WrapperOptions } from './types.js' */

/** @param {Stage} stage */
const readsText = (stage) =>
  /^(banPhrases|thinkingBudget)$/.test(stage.type) ||
  (stage.type === 'dry' && stage.breakers?.some((breaker) => typeof breaker === 'string'));

/**
 * @param {WrapperOptions} options
 * @param {unknown} tokenizer the pipeline's
 * @returns {(chain: Chain) => Promise<Sampler>} a sampler for a call
 */
export function samplersFor(options, tokenizer) {
  let lack = 'give withSampling the tokenizer';
  let instance = instanceOptions(options, options.tokenizer);
  try {
    if (tokenizer && !options.tokenizer) instance = instanceOptions(options, tokenizer);
  } catch (error) {
    // Most chains need no text, so a pipeline whose tokenizer cannot be read still works.
    if (!(error instanceof SieveError)) throw error;
    lack = error.message;
  }
  const source = createSampler(instance);
  source.catch(() => {}); // Each call reports it.

  return async (chain) => {
    const stage = !instance.vocabulary && chain.find(readsText);
    if (stage)
      throw new SieveError('INVALID_OPTION', `${stage.type} needs the tokens' text: ${lack}`);
    const sampler = (await source).fork();
    sampler.setChain(chain);
    return sampler;
  };
}
