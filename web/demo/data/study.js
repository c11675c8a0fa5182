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
/** Scores this close to the best count as tied with it. */
const TIE = 0.01;

const labels = new Map(curves.curves.map(({ method, label }) => [method, label]));
const byMethod = [...group(study.settings, ({ method }) => method)];

/** A link may name a value that the study does not have. @type {(values: number[], wanted: number) => number} */
export const nearest = (values, wanted) =>
  least(values, (value) => Math.abs(value - wanted)) ?? wanted;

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
    const curve = curves.curves.find((x) => JSON.stringify(x.chain) === JSON.stringify(chain));
    const interval = curve && [curve.low[at], curve.high[at]];
    return {
      method,
      name: labels.get(method) ?? method,
      colour,
      chain,
      heldOut,
      score: heldOut[at],
      interval,
    };
  });
  tuned.sort((a, b) => b.score - a.score);
  return tuned.map((one) => ({ ...one, isTied: tuned[0].score - one.score < TIE }));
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
export const triesGain = (k) => withTries[ks.indexOf(k)] - withoutTries[ks.indexOf(k)];

/** @param {number} k */
export function triesFinding(k) {
  const [before, after] = [withoutTries, withTries].map((curve) => percent(curve[ks.indexOf(k)]));
  return (
    `In our study of short answers, tries took pass@${k} from ${before} to ${after}, with plain ` +
    `sampling at temperature ${spread.chain[0].value}. On long replies the gain was smaller, and uncertain.`
  );
}
