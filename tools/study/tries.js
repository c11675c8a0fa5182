// The study's tables on tries.
import { max, mean, median, rollup, sum } from 'd3';
import { CHECKS } from '../eval/answers/marking.js';
import { bootstrap } from '../eval/statistics.js';
import { percent, withInterval } from '../eval/table.js';
import { scores } from './analysis.js';
import { METHODS, SHORT_SAMPLING, SHOWN } from './methods.js';

/** @import { Reply } from '../eval/sampled.js' */
/** @import { Analysis } from './analysis.js' */
/** @import { Drawn } from './measure.js' */

const WAYS = /** @type {const} */ (['independent', 'stratified', 'even']);
const NAMES = { independent: 'independent', stratified: 'tries', even: 'even tries' };

/** @param {Analysis} analysis */
function byK({ settings, passAtK }) {
  const plain = settings[SHOWN];
  const rows = [2, 5, 10, 32, 100, 500].map((k) => [
    `${k}`,
    percent(passAtK(plain, k).mean),
    ...WAYS.slice(1).flatMap((way) => [
      percent(passAtK({ ...plain, way }, k).mean),
      withInterval(passAtK({ ...plain, way }, k, plain), true),
    ]),
    percent(passAtK({ ...plain, way: 'bound' }, k).mean),
  ]);
  return [['k', 'independent', 'tries', 'gain', 'even tries', 'gain', 'bound'], ...rows];
}

/** @type {(analysis: Analysis, k: number) => string[][]} */
function byMethod({ settings, tuned, passAtK }, k) {
  const rows = METHODS.map(({ method, label }) => {
    const setting = tuned(method, k);
    const gain = passAtK({ ...setting, way: 'stratified' }, k, setting);
    return [
      label,
      ...WAYS.map((way) => percent(passAtK({ ...setting, way }, k).mean)),
      method === 'greedy' ? '' : withInterval(gain, true),
      withInterval(passAtK({ ...settings[SHOWN], way: 'stratified' }, k, setting), true),
    ];
  });
  const ways = WAYS.map((way) => NAMES[way]);
  return [[`pass@${k}`, ...ways, 'gain of tries', 'lead of plain tries'], ...rows];
}

/**
 * The share of a majority vote that the answer wins. A tie is shared.
 * @param {(string | undefined)[]} votes undefined abstains
 * @param {string} answer
 */
export function voteFor(votes, answer) {
  const cast = votes.filter((vote) => vote !== undefined);
  const counts = rollup(
    cast,
    ({ length }) => length,
    (vote) => vote,
  );
  const most = max(counts.values());
  if (!most || counts.get(answer) !== most) return 0;
  return 1 / sum(counts.values(), (count) => +(count === most));
}

/**
 * One try from each of k groups is k independent samples. This is their pass@k, averaged over all
 * such choices. Both figures then come from the same replies, which cancels most of their noise.
 * @param {boolean[][]} groups k of them
 */
export const passAcross = (groups) =>
  1 - groups.reduce((miss, group) => miss * Number(mean(group, (right) => +!right)), 1);

/** @param {Reply} reply to a short problem */
const voteOf = ({ text, finished }) => (finished ? text.trim() : undefined);

/** @type {(drawn: Drawn[], k: number, way: Drawn['way']) => Reply[][][]} */
const groupsOf = (drawn, k, way) =>
  /** @type {Drawn} */ (drawn.find((one) => one.k === k && one.way === way)).groups;

/** @type {(analysis: Analysis, answers: string[], drawn: Drawn[]) => string[][]} */
function againstSampling({ settings }, answers, drawn) {
  const spans = settings[SHOWN].heldOut.slice(0, answers.length);
  const rows = SHORT_SAMPLING.ks.flatMap((k) =>
    WAYS.map((way) => {
      const groups = groupsOf(drawn, k, way);
      const each = groups[0].length;
      const chances = scores(spans, k, way);
      const spread = Math.sqrt(sum(chances, (chance) => each * chance * (1 - chance)));
      const solved = sum(groups, (own, p) =>
        sum(own, (group) => +group.map(voteOf).includes(answers[p])),
      );
      const expected = `${(each * sum(chances)).toFixed(1)} ± ${spread.toFixed(1)}`;
      return [`${k}`, NAMES[way], `${each * answers.length}`, expected, `${solved}`];
    }),
  );
  return [['k', 'samples', 'groups', 'solved: expected, ± one deviation', 'drawn'], ...rows];
}

/** @type {(answers: string[], drawn: Drawn[]) => string[][]} */
function majority(answers, drawn) {
  const estimate = bootstrap(answers.length);
  const rows = SHORT_SAMPLING.ks.map((k) => {
    const [independent, ...others] = WAYS.map((way) =>
      groupsOf(drawn, k, way).map((own, p) =>
        Number(mean(own, (group) => voteFor(group.map(voteOf), answers[p]))),
      ),
    );
    return [
      `${k}`,
      percent(estimate(independent).mean),
      ...others.flatMap((own) => [
        percent(estimate(own).mean),
        withInterval(estimate(own, independent), true),
      ]),
    ];
  });
  return [['votes', 'independent', 'tries', 'gain', 'even tries', 'gain'], ...rows];
}

/**
 * @param {{ answer: string }[]} problems
 * @param {{ groups: Reply[][][], lengths: number[] }} drawn
 */
export function longTable(problems, { groups, lengths }) {
  const verdicts = groups.map((own, p) =>
    own.map((group) => group.map(({ text }) => CHECKS.numeric(text, problems[p]))),
  );
  const single = verdicts.map((own) => Number(mean(own.flat(), Number)));
  const independent = verdicts.map(passAcross);
  const tries = verdicts.map((own) => Number(mean(own, (group) => +group.includes(true))));
  const estimate = bootstrap(problems.length);
  const k = verdicts[0].length;
  return [
    ['median tokens', 'replies of 50 or more', 'pass@1', `pass@${k}, independent`, 'tries', 'gain'],
    [
      `${median(lengths)}`,
      `${sum(lengths, (length) => +(length >= 50))} of ${lengths.length}`,
      ...[single, independent, tries].map((own) => percent(estimate(own).mean)),
      withInterval(estimate(tries, independent), true),
    ],
  ];
}

/**
 * @param {Analysis} analysis
 * @param {string[]} answers of the problems that were sampled
 * @param {Drawn[]} drawn
 * @returns {Record<string, string[][]>}
 */
export const triesTables = (analysis, answers, drawn) => ({
  tries: byK(analysis),
  'tries-32': byMethod(analysis, 32),
  'tries-100': byMethod(analysis, 100),
  sampled: againstSampling(analysis, answers, drawn),
  majority: majority(answers, drawn),
});
