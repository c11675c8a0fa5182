// Draws a reply's tokens inside WebLLM's logit hook, and leaves rows from which WebLLM's own sampler
// can draw no others.

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Logprobs } from '../../core/types.js' */

/** Finite, since WGSL may assume that nothing is infinite, and too low for any `logit_bias`. */
const EXCLUDED = -1e30;

export class Draws {
  #topCount;
  #record;
  /** @type {Float32Array | undefined} The last row, as the model gave it. */
  #row;
  /** @type {{ token: number, before: Sampler, entry: Logprobs | null } | undefined} */
  #pending;

  /**
   * @param {Sampler} sampler
   * @param {number | undefined} topCount how many top tokens to record, if any log-probabilities
   * @param {(logprobs: Logprobs) => Logprobs} record stores a draw's, and returns what it has stored
   */
  constructor(sampler, topCount, record) {
    this.sampler = sampler;
    this.#topCount = topCount;
    this.#record = record;
  }

  /** @param {Float32Array} logits */
  force(logits) {
    const before = this.sampler.clone();
    const token = this.sampler.sample(logits, { logprobs: this.#topCount });
    const { logprobs } = this.sampler;
    this.#pending = { token, before, entry: logprobs && this.#record(logprobs) };
    (this.#row ??= new Float32Array(logits.length)).set(logits);
    logits.fill(EXCLUDED);
    logits[token] = 0;
    return logits;
  }

  /** @param {number} token what WebLLM emitted */
  settle(token) {
    const pending = this.#pending;
    this.#pending = undefined;
    if (!pending) this.sampler.accept([token]);
    else if (token !== pending.token) this.#overrule(token, pending.before, pending.entry);
  }

  /**
   * WebLLM's kernel can, very rarely, emit a token of probability zero. The model will read that
   * one, so take the step again as if it had been drawn.
   * @param {number} token
   * @param {Sampler} before
   * @param {Logprobs | null} entry corrected in place
   */
  #overrule(token, before, entry) {
    const row = /** @type {Float32Array} */ (this.#row);
    // The filter also tells `commit` what Mirostat and adaptive-p should learn.
    const { ids, probs } = before.filter(row);
    before.commit(token);
    this.sampler = before;
    if (!entry) return;
    const { model, chain } = entry;
    entry.model = { ...model, logprob: model.logprob + row[token] - row[entry.token] };
    entry.chain = { ...chain, logprob: Math.log(probs[ids.indexOf(token)] ?? 0) };
    entry.token = token;
  }
}
