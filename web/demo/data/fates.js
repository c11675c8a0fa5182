// What a chain did to single tokens.
import { STAGES } from 'logit-sieve';

/** @import { Survivors, Trace } from 'logit-sieve' */

/**
 * @typedef {object} Fate
 * @property {number} id
 * @property {number} rank from 1; Infinity if it came masked
 * @property {number} before its probability under the model
 * @property {number} after its chance of being drawn
 * @property {number} cutBy the index of the stage that cut it, or -1
 */

/**
 * The model's first tokens, and any others that are asked for, in rank order.
 * @param {{ ranked: Survivors, survivors: Survivors, trace: Trace }} step
 * @param {number} first how many
 * @param {Iterable<number>} others token ids
 * @returns {Fate[]}
 */
export function fatesOf({ ranked, survivors, trace }, first, others) {
  const ids = new Set([...ranked.ids.subarray(0, first), ...others]);
  const fates = Array.from(ids, (id) => {
    const index = ranked.ids.indexOf(id);
    if (index < 0) return { id, rank: Infinity, before: 0, after: 0, cutBy: -1 };
    const cutBy = trace.cutBy[id];
    const after = cutBy < 0 ? (survivors.probs[survivors.ids.indexOf(id)] ?? 0) : 0;
    return { id, rank: index + 1, before: ranked.probs[index], after, cutBy };
  });
  return fates.sort((a, b) => a.rank - b.rank);
}

/**
 * @param {import('logit-sieve').Chain} chain
 * @param {number} index
 */
export const stageName = (chain, index) => `stage ${index + 1}, ${STAGES[chain[index].type].label}`;
