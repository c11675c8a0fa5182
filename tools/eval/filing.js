// What work is filed under in the journal: all that decides it, now and in format 1.
import { isDeepStrictEqual } from 'node:util';
import { digest } from './journal.js';

/** @import { Chain } from 'logit-sieve' */
/** @import { Candidate } from './chains.js' */
/** @import { List } from './journal.js' */
/** @import { Job } from './job.js' */
/** @import { Plan } from './sampled.js' */

/** @type {Record<string, Record<string, unknown>>} defaults that format 1's chains lack */
const LATER_DEFAULTS = {
  penalties: { exempt: [] },
  dry: { exempt: [], scope: 'all' },
  xtc: { exempt: [] },
  banPhrases: { wholeWord: false },
};

/**
 * A chain as format 1 spelled it, so that a stage's new parameters strand no work.
 * @param {Chain} chain
 */
const spelling = (chain) =>
  chain.map((stage) =>
    Object.fromEntries(
      Object.entries(stage).filter(
        ([key, value]) => !isDeepStrictEqual(value, LATER_DEFAULTS[stage.type]?.[key]),
      ),
    ),
  );

/** @param {Job['model']} model */
const identity = ({ version, otherFiles, tokenCount, endTokens }) => [
  version,
  otherFiles,
  tokenCount,
  endTokens,
];

/**
 * @param {Job} job
 * @returns for a prompt and the ways to write its answer, a list with a value for each chain
 */
export function exactLists({ model, candidates, journal }) {
  const chains = digest(candidates.map(({ chain }) => spelling(chain))).toString('hex');
  return (/** @type {number[]} */ promptIds, /** @type {number[][][]} */ ways) =>
    journal.listFor(
      ['exact', identity(model), chains, promptIds, ways],
      ways.length === 1 && ['exact', model.version, chains, promptIds, ways[0]],
    );
}

/**
 * @param {Job} job
 * @param {{ seed: number, maxTokens: number }} options
 * @returns {(candidate: Candidate, promptIds: number[], plan: Plan) => List} replies
 */
export function replyLists({ model, framing: { stops }, journal }, { seed, maxTokens }) {
  return ({ chain, grammar }, promptIds, { tries }) => {
    /** @type {unknown[]} */
    const request = [spelling(chain), promptIds, seed];
    // Older journals hold replies whose bans only masked, under the key without this.
    if (chain.some(({ type }) => type === 'banPhrases')) request.push('rewinds');
    if (grammar) request.push(grammar);
    const fitsFormat1 = !tries && stops.length <= 1;
    return journal.listFor(
      ['sampled', identity(model), ...request, maxTokens, stops, tries?.k, tries?.spacing],
      fitsFormat1 && ['sampled', model.version, ...request, { maxTokens, stop: stops[0] }],
    );
  };
}
