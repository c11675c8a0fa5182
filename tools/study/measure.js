// The part of the study that needs the model.
import { describeChain } from '../eval/chains.js';
import { runExact } from '../eval/exact.js';
import { openJournal } from '../eval/journal.js';
import { loadModelFor } from '../eval/load.js';
import { progressBar } from '../eval/progress.js';
import { PLACEHOLDER } from '../eval/prompts.js';
import { inGroups, runSampled } from '../eval/sampled.js';
import { DEFAULT_MODEL } from '../model/index.js';
import { LONG_SAMPLING, SETTINGS, SHORT_SAMPLING, SHOWN } from './methods.js';
import { EXAMPLES, WORKED_EXAMPLE } from './problems.js';

/** @import { Job } from '../eval/job.js' */
/** @import { Reply } from '../eval/sampled.js' */
/** @import { Plan } from '../eval/sampled.js' */

/** @typedef {{ prompt: string, answer: string }} Generated */

/**
 * @typedef {object} Drawn the replies of one way to take k samples
 * @property {number} k
 * @property {'independent' | 'stratified' | 'even'} way
 * @property {Reply[][][]} groups by problem
 */

/** @typedef {import('logit-sieve').Stage[]} Chain */

/**
 * @param {Job} job with one chain
 * @param {number} maxTokens
 * @param {Plan[]} plans
 * @returns {Promise<Reply[][][]>} by plan and problem
 */
async function draw(job, maxTokens, plans) {
  const { onProgress, stop } = progressBar('replies');
  const own = { ...job, onProgress };
  /** @type {Reply[][][]} */
  const all = plans.map(() => []);
  try {
    for await (const { replies } of runSampled(own, { seed: 1, maxTokens, batch: 1000 }, plans)) {
      replies.forEach((some, i) => all[i].push(some));
    }
  } finally {
    stop();
  }
  return all;
}

/** @param {string} journalPath */
export async function startMeasuring(journalPath) {
  const model = await loadModelFor({ model: DEFAULT_MODEL, dtype: 'fp32', threads: 1 });
  const journal = await openJournal(journalPath);

  /** @type {(problems: Generated[], examples: string, chains: Chain[]) => Job} */
  const jobOf = (problems, examples, chains) => ({
    model,
    journal,
    candidates: chains.map((chain) => ({ label: describeChain(chain), chain })),
    problems: problems.map((problem, i) => ({ ...problem, place: `item ${i + 1}` })),
    framing: { template: examples + PLACEHOLDER, raw: true, stops: ['\n'] },
  });

  return {
    /**
     * @param {Generated[]} problems
     * @param {Chain[]} chains
     */
    exact(problems, chains) {
      const { onProgress, stop } = progressBar('problems');
      return runExact({ ...jobOf(problems, EXAMPLES, chains), onProgress }).finally(stop);
    },

    /** @type {(problems: Generated[]) => Promise<Drawn[]>} */
    async short(problems) {
      const { n, ks } = SHORT_SAMPLING;
      const spacings = /** @type {const} */ (['stratified', 'even']);
      const spread = ks.flatMap((k) => spacings.map((spacing) => ({ k, spacing })));
      const plans = spread.map((tries) => ({ count: n - (n % tries.k), tries }));
      const [independent, ...tried] = await draw(
        jobOf(problems, EXAMPLES, [SETTINGS[SHOWN].chain]),
        SHORT_SAMPLING.maxTokens,
        [{ count: n }, ...plans],
      );
      /** @type {(k: number, way: Drawn['way'], replies: Reply[][]) => Drawn} */
      const drawn = (k, way, replies) => ({
        k,
        way,
        groups: replies.map((all) => inGroups(all, k)),
      });
      return [
        ...ks.map((k) => drawn(k, 'independent', independent)),
        ...spread.map(({ k, spacing }, i) => drawn(k, spacing, tried[i])),
      ];
    },

    /**
     * @param {'short' | 'long'} task
     * @param {Generated[]} problems
     * @param {Chain} chain
     * @param {{ k: number, groups: number }} size
     * @returns {Promise<Reply[][][]>} by problem and group
     */
    async distinct(task, problems, chain, { k, groups }) {
      const job = jobOf(problems, task === 'short' ? EXAMPLES : WORKED_EXAMPLE, [chain]);
      const { maxTokens } = task === 'short' ? SHORT_SAMPLING : LONG_SAMPLING;
      const [replies] = await draw(job, maxTokens, [
        { count: k * groups, tries: { k, spacing: 'distinct' } },
      ]);
      return replies.map((all) => inGroups(all, k));
    },

    /**
     * @param {Generated[]} problems
     * @param {Chain} chain
     */
    async long(problems, chain) {
      const { k, maxTokens } = LONG_SAMPLING;
      const [replies] = await draw(jobOf(problems, WORKED_EXAMPLE, [chain]), maxTokens, [
        { count: k * k, tries: { k, spacing: 'stratified' } },
      ]);
      return {
        groups: replies.map((all) => inGroups(all, k)),
        lengths: replies.flat().map(({ text }) => model.tokenizer.encode(text).length),
      };
    },

    dispose: model.release,
  };
}
