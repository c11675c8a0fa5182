// The study's data files and its chart.
import { drawChart } from '../eval/chart.js';
import { asCurve } from '../eval/statistics.js';
import { meanPassAtK } from './analysis.js';
import { METHODS, SHOWN, TEMPERATURES } from './methods.js';

/** @import { Curve } from '../eval/statistics.js' */
/** @import { Analysis, Scored } from './analysis.js' */

export const KS = [1, 2, 5, 10, 20, 50, 100, 200, 500];
export const TRIES_KS = [1, 2, 5, 10, 20, 32, 50, 100, 200, 500];
const DIGITS = 4;

/** @type {(analysis: Analysis, setting: Scored) => Curve} */
const curveOf = ({ passAtK }, setting) =>
  asCurve(
    KS.map((k) => passAtK(setting, k)),
    DIGITS,
  );

/**
 * For each method and temperature, the held-out curves of the settings chosen for k = 1 and 100.
 * Greedy's one curve stands at every temperature.
 * @param {Analysis} analysis
 */
export const tunedCurves = (analysis) =>
  METHODS.flatMap(({ method, label }) =>
    TEMPERATURES.flatMap((temperature) =>
      [1, 100].map((tunedFor) => {
        const setting = analysis.tuned(method, tunedFor, temperature);
        const { chain } = setting;
        return { method, label, temperature, tunedFor, chain, ...curveOf(analysis, setting) };
      }),
    ),
  );

/**
 * Every setting's pass@k on both halves.
 * @param {Analysis} analysis
 */
export function allSettings({ settings }) {
  const means = (/** @type {Scored['tuning']} */ answers) =>
    KS.map((k) => Number(meanPassAtK(answers, k).toFixed(DIGITS)));
  return settings.map((one) => ({
    ...one,
    tuning: means(one.tuning),
    heldOut: means(one.heldOut),
  }));
}

/** @param {Analysis} analysis */
export function usualChart(analysis) {
  const shown = ['greedy', 'plain', 'topP', 'minP', 'topH', 'topW', 'entroP'];
  const curves = [1, 2].flatMap((temperature) =>
    METHODS.filter(({ method }) => shown.includes(method)).map(({ method, label }) => ({
      label,
      panel: `temperature ${temperature}`,
      ...curveOf(analysis, analysis.usual(method, temperature)),
    })),
  );
  return drawChart({ title: 'Usual settings, on the held-out problems', ks: KS, curves });
}

/**
 * One chain's held-out curves, for each way to take k samples.
 * @param {Analysis} analysis
 */
export function triesCurves({ settings, passAtK }) {
  const setting = settings[SHOWN];
  /** @type {(name: string, label: string, way: import('./analysis.js').Way) => Curve & { name: string, label: string }} */
  const curve = (name, label, way) => ({
    name,
    label,
    ...asCurve(
      TRIES_KS.map((k) => passAtK({ ...setting, way }, k)),
      DIGITS,
    ),
  });
  return [
    curve('independent', 'independent samples', 'independent'),
    curve('tries', 'tries', 'stratified'),
    curve('even', 'evenly spaced tries', 'even'),
    curve('bound', 'the bound', 'bound'),
  ];
}

/** @param {Analysis} analysis */
export function triesChart(analysis) {
  const [independent, tries, even] = triesCurves(analysis);
  const { temperature } = analysis.settings[SHOWN];
  return drawChart({
    title: `Plain sampling at temperature ${temperature}, on the held-out problems`,
    ks: TRIES_KS,
    curves: [independent, tries, { ...even, label: `${even.label}, which meet the bound` }],
  });
}
