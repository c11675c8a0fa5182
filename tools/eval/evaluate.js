// One evaluation, from checked options to the contents of results.json.
import { relative } from 'node:path';
import { sum } from 'd3';
import { passAtK } from 'logit-sieve';
import { chanceOf, COVERAGE } from './coverage.js';
import { runExact } from './exact.js';
import { MANIFEST } from './packages.js';
import { withChain } from './requests.js';
import { inGroups, runSampled } from './sampled.js';
import { asCurve, bootstrap } from './statistics.js';

/** @import { Job } from './job.js' */
/** @import { Options } from './options.js' */
/** @import { Plan, Spacing } from './sampled.js' */

const FORMAT = 1;
const DIGITS = 8;

/** @typedef {number[][]} Scores pass@k by k and problem */

/**
 * @typedef {object} Outcome of one chain; `facts` go into the results as they are
 * @property {Scores} scores of independent samples
 * @property {object} facts
 * @property {{ spacing: Spacing, scores: Scores, facts?: object }[]} tries
 * @property {Scores} [bound]
 */

/**
 * @param {Job} job
 * @param {Options} options
 * @returns {Promise<Outcome[]>}
 */
async function scoreExact(job, { ks, spacings }) {
  const widthsOnly = spacings.length === 0;
  return (await runExact(job, { widthsOnly })).map((byProblem) => {
    /** @param {keyof typeof COVERAGE} way */
    const scoresOf = (way) => ks.map((k) => byProblem.map((spans) => COVERAGE[way](spans, k)));
    return {
      scores: scoresOf('independent'),
      facts: { q: byProblem.map(chanceOf) },
      tries: spacings.map((spacing) => ({
        spacing,
        scores: scoresOf(/** @type {'stratified' | 'even'} */ (spacing)),
      })),
      bound: widthsOnly ? undefined : scoresOf('bound'),
    };
  });
}

/**
 * @param {Job} job
 * @param {NonNullable<Options['sampling']>} sampling
 * @param {Plan[]} plans
 * @returns by chain and plan: for each problem, how many groups hold a right reply (an independent
 *   reply is a group of one); and how many replies in all met the token limit, or could not be marked
 */
async function tally(job, sampling, plans) {
  const tallies = job.candidates.map(() =>
    plans.map(() => ({ solved: /** @type {number[]} */ ([]), unfinished: 0, unmarked: 0 })),
  );
  for await (const { problem, chain, replies } of runSampled(job, sampling, plans)) {
    for (const [i, { tries }] of plans.entries()) {
      const verdicts = [];
      for (const { text } of replies[i]) {
        verdicts.push(await sampling.check.isRight(text, job.problems[problem]));
      }
      const own = tallies[chain][i];
      own.solved[problem] = sum(inGroups(verdicts, tries?.k ?? 1), (one) => +one.includes(true));
      own.unfinished += sum(replies[i], ({ finished }) => +!finished);
      own.unmarked += sum(verdicts, (verdict) => +(verdict === undefined));
    }
  }
  return tallies;
}

/**
 * passAtK takes any k of n replies as a group, which holds only for independent ones. So tries are
 * drawn in groups of each k, and their score is the share of groups that hold a right reply.
 * @param {Job} job
 * @param {Options} options
 * @param {NonNullable<Options['sampling']>} sampling
 * @returns {Promise<Outcome[]>}
 */
async function scoreSampled(job, { ks, spacings }, sampling) {
  const { n } = sampling;
  /** @type {Plan[]} */
  const plans = [{ count: n }];
  // One try is an ordinary sample, which the first plan has.
  const planNumbers = spacings.map((spacing) =>
    ks.map((k) => (k === 1 ? 0 : plans.push({ count: n - (n % k), tries: { k, spacing } }) - 1)),
  );
  return (await tally(job, sampling, plans)).map((byPlan) => {
    const [{ solved: right, unfinished }] = byPlan;
    const scores = ks.map((k) => right.map((count) => passAtK(n, count, k)));
    const tries = spacings.map((spacing, s) => {
      const solved = planNumbers[s].map((plan) => byPlan[plan].solved);
      const unfinished = sum(planNumbers[s].filter(Boolean), (plan) => byPlan[plan].unfinished);
      const shares = ks.map((k, i) => solved[i].map((count) => count / Math.floor(n / k)));
      return { spacing, scores: shares, facts: { solved, unfinished } };
    });
    const unmarked = sum(byPlan, (own) => own.unmarked);
    return { scores, facts: { right, unfinished, unmarked }, tries };
  });
}

/**
 * Each chain's curves, with their paired differences.
 * @param {Outcome[]} outcomes
 * @param {number[]} ks
 */
function summarize(outcomes, ks) {
  const estimate = bootstrap(outcomes[0].scores[0].length);
  /** @type {(scores: Scores, baseline?: Scores) => import('./statistics.js').Curve} */
  const curveOf = (scores, baseline) =>
    asCurve(
      scores.map((values, i) => estimate(values, baseline?.[i])),
      DIGITS,
    );
  return outcomes.map(({ scores, facts, tries, bound }) => {
    /** @param {Scores} own */
    function withGain(own) {
      // At k = 1 there is no gain to be in doubt about.
      const spread = own.map((values, i) => (ks[i] === 1 ? scores[i] : values));
      return { ...curveOf(spread), gain: curveOf(spread, scores) };
    }
    const spaced = tries.map((one) => [one.spacing, { ...withGain(one.scores), ...one.facts }]);
    return {
      ...curveOf(scores),
      difference: curveOf(scores, outcomes[0].scores),
      ...facts,
      ...(tries.length > 0 && { tries: Object.fromEntries(spaced) }),
      ...(bound && { bound: withGain(bound) }),
    };
  });
}

/**
 * @param {Options} options
 * @param {Pick<Job, 'model' | 'journal' | 'onProgress'>} means
 */
export async function evaluate(options, means) {
  const { file, problems, sampling, ks, source, framing } = options;
  const candidates = [
    ...options.chains,
    ...options.requests.map((request) => withChain(request, means.model)),
  ];
  const job = { ...means, problems, framing, candidates };
  const outcomes = await (sampling
    ? scoreSampled(job, options, sampling)
    : scoreExact(job, options));
  const curves = summarize(outcomes, ks);
  return {
    format: FORMAT,
    library: MANIFEST.version,
    mode: sampling ? 'sampled' : 'exact',
    file: relative('.', file),
    model: source.model,
    dtype: source.dtype,
    template: framing.template,
    raw: framing.raw,
    ...(framing.chatArgs && { chatArgs: framing.chatArgs }),
    stop: framing.stops.length > 1 ? framing.stops : (framing.stops[0] ?? null),
    ...(sampling && {
      n: sampling.n,
      seed: sampling.seed,
      maxTokens: sampling.maxTokens,
      check: sampling.check.name,
      marking: sampling.check.marking,
    }),
    problems: problems.map(({ prompt, answer }) => ({ prompt, answer })),
    ks,
    chains: candidates.map((candidate, i) => ({ ...candidate, ...curves[i] })),
  };
}
