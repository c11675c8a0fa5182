// The chain for a request's settings, in which WebLLM's keys mean what they mean to WebLLM.
import { chainFrom } from '../../request/chain-from.js';
import { around, sparing } from '../../request/from/around.js';

/** @import { Stage } from '../../core/types.js' */
/** @import { Settings } from './types.js' */

/**
 * @param {Settings} settings
 * @param {Settings} config the model's mlc-chat-config.json, under the app's `chatOpts`
 */
function modelDefaults(settings, config) {
  if (settings.chain) return {};
  const { temperature, top_p, repetition_penalty, frequency_penalty, presence_penalty } = config;
  // In WebLLM, to give either of these two penalties is to switch the other's default off.
  const ownPenalty = 'frequency_penalty' in settings || 'presence_penalty' in settings;
  const penalties = ownPenalty ? {} : { frequency_penalty, presence_penalty };
  return { temperature, top_p, repetition_penalty, ...penalties };
}

/**
 * WebLLM subtracts the frequency and presence penalties before it scales by the repetition penalty.
 * One `penalties` stage goes the other way round.
 * @param {Stage} stage
 * @returns {Stage[]}
 */
function inWebLLMOrder(stage) {
  if (stage.type !== 'penalties' || stage.repeat === 1 || !(stage.frequency || stage.presence)) {
    return [stage];
  }
  return [
    { ...stage, repeat: 1 },
    { ...stage, frequency: 0, presence: 0 },
  ];
}

/**
 * The stages of the keys, around those of `settings.chain`.
 * @param {Settings} settings
 * @param {Settings} config the model's
 * @param {readonly number[]} endTokens
 * @returns {Stage[]}
 */
export function chainFor(settings, config, endTokens) {
  const { chain = [], ...keys } = { ...modelDefaults(settings, config), ...settings };
  for (const key of /** @type {const} */ (['seed', 'tries', 'logprobs_of'])) delete keys[key];
  const fromKeys = chainFrom(keys, 'openai', { endTokens }).flatMap(inWebLLMOrder);
  return around(sparing(chain, endTokens), fromKeys, keys);
}
