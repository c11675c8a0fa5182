// What a request asks of sampling, and how that lies over the wrapper's defaults.
import { KEY_OF } from '../../request/from/around.js';
import { nameOf } from '../../request/spellings.js';
import { normalizeChain } from '../../core/validate.js';
import { MAX_VOCAB, checkChoice, checkInteger, checkObject, checkSeed } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';

/** @import { Chain } from '../../core/types.js' */
/** @import { Settings } from './types.js' */

/** The keys of the type `Settings`. A request may have any other that `chainFrom` reads. */
export const SETTING_KEYS =
  `chain temperature top_p top_k min_p frequency_penalty presence_penalty repetition_penalty
  logit_bias banned_strings bad_words min_tokens thinking_token_budget seed tries logprobs
  top_logprobs logprobs_of`.split(/\s+/);

/** The keys of a request that are WebLLM's business alone. */
const RUNTIME_KEYS = new Set(
  `messages prompt model n stream stream_options max_tokens stop ignore_eos echo tools tool_choice
  response_format enable_thinking enable_latency_breakdown resumable`.split(/\s+/),
);

/** @param {string} message */
const invalid = (message) => new SieveError('INVALID_OPTION', message);

/** @param {object} object in which, as in OpenAI's requests, null means unset */
const entriesSet = (object) =>
  Object.entries(object).filter(([, value]) => value !== undefined && value !== null);

/**
 * A copy of the sampling keys in a request or in the wrapper's options, with ours checked.
 * @param {any} request
 * @returns {Settings}
 */
export function readSettings(request) {
  checkObject('the request', request);
  const { extra_body: extra, ...rest } = request;
  if (extra?.resumable?.enabled) {
    throw invalid('resumable: WebLLM cannot resume a reply that another sampler drew');
  }
  /** @type {Record<string, any>} */
  const settings = {};
  for (const [spelling, value] of [...entriesSet(rest), ...entriesSet(extra ?? {})]) {
    if (RUNTIME_KEYS.has(spelling)) continue;
    // Under one spelling, a key replaces its default.
    const key = SETTING_KEYS.find((known) => nameOf(known) === nameOf(spelling)) ?? spelling;
    if (Object.hasOwn(settings, key) && settings[key] !== value) {
      throw invalid(`${key} is set twice, to different values`);
    }
    settings[key] = value;
  }

  const { chain, seed, logprobs = false, top_logprobs = 0, tries = false } = settings;
  checkChoice('logprobs', logprobs, [true, false]);
  checkInteger('top_logprobs', top_logprobs, 0, MAX_VOCAB);
  checkChoice('logprobs_of', settings.logprobs_of ?? 'model', ['model', 'chain']);
  checkChoice('tries', tries, [true, false]);
  for (const [key, value] of Object.entries(settings)) {
    if (Array.isArray(value)) settings[key] = [...value];
  }
  // WebLLM takes any whole number, safe or not.
  if (seed !== undefined) settings.seed = checkSeed(Number.isInteger(seed) ? BigInt(seed) : seed);
  if (chain !== undefined) settings.chain = normalizeChain(chain);
  for (const [type, key] of keysInChain(settings.chain)) {
    if (key in settings) throw invalid(`${key} is set twice: by its key, and by a ${type} stage`);
  }
  return settings;
}

/** @param {Chain} [chain] */
const keysInChain = (chain = []) =>
  [...KEY_OF].filter(([type]) => chain.some((stage) => stage.type === type));

/**
 * One set of settings. A later layer's key replaces an earlier one's, and so does a stage of its chain.
 * @param {Settings[]} layers the last of which is the request's
 * @returns {Settings}
 */
export function mergeSettings(layers) {
  /** @type {Settings} */
  const merged = {};
  for (const layer of layers) {
    for (const [, key] of keysInChain(layer.chain)) Reflect.deleteProperty(merged, key);
    Object.assign(merged, layer);
  }
  if (layers.at(-1)?.top_logprobs !== undefined && !merged.logprobs) {
    throw invalid('top_logprobs needs logprobs: true');
  }
  return merged;
}
