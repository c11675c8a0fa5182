// How often a guess is right in this reply, by the evidence for it: the number of tokens before it
// that agreed with its source.

/** The least evidence of each class, and its rate of hits before any is seen: a cautious one. */
const CLASSES = [
  { least: 0, rate: 0.1 },
  { least: 2, rate: 0.38 },
  { least: 3, rate: 0.5 },
  { least: 4, rate: 0.76 },
  { least: 6, rate: 0.8 },
  { least: 10, rate: 0.9 },
  { least: 20, rate: 0.95 },
];
/**
 * How far a surprise moves the log-odds. A reply that copies has more hits in every class, and a
 * story fewer, so each guess teaches all the classes, and its own one further.
 */
const STEP = { all: 0.3, own: 0.2 };
/** A smaller expected gain is within the error of the estimates. */
const LEAST_SPEEDUP = 1.03;

/** @param {number} evidence */
const classOf = (evidence) => CLASSES.findLastIndex(({ least }) => least <= evidence);

export class Odds {
  #logOdds = CLASSES.map(({ rate }) => Math.log(rate / (1 - rate)));

  /** @param {number} evidence */
  rate(evidence) {
    return 1 / (1 + Math.exp(-this.#logOdds[classOf(evidence)]));
  }

  /**
   * @param {number} evidence
   * @param {boolean} wasRight
   */
  observe(evidence, wasRight) {
    const surprise = Number(wasRight) - this.rate(evidence);
    this.#logOdds = this.#logOdds.map((logOdds) => logOdds + STEP.all * surprise);
    this.#logOdds[classOf(evidence)] += STEP.own * surprise;
  }
}

/**
 * The number of guesses that promises the most tokens for the time.
 * @param {number[]} rates each guess's chance, if those before it are right
 * @param {(guesses: number) => number} cost as a multiple of a pass with none
 */
export function bestCount(rates, cost) {
  let [best, bestSpeedup] = [0, LEAST_SPEEDUP];
  let [allRight, expectedTokens] = [1, 1];
  for (const [i, rate] of rates.entries()) {
    allRight *= rate;
    expectedTokens += allRight;
    const speedup = expectedTokens / cost(i + 1);
    if (speedup > bestSpeedup) [best, bestSpeedup] = [i + 1, speedup];
  }
  return best;
}
