// How a wrapper joins the stages that a call's keys give to a chain that the app wrote.
import { STAGES } from '../../core/stages.js';

/** @import { Chain, Stage } from '../../core/types.js' */

/** The key that stands for a stage, and so can take its place in a chain. */
export const KEY_OF = new Map([
  ['temperature', 'temperature'],
  ['topK', 'top_k'],
  ['topP', 'top_p'],
  ['minP', 'min_p'],
]);

/** Stages that edit or mask tokens by what they are. They run before anything cuts by rank. */
export const EDIT = /^(banPhrases|minTokens|thinkingBudget|logitBias|penalties|noRepeatNgram|dry)$/;

/**
 * The stages of the keys, around those of a chain.
 * @param {Chain} chain
 * @param {Stage[]} stages
 * @param {object} keys that gave the stages
 */
export function around(chain, stages, keys) {
  const isKeyed = (/** @type {Stage} */ { type }) => Object.hasOwn(keys, KEY_OF.get(type) ?? '');
  const replaced = chain.filter(isKeyed).map(({ type }) => type);
  // A key at its neutral value gives no stage, and so removes the chain's.
  const own = chain.flatMap((stage) =>
    isKeyed(stage)
      ? stages.filter(({ type }) => type === stage.type).map((keyed) => ({ ...stage, ...keyed }))
      : stage,
  );
  const added = stages.filter(({ type }) => !replaced.includes(type));
  return /** @type {Stage[]} */ ([
    ...added.filter(({ type }) => EDIT.test(type)),
    ...own.filter(({ type }) => !STAGES[type].last),
    ...added.filter(({ type }) => !EDIT.test(type)),
    ...own.filter(({ type }) => STAGES[type].last),
  ]);
}

/**
 * A ban on "end" must not mask `<|endoftext|>`.
 * @param {Chain} chain normalized
 * @param {readonly number[]} ends
 * @returns {Chain}
 */
export const sparing = (chain, ends) =>
  chain.map((stage) =>
    stage.type === 'banPhrases'
      ? { ...stage, exempt: [...new Set([...Array.from(stage.exempt ?? []), ...ends])] }
      : stage,
  );
