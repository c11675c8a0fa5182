// Checks the options that both ways into Transformers.js take.
import {
  MAX_VOCAB,
  checkChoice,
  checkInteger,
  checkSeed,
  checkToken,
  mustBe,
} from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { createVocabulary } from '../../text/vocabulary.js';

/** @import { SamplerOptions } from '../../core/types.js' */

export const INSTANCE_KEYS =
  'vocabSize tokenCount nan maxHistory embeddings module vocabulary'.split(' ');
export const DRAW_KEYS = ['seed', 'onStep', 'logprobs', 'tries', 'allowed'];

/** Whisper's timestamps, 0 to 30 s in steps of 20 ms, which its tokenizer may not list. */
const TIMESTAMPS = 1501;

/**
 * The entries that are set, of those that pass the test.
 * @param {object} object
 * @param {(key: string) => boolean} isWanted
 * @returns {Record<string, any>}
 */
export const only = (object, isWanted) =>
  Object.fromEntries(
    Object.entries(object).filter(([key, value]) => value !== undefined && isWanted(key)),
  );

/**
 * @param {string} name
 * @param {unknown} ids none, one or a list
 */
export const idsOf = (name, ids) =>
  [ids ?? []].flat().map((id) => checkToken(name, id, MAX_VOCAB, 'INVALID_OPTION'));

/** @param {Record<string, any>} options */
export function drawSettings({ seed, onStep, logprobs, tries = false, allowed }) {
  if (seed !== undefined) checkSeed(seed);
  for (const [name, value] of Object.entries({ onStep, allowed })) {
    if (value !== undefined && typeof value !== 'function') throw mustBe(name, 'a function', value);
  }
  if (logprobs !== undefined) {
    checkInteger('logprobs', logprobs, 0, MAX_VOCAB);
    if (!onStep) throw new SieveError('INVALID_OPTION', 'logprobs needs onStep to report to');
  }
  checkChoice('tries', tries, [true, false]);
  return { seed, onStep, logprobs, tries, allowed };
}

/**
 * The options for `createSampler`, with what a tokenizer adds to them.
 * @param {object} options
 * @param {any} tokenizer
 * @returns {SamplerOptions}
 */
export function instanceOptions(options, tokenizer) {
  const given = only(options, (key) => INSTANCE_KEYS.includes(key));
  if (tokenizer === undefined) return given;
  given.vocabulary ??= createVocabulary(tokenizer);
  if (tokenizer.timestamp_begin) given.tokenCount ??= tokenizer.timestamp_begin + TIMESTAMPS;
  return given;
}
