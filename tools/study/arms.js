// Compares ways to draw k replies, each at the temperature that did best on other problems.
import { greatest, mean } from 'd3';
import { bootstrap } from '../eval/statistics.js';
import { percent, withInterval } from '../eval/table.js';

/** @typedef {'tuning' | 'heldOut'} Half */

/**
 * @typedef {object} Arm a way to draw k replies
 * @property {string} name
 * @property {string} label
 * @property {number[]} temperatures to choose from
 * @property {boolean} [hasOneTemperature] for all k, where each one more would cost new replies
 * @property {(half: Half, temperature: number) => Promise<number[][]>} scores by k and problem
 */

/**
 * @param {Arm} arm
 * @param {number[]} ks
 */
export async function measureArm({ scores, hasOneTemperature, ...arm }, ks) {
  /** @type {{ temperature: number, means: number[] }[]} */
  const tuning = [];
  for (const temperature of arm.temperatures) {
    const means = (await scores('tuning', temperature)).map((own) => Number(mean(own)));
    tuning.push({ temperature, means });
  }
  const chosen = ks.map((_, i) => {
    const best = greatest(tuning, ({ means }) => (hasOneTemperature ? mean(means) : means[i]));
    return Number(best?.temperature);
  });
  const byTemperature = new Map();
  for (const one of new Set(chosen)) byTemperature.set(one, await scores('heldOut', one));
  /** @type {number[][]} */
  const heldOut = chosen.map((temperature, i) => byTemperature.get(temperature)[i]);
  return { ...arm, tuning, chosen, heldOut };
}

/** @typedef {Awaited<ReturnType<typeof measureArm>>} Measured */

/**
 * Held-out figures, and the last arm's paired lead over each other.
 * @param {Measured[]} arms
 * @param {number[]} ks
 */
export function resultTable(arms, ks) {
  const estimate = bootstrap(arms[0].heldOut[0].length);
  const [others, last] = [arms.slice(0, -1), arms[arms.length - 1]];
  return [
    [
      'k',
      ...arms.map(({ label }) => `${label} (T)`),
      ...others.map(({ label }) => `lead over ${label}`),
    ],
    ...ks.map((k, i) => [
      `${k}`,
      ...arms.map(({ heldOut, chosen }) => `${percent(estimate(heldOut[i]).mean)} (${chosen[i]})`),
      ...others.map(({ heldOut }) => withInterval(estimate(last.heldOut[i], heldOut[i]), true)),
    ]),
  ];
}

/**
 * @param {Measured[]} arms
 * @param {number[]} ks
 */
export const tuningTable = (arms, ks) => [
  ['replies', 'T', ...ks.map((k) => `pass@${k}`)],
  ...arms.flatMap(({ label, tuning }) =>
    tuning.map(({ temperature, means }) => [
      label,
      `${temperature}`,
      ...means.map((one) => percent(one)),
    ]),
  ),
];
