// Runs the study of distinct tries, and rewrites its data file, its chart and its page's tables.
// It resumes from build/study/; remove that folder to measure afresh.
import { mean } from 'd3';
import { CHECKS } from '../eval/answers/marking.js';
import { drawChart } from '../eval/chart.js';
import { asCurve, bootstrap } from '../eval/statistics.js';
import { scores } from './analysis.js';
import { measureArm, resultTable, tuningTable } from './arms.js';
import { inRepository, write, writeData, writeTables } from './files.js';
import { startMeasuring } from './measure.js';
import { LONG_SAMPLING } from './methods.js';
import { generateLongProblems, generateProblems } from './problems.js';
import { passAcross } from './tries.js';

/** @import { Reply } from '../eval/sampled.js' */
/** @import { Arm, Half } from './arms.js' */

const KS = [1, 2, 5, 10, 20, 32];
const EXACT_TEMPERATURES = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1];
const DISTINCT_TEMPERATURES = [0.1, 0.3, 0.5];
const LONG_TEMPERATURES = [0.3, 0.5, 0.7, 1];

const short = generateProblems(100);
const SHORT = {
  tuning: short.filter(({ heldOut }) => !heldOut).slice(0, 40),
  heldOut: short.filter(({ heldOut }) => heldOut).slice(0, 100),
};
const long = generateLongProblems(100);
const LONG = { tuning: long.slice(80), heldOut: long.slice(0, 20) };
/** Long distinct tries are slow to draw, so they are tuned on fewer problems. */
const LONG_DISTINCT = { ...LONG, tuning: LONG.tuning.slice(0, 8) };

const INDEPENDENT = { name: 'independent', label: 'independent' };
const TRIES = { name: 'tries', label: 'tries' };
const DISTINCT = { name: 'distinct', label: 'distinct tries' };

const measure = await startMeasuring(inRepository('build/study/journal.jsonl'));

/** @type {(value: number) => import('logit-sieve').Stage[]} */
const plainAt = (value) => [{ type: 'temperature', value }];

/** @type {(groups: boolean[][]) => number} */
const solvedShare = (groups) => Number(mean(groups, (group) => +group.includes(true)));

/** @type {(way: import('./analysis.js').Way) => Pick<Arm, 'temperatures' | 'scores'>} */
const exactArm = (way) => ({
  temperatures: EXACT_TEMPERATURES,
  async scores(half, temperature) {
    const spans = await measure.exact(SHORT[half], EXACT_TEMPERATURES.map(plainAt));
    return KS.map((k) => scores(spans[EXACT_TEMPERATURES.indexOf(temperature)], k, way));
  },
});

/** @type {Arm[]} */
const SHORT_ARMS = [
  { ...INDEPENDENT, ...exactArm('independent') },
  { ...TRIES, ...exactArm('stratified') },
  { name: 'bound', label: 'bound', ...exactArm('bound') },
  {
    ...DISTINCT,
    temperatures: DISTINCT_TEMPERATURES,
    hasOneTemperature: true,
    async scores(half, temperature) {
      const size = { k: Math.max(...KS), groups: 1 };
      const drawn = await measure.distinct('short', SHORT[half], plainAt(temperature), size);
      const marks = drawn.map(([group], p) =>
        group.map(({ text, finished }) => finished && text === SHORT[half][p].answer),
      );
      // The first k of more distinct tries are k distinct tries.
      return KS.map((k) => marks.map((group) => +group.slice(0, k).includes(true)));
    },
  },
];

/** @type {(half: Half, drawn: Reply[][][], score: typeof solvedShare) => number[][]} */
const longScores = (half, drawn, score) => [
  drawn.map((groups, p) =>
    score(groups.map((group) => group.map(({ text }) => CHECKS.numeric(text, LONG[half][p])))),
  ),
];

/** @type {(score: typeof solvedShare) => Pick<Arm, 'temperatures' | 'scores'>} */
const armOfTries = (score) => ({
  temperatures: LONG_TEMPERATURES,
  scores: async (half, temperature) =>
    longScores(half, (await measure.long(LONG[half], plainAt(temperature))).groups, score),
});

/** @type {Arm[]} */
const LONG_ARMS = [
  { ...INDEPENDENT, ...armOfTries(passAcross) },
  { ...TRIES, ...armOfTries(solvedShare) },
  {
    ...DISTINCT,
    temperatures: [0.3, 0.7],
    async scores(half, temperature) {
      const size = { k: LONG_SAMPLING.k, groups: 1 };
      const drawn = await measure.distinct('long', LONG_DISTINCT[half], plainAt(temperature), size);
      return longScores(half, drawn, solvedShare);
    },
  },
];

/**
 * @param {Arm[]} arms
 * @param {number[]} ks
 */
async function measureAll(arms, ks) {
  const measured = [];
  for (const arm of arms) measured.push(await measureArm(arm, ks));
  return measured;
}

const shortArms = await measureAll(SHORT_ARMS, KS);
const problems = SHORT.heldOut.length;
const estimate = bootstrap(problems);
/** @type {(scores: number[][], baseline?: number[][]) => import('../eval/statistics.js').Curve} */
const curveOf = (byK, baseline) =>
  asCurve(
    byK.map((own, i) => estimate(own, baseline?.[i])),
    4,
  );
const curves = shortArms.map(({ name, label, chosen, heldOut }) => ({
  ...{ name, label, temperatures: chosen },
  ...curveOf(heldOut),
  gain: curveOf(heldOut, shortArms[0].heldOut),
}));
writeData('study-distinct.json', { problems, ks: KS }, 'curves', curves);
const title = 'Plain sampling at each line’s best temperature, on held-out problems';
const drawn = curves.filter(({ name }) => name !== 'bound');
write('studies/images/study-distinct.svg', drawChart({ title, ks: KS, curves: drawn }));

const longKs = [LONG_SAMPLING.k];
const longArms = await measureAll(LONG_ARMS, longKs);
await measure.dispose();
writeTables('studies/distinct-tries.md', [
  ['short', resultTable(shortArms, KS)],
  ['long', resultTable(longArms, longKs)],
  ['short-tuning', tuningTable(shortArms, KS)],
  ['long-tuning', tuningTable(longArms, longKs)],
]);
