// Reads a list or grid of chains.
import { normalizeChain } from '../../web/core/validate.js';
import { STAGES } from '../../web/core/stages.js';
import { within } from './files.js';

/**
 * @typedef {object} Candidate what one line of the results measures
 * @property {string} label
 * @property {import('logit-sieve').Stage[]} chain
 * @property {object} [grammar] a request's schema, regex or choices
 */

const MOST_CHAINS = 10_000;
const SCALARS = ['number', 'integer', 'choice', 'boolean', 'text'];

/**
 * Every way to take one item from each list.
 * @template T
 * @param {T[][]} lists
 */
function combinations(lists) {
  const count = lists.reduce((product, list) => product * list.length, 1);
  if (count > MOST_CHAINS) throw new Error(`the grid has more than ${MOST_CHAINS} chains`);
  return lists.reduce(
    (heads, list) => heads.flatMap((head) => list.map((item) => [...head, item])),
    /** @type {T[][]} */ ([[]]),
  );
}

/**
 * A stage for each combination of the parameters that have a list in place of one value.
 * @param {any} stage
 */
function expandStage(stage) {
  const params = STAGES[/** @type {keyof typeof STAGES} */ (stage?.type)]?.params;
  if (!params) return [stage];
  const choices = Object.entries(stage).map(([key, value]) => {
    if (!Array.isArray(value) || !SCALARS.includes(params[key]?.type)) return [[key, value]];
    if (value.length === 0) throw new Error(`${stage.type}'s list for ${key} is empty`);
    return value.map((one) => [key, one]);
  });
  return combinations(choices).map((entries) => Object.fromEntries(entries));
}

/** @param {readonly object[]} chain */
export function describeChain(chain) {
  const stages = chain.map((stage) => {
    const { type, ...params } = /** @type {{ type: keyof typeof STAGES }} */ (stage);
    const [main] = Object.keys(STAGES[type].params);
    const shown = Object.entries(params).map(([key, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return key === main && ['value', 'p', 'k'].includes(key) ? text : `${key}=${text}`;
    });
    return [type, ...shown].join(' ');
  });
  return stages.join(', ') || 'plain sampling';
}

/**
 * @param {string} json a list of chains, or one chain
 * @returns {Candidate[]} with every default filled in
 */
export function parseChains(json) {
  const value = within('not JSON', () => JSON.parse(json));
  if (!Array.isArray(value)) {
    throw new Error('expected a list of chains, such as [[], [{"type":"minP","p":[0.05,0.1]}]]');
  }
  const grids = value.some(Array.isArray) ? value : [value];
  return grids.flatMap((grid, i) =>
    within(`chain ${i + 1}`, () =>
      (Array.isArray(grid) ? combinations(grid.map(expandStage)) : [grid]).map((given) => {
        const chain = normalizeChain(given);
        return { label: describeChain(given), chain };
      }),
    ),
  );
}
