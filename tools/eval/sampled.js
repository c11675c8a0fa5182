// The sampled mode: every chain's replies to every problem, drawing only what the journal lacks.
import { range, sum } from 'd3';
import { errorAt } from './files.js';
import { replyLists } from './filing.js';
import { prepare } from './job.js';
import { digest } from './journal.js';
import { drawReplies } from './replies.js';

/** @import { Sampler } from 'logit-sieve' */
/** @import { List } from './journal.js' */
/** @import { Reply } from './replies.js' */

/** @typedef {'stratified' | 'even'} Spacing */

/**
 * @typedef {object} Plan replies that are wanted from each chain for each problem
 * @property {number} count
 * @property {{ k: number, spacing: Spacing }} [tries] with this they come in groups of k tries, one
 *   group after another; without it they are independent
 */

/** @typedef {{ plan: Plan, list: List, index: number }} Gap a reply that the journal lacks */

/**
 * Seeds depend on no chain, which steadies the differences between chains.
 * @param {Sampler} parent
 * @param {Plan} plan
 * @param {unknown[]} seedInputs
 * @returns {(index: number) => Sampler} the sampler of one of the plan's replies
 */
function samplersFor(parent, { tries }, seedInputs) {
  const seedOf = (/** @type {number[]} */ ...more) =>
    digest([...seedInputs, ...more]).readBigUInt64LE();
  if (!tries) return (index) => parent.fork({ seed: seedOf(index) });

  const { k, spacing } = tries;
  let current = { group: -1, members: /** @type {Sampler[]} */ ([]) };
  return (index) => {
    const group = Math.floor(index / k);
    if (group !== current.group) {
      current = { group, members: parent.tries(k, { seed: seedOf(k, group), spacing }) };
    }
    return current.members[index % k];
  };
}

/**
 * Writes a line for each run of neighbours.
 * @param {Gap[]} gaps
 * @param {Reply[]} replies
 */
function fill(gaps, replies) {
  let first = 0;
  gaps.forEach(({ list, index }, i) => {
    if (gaps[i + 1]?.list === list && gaps[i + 1].index === index + 1) return;
    list.put(gaps[first].index, replies.slice(first, i + 1));
    first = i + 1;
  });
}

/**
 * @param {import('./job.js').Job} job
 * @param {{ seed: number, maxTokens: number, batch: number }} options
 * @param {Plan[]} plans
 * @returns {AsyncGenerator<{ problem: number, chain: number, replies: Reply[][] }>} with a list of
 *   replies for each plan
 */
export async function* runSampled(job, options, plans) {
  const { model, candidates, framing, onProgress } = job;
  const { seed, maxTokens, batch } = options;
  const { tokenized, read, samplerAfter, placeOf } = await prepare(job, () => maxTokens);
  const listFor = replyLists(job, options);
  const lists = tokenized.map(({ promptIds }) =>
    candidates.map(({ chain }) => plans.map((plan) => listFor(chain, promptIds, plan))),
  );
  /** @type {(own: List[]) => Gap[]} */
  const gapsIn = (own) =>
    plans.flatMap((plan, i) =>
      range(plan.count)
        .filter((index) => !own[i].values[index])
        .map((index) => ({ plan, list: own[i], index })),
    );

  const total = lists.flat().length * sum(plans, ({ count }) => count);
  let done = total - sum(lists.flat(), (own) => gapsIn(own).length);
  onProgress?.(done, total);
  for (const [problem, { promptIds }] of tokenized.entries()) {
    let prompt;
    for (const [chain, own] of lists[problem].entries()) {
      const parent = samplerAfter(chain, problem);
      const makers = plans.map((plan) => samplersFor(parent, plan, [seed, promptIds]));
      const gaps = gapsIn(own);
      for (let at = 0; at < gaps.length; at += batch) {
        const some = gaps.slice(at, at + batch);
        let replies;
        try {
          prompt ??= (await read(promptIds)).batch;
          const samplers = some.map(({ plan, index }) => makers[plans.indexOf(plan)](index));
          replies = await drawReplies(model, prompt, samplers, { maxTokens, ...framing });
        } catch (cause) {
          throw errorAt(placeOf(chain, problem), cause);
        }
        fill(some, replies);
        onProgress?.((done += some.length), total);
      }
      yield { problem, chain, replies: plans.map(({ count }, i) => own[i].values.slice(0, count)) };
    }
  }
  onProgress?.(total, total);
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} k
 * @returns {T[][]} as many whole groups of k as there are
 */
export const inGroups = (items, k) =>
  range(Math.floor(items.length / k)).map((group) => items.slice(group * k, (group + 1) * k));
