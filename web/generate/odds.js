// How often a guess is right in this reply, by the evidence for it: the number of tokens before it
// that agreed with its source.

/** The least evidence of each class, and its rate of hits on a small chat model. */
const CLASSES = [
  { least: 0, rate: 0.2 },
  { least: 2, rate: 0.45 },
  { least: 3, rate: 0.65 },
  { least: 4, rate: 0.8 },
  { least: 6, rate: 0.85 },
  { least: 10, rate: 0.93 },
  { least: 20, rate: 0.96 },
];
/** How many guesses those rates count for. */
const PRIOR_WEIGHT = 4;
const DECAY = 0.95;
/** A smaller expected gain is within the error of the estimates. */
const LEAST_SPEEDUP = 1.03;

export class Odds {
  #classes = CLASSES.map(({ least, rate }) => ({
    least,
    hits: rate * PRIOR_WEIGHT,
    tries: PRIOR_WEIGHT,
  }));

  /** @param {number} evidence */
  #classOf(evidence) {
    return this.#classes[this.#classes.findLastIndex(({ least }) => least <= evidence)];
  }

  /**
   * @param {number} evidence
   * @param {boolean} wasRight
   */
  observe(evidence, wasRight) {
    const counts = this.#classOf(evidence);
    counts.hits = counts.hits * DECAY + Number(wasRight);
    counts.tries = counts.tries * DECAY + 1;
  }

  /**
   * The number of guesses that promises the most tokens for the time.
   * @param {number} evidence for the first guess; each right one adds to it
   * @param {number} most
   * @param {(guesses: number) => number} cost as a multiple of a pass with none
   */
  bestCount(evidence, most, cost) {
    let [best, bestSpeedup] = [0, LEAST_SPEEDUP];
    let [allRight, expectedTokens] = [1, 1];
    for (let count = 1; count <= most; count++) {
      const { hits, tries } = this.#classOf(evidence + count - 1);
      allRight *= hits / tries;
      expectedTokens += allRight;
      const speedup = expectedTokens / cost(count);
      if (speedup > bestSpeedup) [best, bestSpeedup] = [count, speedup];
    }
    return best;
  }
}
