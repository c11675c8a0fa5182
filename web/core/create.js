import { compile } from './module.js';
import { MAX_HISTORY } from '../generated/abi.js';
import { MAX_VOCAB, checkChoice, checkInteger, checkKeys, checkSeed } from './checks.js';
import { Engine } from './engine.js';
import { buildChain } from './build-chain.js';
import { Sampler } from './sampler.js';
import { NO_RECORD } from './step-record.js';
import { Table } from './table.js';
import { checkVocabulary } from './vocabulary.js';

/** @import { SamplerOptions } from './types.js' */

const KEYS = 'chain vocabSize tokenCount vocabulary seed nan maxHistory embeddings module'.split(
  ' ',
);

/**
 * @param {WebAssembly.Module} module
 * @param {SamplerOptions} options
 * @param {boolean} [shared] whether the module imports a shared memory
 */
export function buildSampler(module, options, shared = false) {
  checkKeys('options', options, KEYS);
  const { chain = [], vocabSize, tokenCount, nan = 'error', maxHistory = MAX_HISTORY } = options;
  const {
    embeddings,
    vocabulary,
    seed = crypto.getRandomValues(new BigUint64Array(1))[0],
  } = options;
  if (vocabSize !== undefined) checkInteger('vocabSize', vocabSize, 1, MAX_VOCAB);
  if (tokenCount !== undefined) checkInteger('tokenCount', tokenCount, 1, vocabSize ?? MAX_VOCAB);

  const engine = new Engine(module, {
    shared,
    seed: checkSeed(seed),
    tokenCount,
    maxHistory: checkInteger('maxHistory', maxHistory, 0, MAX_HISTORY),
    maskNan: checkChoice('nan', nan, ['error', 'mask']) === 'mask',
    table: embeddings === undefined ? undefined : new Table(embeddings),
    vocabulary: vocabulary === undefined ? undefined : checkVocabulary(vocabulary),
  });
  if (vocabSize) engine.setVocabSize(vocabSize);
  const built = buildChain(engine, chain);
  engine.useChain(built);
  return new Sampler(engine, {
    chain: built,
    state: engine.states.resident,
    record: NO_RECORD,
    logprobs: null,
  });
}

/**
 * Creates a sampler. Everything after this is synchronous.
 * @param {SamplerOptions} [options]
 * @returns {Promise<Sampler>}
 */
export async function createSampler(options = {}) {
  const module = options?.module;
  return buildSampler(module === undefined ? await compile() : module, options);
}
