// A plain float64 sampler to check the library against. It sorts, loops and takes no shortcut.
//
//   const reference = new Reference({ chain, seed, embeddings });
//   reference.accept(prompt, { prompt: true });
//   const { ids, probs, close } = reference.filter(row);
//   const { token, tokens } = reference.draw();
//   reference.commit(token);
//
// The library may differ from float64 where a deciding quantity is within 1e-5 of its threshold, or
// where rounding decides an order. `close` then says why, and is otherwise null.
import { Candidates } from './candidates.js';
import * as cuts from './cuts.js';
import * as feedback from './feedback.js';
import { entropy, runningSums, sum, TOLERANCE } from './math.js';
import * as penalties from './penalties.js';
import { uniformAt } from './philox.js';
import { banPhrases, custom, forcedToken, minTokens, thinkingBudget } from './text.js';
import * as topW from './top-w.js';

export { uniformAt };

const text = { banPhrases, minTokens, thinkingBudget, custom };
const BANS = /^(banPhrases|minTokens|thinkingBudget|logitBias|noRepeatNgram)$/;

export const REFERENCE_STAGES = { ...cuts, ...penalties, ...feedback, ...topW, ...text };

/**
 * The first token whose cumulative probability exceeds u, and all the `tokens` that an evaluation
 * within the tolerance could draw.
 */
export function drawFrom({ ids, probs }, u) {
  const masses = runningSums(Array.from(probs));
  const rankAt = (bound) => {
    const rank = masses.findIndex((mass) => mass > bound);
    return rank < 0 ? probs.findLastIndex((p) => p > 0) : rank;
  };
  const [first, last] = [rankAt(u * (1 - TOLERANCE)), rankAt(u * (1 + TOLERANCE))];
  return { token: ids[rankAt(u)], tokens: Array.from(ids.slice(first, last + 1)) };
}

export class Reference {
  #options;
  #chain;
  #seed;
  #step = 0;
  #history = [];
  #replyLength = 0;
  /** What the stages that read text have read: more than the history, unless they are new. */
  #heard = [];
  #states = [];
  /** The last filter's result, and how each stage's state would follow a commit. */
  #pending = null;

  /**
   * Takes createSampler's `chain`, `seed`, `tokenCount`, `nan`, `maxHistory`, `vocabulary` and `embeddings`
   * (`{ dim, data }`, with numbers as data), and trusts them to be valid.
   */
  constructor({ chain = [], seed = 0, ...options } = {}) {
    this.#options = { maxHistory: 2 ** 20, ...options };
    this.#chain = chain;
    this.#seed = seed;
  }

  /**
   * The survivors' `ids` in rank order and their `probs`; `close`; `closeOrder`, true if only their
   * order is in doubt; the unmasked `inputIds`; and for each of the `stages` the `ids` that it left,
   * its `mass`, `entropy` and `temperature` as in a trace, and the `close` so far.
   * Throws an error whose `code` is NAN_LOGIT or NO_CANDIDATES, with a `close` of its own.
   */
  filter(row, { allowed } = {}, skipped = []) {
    const logits = Float32Array.from(row);
    try {
      try {
        return this.#run(logits, allowed, skipped, null);
      } catch (error) {
        // Where no infinite token is left, they count as very large, and the finite ones compete.
        if (error.code !== 'NO_CANDIDATES' || !error.mayRunAgain) throw error;
        return this.#run(logits, allowed, skipped, error.close ?? null, true);
      }
    } catch (error) {
      if (error.givesWay === undefined) throw error;
      return this.filter(row, { allowed }, [...skipped, error.givesWay]);
    }
  }

  #run(logits, allowed, skipped, close, infinityIsFinite = false) {
    const list = new Candidates(logits, { ...this.#options, allowed, infinityIsFinite });
    const inputIds = list.ids();
    let [ids, probs] = [inputIds, list.probs()];
    const stages = [];
    const updates = [];
    const { vocabulary, embeddings } = this.#options;
    const context = {
      history: this.#history,
      replyLength: this.#replyLength,
      heard: this.#heard,
      vocabulary,
      embeddings,
    };
    const forced = this.#chain
      .map((stage) => (stage.type === 'thinkingBudget' ? forcedToken(stage, context) : undefined))
      .find((token) => token !== undefined);
    for (const [index, stage] of this.#chain.entries()) {
      list.applied = 1;
      const mayBanForced = BANS.test(stage.type) && ids.includes(forced);
      const coin = () => uniformAt(this.#seed, this.#step, 1 + index);
      try {
        const apply = skipped.includes(index) ? () => {} : REFERENCE_STAGES[stage.type];
        updates[index] = apply(list, stage, { ...context, state: this.#states[index], coin });
      } catch (error) {
        if (mayBanForced) throw { givesWay: index };
        throw Object.assign(error, { close, mayRunAgain: list.mayRunAgain });
      }
      if (mayBanForced && !list.ids().includes(forced)) throw { givesWay: index };
      list.checkNoise();
      if (list.doubts.length > 0) close ??= `${stage.type}: ${list.doubts[0]}`;
      const kept = new Set(list.ids());
      const mass = sum(probs.filter((_, rank) => kept.has(ids[rank])));
      [ids, probs] = [list.ids(), list.probs()];
      stages.push({
        type: stage.type,
        ids,
        mass,
        entropy: entropy(probs),
        temperature: list.applied,
        close,
      });
    }
    const result = { ids, probs, inputIds, stages, close, closeOrder: list.closeOrder };
    this.#pending = { result, updates };
    return result;
  }

  /** The uniform that this step's draw takes. */
  get uniform() {
    return uniformAt(this.#seed, this.#step, 0);
  }

  /** Draws from the last filter's survivors, as `drawFrom` does, and commits nothing. */
  draw(u = this.uniform) {
    return drawFrom(this.#pending.result, u);
  }

  commit(token) {
    if (this.#pending?.result.ids.includes(token)) {
      this.#states = this.#pending.updates.map((update) => update?.(token));
    }
    this.#pending = null;
    this.#step++;
    this.accept([token]);
  }

  /** Filters, draws and commits. */
  sample(row, { uniform, allowed } = {}) {
    this.filter(row, { allowed });
    const { token } = this.draw(uniform);
    this.commit(token);
    return token;
  }

  accept(tokens, { prompt = false } = {}) {
    const history = [...this.#history, ...Array.from(tokens, Number)];
    this.#history = history.slice(Math.max(history.length - this.#options.maxHistory, 0));
    this.#heard = [...this.#heard, ...Array.from(tokens, Number)];
    this.#replyLength = prompt ? 0 : this.#replyLength + tokens.length;
  }

  setChain(chain) {
    this.#chain = chain;
    this.#states = [];
    this.#heard = this.#history;
    this.#pending = null;
  }

  reset({ seed } = {}) {
    this.setChain(this.#chain);
    this.#history = this.#heard = [];
    this.#replyLength = 0;
    if (seed !== undefined) [this.#seed, this.#step] = [seed, 0];
  }
}
