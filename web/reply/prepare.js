// Gives a wrapper's request its sampler and its grammar.
import { checkObject } from '../core/checks.js';
import { createSampler } from '../core/create.js';
import { SieveError } from '../core/errors.js';
import { readsText } from '../core/stages.js';
import { createGrammar } from '../grammar/index.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { SamplerOptions, Vocabulary } from '../core/types.js' */
/** @import { Request } from '../request/index.js' */

/**
 * @typedef {Omit<Request, 'grammar'> & {
 *   sampler: Sampler,
 *   grammar?: import('../grammar/index.js').Grammar,
 * }} Prepared
 */

/** The options of a wrapper that are its wasm instance's, and no request's. */
export const SAMPLER_KEYS =
  'vocabSize tokenCount nan maxHistory embeddings module vocabulary'.split(' ');

/**
 * @param {object} options a wrapper's
 * @returns {{ samplerOptions: SamplerOptions, defaults: Record<string, any> }}
 */
export function splitOptions(options) {
  checkObject('options', options);
  const given = Object.entries(options).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  return {
    samplerOptions: Object.fromEntries(given.filter(([key]) => SAMPLER_KEYS.includes(key))),
    defaults: Object.fromEntries(given.filter(([key]) => !SAMPLER_KEYS.includes(key))),
  };
}

/**
 * What in a request cannot do without the tokens' text, if anything.
 * @param {Request} request
 */
const textReader = ({ chain, stop, grammar }) =>
  chain.find(readsText)?.type ?? (stop.length > 0 ? 'stop' : Object.keys(grammar ?? {})[0]);

/**
 * A model's requests fork one sampler for each set of end tokens, since a page can hold only about
 * 125 wasm instances.
 * @param {SamplerOptions} options
 * @returns {(request: Pick<Request, 'vocabulary' | 'chain'> & { seed?: bigint }) => Promise<Sampler>}
 */
export function samplerMaker(options) {
  /** @type {Map<Vocabulary | undefined, Promise<Sampler>>} */
  const sources = new Map();
  return async ({ vocabulary, seed, chain }) => {
    const source = sources.get(vocabulary) ?? createSampler({ ...options, vocabulary });
    sources.set(vocabulary, source);
    const sampler = (await source).fork({ seed });
    sampler.setChain(chain);
    return sampler;
  };
}

/**
 * One for each of a request's replies. Without `tries`, the first has the sampler itself.
 * @param {Sampler} sampler which has accepted the prompt
 * @param {Pick<Request, 'n' | 'tries'>} request
 */
export const samplersOfReplies = (sampler, { n, tries }) =>
  tries ? sampler.tries(n) : Array.from({ length: n }, (_, i) => (i ? sampler.fork() : sampler));

/**
 * @param {SamplerOptions} options
 * @param {string} [advice] for a request that needs a vocabulary, where there is none
 * @returns {(request: Request) => Promise<Prepared>}
 */
export function preparer(options, advice) {
  const makeSampler = samplerMaker(options);
  return async (request) => {
    const { vocabulary, tries } = request;
    const reader = !vocabulary && textReader(request);
    if (reader) {
      throw new SieveError('INVALID_OPTION', `${reader} needs the tokens' text: ${advice}`);
    }
    if (tries === 'distinct') {
      throw new SieveError('UNSUPPORTED', "tries: 'distinct' needs logit-sieve/generate");
    }
    const sampler = await makeSampler(request);
    const grammar =
      vocabulary && request.grammar && (await createGrammar({ ...request.grammar, vocabulary }));
    return { ...request, sampler, grammar };
  };
}
