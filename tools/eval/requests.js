// Reads requests in the keys that `generate` takes, and works out their chains and grammars.
import { normalizeChain } from '../../web/core/validate.js';
import { resolveRequest } from '../../web/request/index.js';
import { within } from './files.js';

/** @import { Candidate } from './chains.js' */

/** @typedef {{ label: string, request: object }} Request */

const MOST_LABEL = 60;

/** What a request resolves to that is the run's to set, and with which option. */
const OPTION_FOR = {
  n: '--n',
  seed: '--seed',
  tries: '--tries',
  maxTokens: '--max-tokens',
  stop: '--stop',
  endTokens: '--stop',
  logprobs: undefined,
  allowed: undefined,
};

/** @param {object} request */
function describeRequest(request) {
  const pairs = Object.entries(request).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const label = pairs.join(' ') || "the model's defaults";
  return label.length > MOST_LABEL ? `${label.slice(0, MOST_LABEL - 1)}…` : label;
}

/**
 * @param {string} json a list of requests, or one
 * @returns {Request[]}
 */
export function parseRequests(json) {
  return [within('not JSON', () => JSON.parse(json))].flat().map((given, i) => {
    if (typeof given !== 'object' || given === null || Array.isArray(given)) {
      throw new Error(`request ${i + 1}: expected an object, such as {"min_p": 0.1}`);
    }
    const { label, ...request } = given;
    return { label: String(label ?? describeRequest(request)), request };
  });
}

/**
 * @param {Request} candidate
 * @param {import('./job.js').Job['model']} model
 * @returns {Candidate & Request}
 */
export const withChain = (candidate, { defaults, vocabulary, endTokens }) =>
  within(`the request '${candidate.label}'`, () => {
    // Unlike a call, a wrapper may hold no key that the resolver does not know.
    const resolve = (/** @type {object} */ wrapper) =>
      resolveRequest(
        { call: {}, wrapper, model: defaults },
        { dialect: 'transformers', vocabulary, endTokens },
      );
    const [own, unset] = /** @type {Record<string, any>[]} */ (
      [candidate.request, {}].map(resolve)
    );
    for (const [key, option] of Object.entries(OPTION_FOR)) {
      if (String(own[key]) === String(unset[key])) continue;
      throw new Error(`it cannot set ${key}${option ? `; use ${option}` : ''}`);
    }
    return { ...candidate, chain: normalizeChain(own.chain), grammar: own.grammar };
  });
