// Chooses settings on one half of the problems, and scores them on the other.
import { isDeepStrictEqual } from 'node:util';
import { greatest, mean } from 'd3';
import { COVERAGE } from '../eval/coverage.js';
import { bootstrap } from '../eval/statistics.js';
import { SETTINGS, USUAL_CUTS } from './methods.js';

/** @import { Span } from '../eval/coverage.js' */

/** @typedef {keyof typeof COVERAGE} Way to take k samples */

/**
 * With the spans of each problem's answer. Its samples are independent unless `way` says otherwise.
 * @typedef {import('./methods.js').Setting & { tuning: Span[][], heldOut: Span[][], way?: Way }} Scored
 */

/** @type {(answers: Span[][], k: number, way?: Way) => number[]} */
export const scores = (answers, k, way = 'independent') =>
  answers.map((spans) => COVERAGE[way](spans, k));

/** @type {(answers: Span[][], k: number) => number} */
export const meanPassAtK = (answers, k) => Number(mean(scores(answers, k)));

/**
 * @param {{ heldOut: boolean }[]} problems
 * @param {Span[][][]} spans by setting and problem
 */
export function analyze(problems, spans) {
  /** @type {Scored[]} */
  const settings = SETTINGS.map((setting, i) => ({
    ...setting,
    tuning: spans[i].filter((_, p) => !problems[p].heldOut),
    heldOut: spans[i].filter((_, p) => problems[p].heldOut),
  }));
  const estimate = bootstrap(settings[0].heldOut.length);

  /** @type {(method: string, temperature?: number) => Scored[]} greedy has no temperature */
  const settingsOf = (method, temperature) =>
    settings.filter(
      (one) =>
        one.method === method &&
        (temperature === undefined || method === 'greedy' || one.temperature === temperature),
    );

  return {
    settings,

    /** @type {(method: string, k: number, temperature?: number) => Scored} */
    tuned: (method, k, temperature) =>
      /** @type {Scored} */ (
        greatest(settingsOf(method, temperature), ({ tuning }) => meanPassAtK(tuning, k))
      ),

    /** @type {(method: string, temperature: number) => Scored} */
    usual(method, temperature) {
      const all = settingsOf(method, temperature);
      const isUsual = (/** @type {object} */ stage) =>
        USUAL_CUTS.some((cut) => isDeepStrictEqual(cut, stage));
      return all.find(({ chain }) => chain.some(isUsual)) ?? all[0];
    },

    /**
     * Held-out pass@k, or its paired difference from a baseline's.
     * @param {Scored} setting
     * @param {number} k
     * @param {Scored} [baseline]
     */
    passAtK: (setting, k, baseline) =>
      estimate(
        scores(setting.heldOut, k, setting.way),
        baseline && scores(baseline.heldOut, k, baseline.way),
      ),
  };
}

/** @typedef {ReturnType<typeof analyze>} Analysis */
