// Makes WebLLM's own sampler emit the token that we drew.

/** Finite, since WGSL may assume that nothing is infinite, and too low for any `logit_bias`. */
const EXCLUDED = -1e30;

/**
 * @param {Float32Array} logits
 * @param {number} token
 */
export function forceToken(logits, token) {
  logits.fill(EXCLUDED);
  logits[token] = 0;
  return logits;
}

/**
 * The log-probabilities of the token that WebLLM emitted, if they were asked for. Its kernel can,
 * very rarely, emit another than the one drawn. The model reads that one, so the sampler is made
 * ready to commit it.
 * @param {import('../../core/sampler.js').Sampler} sampler which still holds the row
 * @param {number} drawn
 * @param {number} token
 * @returns {import('../../core/types.js').Logprobs | null}
 */
export function logprobsOf(sampler, drawn, token) {
  const { logprobs } = sampler;
  if (token === drawn) return logprobs;
  const row = sampler.logits;
  const { ids, probs } = sampler.filter();
  if (!logprobs) return null;
  const { model, chain } = logprobs;
  return {
    token,
    model: { ...model, logprob: model.logprob + row[token] - row[drawn] },
    chain: { ...chain, logprob: Math.log(probs[ids.indexOf(token)] ?? 0) },
  };
}
