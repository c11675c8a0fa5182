// Checks the Transformers.js adapter's options.
import {
  MAX_VOCAB,
  checkInteger,
  checkKeys,
  checkSeed,
  checkToken,
  mustBe,
} from '../../core/checks.js';
import { createSampler } from '../../core/create.js';
import { SieveError } from '../../core/errors.js';
import { Sampler } from '../../core/sampler.js';

/** @import { SamplingOptions } from '../transformers.js' */

const INSTANCE_KEYS = ['vocabSize', 'tokenCount', 'nan', 'maxHistory', 'embeddings', 'module'];
const ADAPTER_KEYS = ['sampler', 'onStep', 'logprobs', 'padTokenId', 'eosTokenId'];

/**
 * The sampler that each call forks from.
 * @param {SamplingOptions} options
 */
async function sourceOf(options) {
  const { chain, seed, sampler } = options;
  const given = Object.entries(options).filter(
    ([key, value]) => INSTANCE_KEYS.includes(key) && value !== undefined,
  );
  if (sampler === undefined) return createSampler({ ...Object.fromEntries(given), chain });
  if (!(sampler instanceof Sampler)) throw mustBe('sampler', 'from createSampler', sampler);
  if (given.length > 0) {
    const message = `${given[0][0]} cannot go with sampler: give it to createSampler`;
    throw new SieveError('INVALID_OPTION', message);
  }
  const source = sampler.fork({ seed });
  if (chain !== undefined) source.setChain(chain);
  return source;
}

/** @param {SamplingOptions} options */
export async function settingsOf(options) {
  checkKeys('options', options, ['chain', 'seed', ...INSTANCE_KEYS, ...ADAPTER_KEYS]);
  const { seed, onStep, logprobs, padTokenId, eosTokenId } = options;
  if (seed !== undefined) checkSeed(seed);
  if (onStep !== undefined && typeof onStep !== 'function') {
    throw mustBe('onStep', 'a function', onStep);
  }
  if (logprobs !== undefined) {
    checkInteger('logprobs', logprobs, 0, MAX_VOCAB);
    if (!onStep) throw new SieveError('INVALID_OPTION', 'logprobs needs onStep to report to');
  }
  /** @type {(name: string, ids: unknown) => number[]} */
  const idsOf = (name, ids) =>
    [ids ?? []].flat().map((id) => checkToken(name, id, MAX_VOCAB, 'INVALID_OPTION'));
  const [pad] = idsOf('padTokenId', padTokenId);
  const ends = idsOf('eosTokenId', eosTokenId);
  return { source: await sourceOf(options), seed, onStep, logprobs, pad, ends };
}
