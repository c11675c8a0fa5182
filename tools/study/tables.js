// The study's tables that compare methods.
import { group } from 'd3';
import { percent, withInterval } from '../eval/table.js';
import { meanPassAtK } from './analysis.js';
import { METHODS, TEMPERATURES } from './methods.js';

/** @import { Analysis, Scored } from './analysis.js' */

const SAMPLERS = METHODS.filter(({ method }) => method !== 'greedy');
const HEAT_HEADINGS = TEMPERATURES.map((temperature) => `T = ${temperature}`);

/** @param {Scored} setting */
const cutOf = ({ chain }) =>
  chain
    .filter(({ type }) => type !== 'temperature')
    .flatMap((stage) => Object.entries(stage))
    .filter(([key]) => key !== 'type' && key !== 'rule')
    .map(([key, value]) => `${key} ${value}`);

/** @param {Scored} setting */
const describe = (setting) => [`T ${setting.temperature}`, ...cutOf(setting)].join(', ');

/** @type {(analysis: Analysis, families: string[]) => string[][]} */
function difficulty({ usual }, families) {
  const [greedy, plain] = [usual('greedy', 1), usual('plain', 1)];
  const rows = [...group(families.keys(), (i) => families[i])].map(([family, members]) => {
    /** @type {(setting: Scored, k: number) => string} */
    const cell = ({ heldOut }, k) =>
      percent(
        meanPassAtK(
          members.map((i) => heldOut[i]),
          k,
        ),
      );
    return [family, cell(greedy, 1), cell(plain, 1), cell(plain, 100)];
  });
  return [['family', 'greedy', 'plain at T = 1, pass@1', 'pass@100'], ...rows];
}

/** @param {Analysis} analysis */
function tunedScores({ tuned, passAtK }) {
  const ks = [1, 10, 100, 500];
  const rows = METHODS.map(({ method, label }) => [
    label,
    ...ks.map((k) => withInterval(passAtK(tuned(method, k), k))),
  ]);
  return [['method', ...ks.map((k) => `pass@${k}`)], ...rows];
}

/** @param {Analysis} analysis */
function againstPlain({ tuned, passAtK }) {
  const ks = [1, 100];
  const rows = SAMPLERS.map(({ method, label }) => [
    label,
    ...ks.flatMap((k) => [
      describe(tuned(method, k)),
      method === 'plain' ? '' : withInterval(passAtK(tuned(method, k), k, tuned('plain', k)), true),
    ]),
  ]);
  return [['method', ...ks.flatMap((k) => [`chosen for k = ${k}`, 'minus plain'])], ...rows];
}

/** @param {Analysis} analysis */
function reversal({ usual, passAtK }) {
  const ks = [1, 10, 100, 500];
  const rows = METHODS.filter(({ method }) => !['plain', 'minPFirst'].includes(method)).map(
    ({ method, label }) => [
      [label, ...cutOf(usual(method, 1)).slice(0, 1)].join(', '),
      ...ks.map((k) => withInterval(passAtK(usual(method, 1), k, usual('plain', 1)), true)),
    ],
  );
  return [['minus plain sampling', ...ks.map((k) => `pass@${k}`)], ...rows];
}

/** @type {(analysis: Analysis, method: string, baseline: string) => string[][]} */
function duel({ tuned, passAtK }, method, baseline) {
  const rows = [undefined, ...TEMPERATURES].map((heat) => [
    heat === undefined ? 'chosen too' : `${heat}`,
    ...[1, 100].map((k) =>
      withInterval(passAtK(tuned(method, k, heat), k, tuned(baseline, k, heat)), true),
    ),
  ]);
  return [['temperature', 'pass@1', 'pass@100'], ...rows];
}

/** @param {Analysis} analysis */
function entroPAgainstMinP(analysis) {
  const [, ...control] = duel(analysis, 'entroP', 'minPFirst');
  const [, ...rows] = duel(analysis, 'entroP', 'minP');
  return [
    ['temperature', 'minus min-p, pass@1', 'pass@100', 'minus min-p cut first, pass@1', 'pass@100'],
    ...rows.map((row, i) => [...row, ...control[i].slice(1)]),
  ];
}

/** @param {Analysis} analysis */
function heat({ usual, passAtK }) {
  const rows = SAMPLERS.map(({ method, label }) => [
    label,
    ...TEMPERATURES.map((temperature) => percent(passAtK(usual(method, temperature), 1).mean)),
    withInterval(passAtK(usual(method, 2), 1, usual(method, 1)), true),
  ]);
  return [['pass@1', ...HEAT_HEADINGS, 'T = 2 minus T = 1'], ...rows];
}

/** @param {Analysis} analysis */
function topWUnderHeat({ usual, tuned, passAtK }) {
  const rivals = METHODS.filter(({ method }) => ['topP', 'minP', 'topH'].includes(method));
  const rows = rivals.flatMap(({ method, label }) =>
    [1, 100].map((k) => [
      label,
      `${k}`,
      withInterval(passAtK(usual('topW', 2), k, usual(method, 2)), true),
      withInterval(passAtK(tuned('topW', k, 2), k, tuned(method, k, 2)), true),
    ]),
  );
  return [['Top-W at T = 2 minus', 'k', 'usual settings', 'chosen settings'], ...rows];
}

/**
 * @param {Analysis} analysis
 * @param {string[]} families of the held-out problems
 * @returns {Record<string, string[][]>}
 */
export const methodTables = (analysis, families) => ({
  difficulty: difficulty(analysis, families),
  tuned: tunedScores(analysis),
  chosen: againstPlain(analysis),
  reversal: reversal(analysis),
  'min-p': entroPAgainstMinP(analysis),
  rules: duel(analysis, 'entroP', 'entroPProbability'),
  heat: heat(analysis),
  'top-w': topWUnderHeat(analysis),
});

/**
 * Puts each table between `<!-- table: NAME -->` and `<!-- end -->`.
 * @param {string} page
 * @param {Record<string, string>} tables
 */
export function fillTables(page, tables) {
  return Object.entries(tables).reduce((text, [name, table]) => {
    const place = new RegExp(`(<!-- table: ${name} -->).*?(<!-- end -->)`, 's');
    if (!place.test(text)) throw new Error(`The page has no place for the table '${name}'`);
    return text.replace(place, (_, start, end) => [start, table, end].join('\n\n'));
  }, page);
}
