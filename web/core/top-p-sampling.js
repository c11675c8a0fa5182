import { mustBe } from './checks.js';
import { buildSampler } from './create.js';
import { compileNow } from './module.js';

/**
 * The nucleus distribution over the whole row, renormalised and rounded to 4 decimals.
 * @param {import('./types.js').Row} logits
 * @param {number} p above 0, at most 1
 * @returns {number[]}
 */
export function topPSampling(logits, p) {
  if (!(typeof p === 'number' && p > 0 && p <= 1)) throw mustBe('p', 'above 0 and at most 1', p);
  if (logits === undefined) throw mustBe('logits', 'an array of floats', logits, 'BAD_LOGITS');
  const sampler = buildSampler(compileNow(), { chain: [{ type: 'topP', p }], seed: 0 });
  const { ids, probs } = sampler.filter(logits);
  const distribution = new Array(logits.length).fill(0);
  ids.forEach((id, rank) => (distribution[id] = Math.round(probs[rank] * 1e4) / 1e4));
  return distribution;
}
