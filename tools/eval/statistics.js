// 95% intervals for a mean over problems, by the Bayesian bootstrap.
import { max, mean, quantileSorted, randomExponential, randomLcg } from 'd3';

export const RESAMPLES = 2000;

/** @typedef {{ mean: number, low: number, high: number }} Estimate with a 95% interval */

/**
 * A resample gives the problems random weights. A plain bootstrap knows no score that it has not
 * seen, so 200 unsolved problems would get [0, 0]. Here each end also weighs one unseen problem, as
 * far out on its side as a score goes. For scores of 0 and 1 that is Clopper and Pearson's interval.
 *
 * Every estimate uses the same weights, so the result depends on the scores alone.
 * @param {number} count of problems
 * @returns {(scores: number[], baseline?: number[]) => Estimate} the mean of scores from 0 to 1, or
 *   of their differences from a baseline's score on the same problem
 */
export function bootstrap(count) {
  const draw = randomExponential.source(randomLcg(0.5))(1);
  const resamples = Array.from({ length: RESAMPLES }, () => {
    const weights = new Float32Array(count + 1).map(draw);
    return { weights, total: weights.reduce((a, b) => a + b) };
  });

  return (scores, baseline) => {
    if (scores === baseline) return { mean: 0, low: 0, high: 0 };
    const values = Float64Array.from(scores, (score, i) => score - (baseline?.[i] ?? 0));
    // An unseen difference is as large as the largest seen; with none seen, it could be any.
    const reach = max(values, Math.abs) || 1;
    const [least, most] = baseline ? [-reach, reach] : [0, 1];
    const sums = resamples.map(({ weights }) => {
      let sum = 0;
      for (let i = 0; i < count; i++) sum += weights[i] * values[i];
      return sum;
    });
    /** @type {(unseen: number, p: number) => number} */
    function end(unseen, p) {
      const means = new Float64Array(RESAMPLES).map(
        (_, i) => (sums[i] + resamples[i].weights[count] * unseen) / resamples[i].total,
      );
      return Number(quantileSorted([...means.sort()], p));
    }
    return { mean: Number(mean(values)), low: end(least, 0.025), high: end(most, 0.975) };
  };
}

/**
 * Estimates as three lists, which is how result files hold them.
 * @param {Estimate[]} estimates
 * @param {number} digits
 */
export function asCurve(estimates, digits) {
  const list = (/** @type {keyof Estimate} */ key) =>
    estimates.map((estimate) => Number(estimate[key].toFixed(digits)) + 0);
  return { passAtK: list('mean'), low: list('low'), high: list('high') };
}

/** @typedef {ReturnType<typeof asCurve>} Curve */
