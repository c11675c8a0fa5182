// The study in studies/evaluation.md, ranked for any k. Settings are chosen on its tuning half and
// scored on its held-out half.
import { greatest, group, least } from 'd3';
import curves from '../../../studies/data/study-curves.json' with { type: 'json' };
import study from '../../../studies/data/study-settings.json' with { type: 'json' };
import spread from '../../../studies/data/study-tries.json' with { type: 'json' };
import { percent } from '../ui/format.js';

export const { ks, model, problems } = study;
/** 0 stands for a temperature that is tuned with the rest. */
export const temperatures = [0, ...new Set(curves.curves.map(({ temperature }) => temperature))];

const labels = new Map(curves.curves.map(({ method, label }) => [method, label]));
const byMethod = [...group(study.settings, ({ method }) => method)];

/** A link may name a value that the study does not have. @type {(values: number[], wanted: number) => number} */
export const nearest = (values, wanted) =>
  least(values, (value) => Math.abs(value - wanted)) ?? wanted;

/**
 * Wilson's 95% interval. A problem's score is from 0 to 1, so it varies no more than a coin's toss.
 * @param {number} score a mean over the problems
 */
export function intervalOf(score) {
  const slack = 1.96 ** 2 / problems;
  const half = Math.sqrt(slack * score * (1 - score) + slack ** 2 / 4);
  return [-half, half].map((side) => (score + slack / 2 + side) / (1 + slack));
}

/**
 * Every method with its setting tuned for k, the best first.
 * @param {number} k
 * @param {number} temperature
 */
export function ranking(k, temperature) {
  const at = ks.indexOf(k);
  const tuned = byMethod.map(([method, all], colour) => {
    const eligible = all.filter(
      (x) => !temperature || method === 'greedy' || x.temperature === temperature,
    );
    const { chain, heldOut } = greatest(eligible, ({ tuning }) => tuning[at]) ?? all[0];
    const [name, score] = [labels.get(method) ?? method, heldOut[at]];
    return { method, name, colour, chain, heldOut, score, interval: intervalOf(score) };
  });
  tuned.sort((a, b) => b.score - a.score);
  return tuned.map((one) => ({ ...one, isTied: one.interval[1] >= tuned[0].score }));
}

/** @param {string} name */
function triesCurve(name) {
  const { passAtK = [] } = spread.curves.find((curve) => curve.name === name) ?? {};
  return ks.map((k) => passAtK[spread.ks.indexOf(k)]);
}

/** pass@k for each of `ks`, with plain sampling at one temperature. */
export const withTries = triesCurve('tries');
const withoutTries = triesCurve('independent');

/** @param {number} k */
export function triesFinding(k) {
  const [before, after] = [withoutTries, withTries].map((curve) => percent(curve[ks.indexOf(k)]));
  return (
    `In our study of short answers, spreading the k samples over the possible replies took pass@${k} from ${before} to ${after}, with plain ` +
    `sampling at temperature ${spread.chain[0].value}. On long replies the gain was smaller, and uncertain.`
  );
}
