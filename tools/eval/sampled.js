// The sampled mode: every chain's replies to every problem, drawing only what the journal lacks.
import { group, range, sum } from 'd3';
import { complete } from 'logit-sieve/generate';
import { ReplyText } from '../../web/reply/text.js';
import { chainFacts } from '../../web/request/index.js';
import { errorAt } from './files.js';
import { replyLists } from './filing.js';
import { prepare } from './job.js';
import { digest } from './journal.js';

/** @import { Sampler } from 'logit-sieve' */
/** @import { List } from './journal.js' */

/** @typedef {'stratified' | 'even' | 'distinct'} Spacing */

/**
 * @typedef {object} Reply
 * @property {string} text without the thinking, if there is `reasoning`
 * @property {string} [reasoning] none if there was no thinking, or if it is still in `text`
 * @property {boolean} finished false at the token limit
 */

/**
 * @typedef {object} Plan replies that are wanted from each chain for each problem
 * @property {number} count
 * @property {{ k: number, spacing: Spacing }} [tries] with this they come in groups of k tries, one
 *   group after another; without it they are independent
 */

/** @typedef {{ plan: Plan, list: List, index: number }} Gap a reply that the journal lacks */

const PLAIN_TAGS = { start: '<think>', end: '</think>' };

/**
 * @param {Plan[]} plans
 * @param {List[]} lists one for each plan
 * @returns {Gap[]}
 */
const gapsIn = (plans, lists) =>
  plans.flatMap((plan, i) =>
    range(plan.count)
      .filter((index) => !lists[i].values[index])
      .map((index) => ({ plan, list: lists[i], index })),
  );

/**
 * The gaps that each call of `complete` fills. A group of distinct tries is one search.
 * @param {Gap[]} gaps
 * @param {number} batch
 */
function callsFor(gaps, batch) {
  const isDistinct = (/** @type {Gap} */ { plan }) => plan.tries?.spacing === 'distinct';
  const others = gaps.filter((gap) => !isDistinct(gap));
  const groups = group(gaps.filter(isDistinct), ({ plan: { tries }, index }) =>
    [tries?.k, Math.floor(index / Number(tries?.k))].join(),
  );
  return [
    ...range(0, others.length, batch).map((at) => others.slice(at, at + batch)),
    ...groups.values(),
  ];
}

/**
 * Seeds depend on no chain, which steadies the differences between chains.
 * @param {Sampler} parent
 * @param {unknown[]} seedInputs
 * @returns {(gaps: Gap[]) => { sampler: Sampler | Sampler[], n?: number, tries?: 'distinct' }} the
 *   options of the call that draws them
 */
function samplersFrom(parent, seedInputs) {
  const seedOf = (/** @type {number[]} */ ...more) =>
    digest([...seedInputs, ...more]).readBigUInt64LE();
  /** @type {Sampler[]} */
  let members = [];
  let membersKey = '';

  /** @param {Gap} gap */
  function samplerOf({ plan: { tries }, index }) {
    if (!tries) return parent.fork({ seed: seedOf(index) });
    const { k, spacing } = tries;
    const seed = seedOf(k, Math.floor(index / k));
    if (spacing === 'distinct') return parent.fork({ seed });
    if (membersKey !== spacing + seed) members = parent.tries(k, { seed, spacing });
    membersKey = spacing + seed;
    return members[index % k];
  }

  return (gaps) => {
    const { tries } = gaps[0].plan;
    if (tries?.spacing !== 'distinct') return { sampler: gaps.map(samplerOf) };
    return { sampler: samplerOf(gaps[0]), n: tries.k, tries: 'distinct' };
  };
}

/**
 * Writes a line for each run of neighbours. Where fewer distinct replies exist than were asked for,
 * the last one fills the group, which changes no group's mark.
 * @param {Gap[]} gaps
 * @param {Reply[]} replies
 */
function fill(gaps, replies) {
  const filled = gaps.map((_, i) => replies[i] ?? replies.at(-1));
  let first = 0;
  gaps.forEach(({ list, index }, i) => {
    if (gaps[i + 1]?.list === list && gaps[i + 1].index === index + 1) return;
    list.put(gaps[first].index, filled.slice(first, i + 1));
    first = i + 1;
  });
}

/**
 * A reply holds its thinking if it is from an older journal, or if the tags are no tokens of their own.
 * The marking then needs the start tag that was in the prompt.
 * @param {Reply} reply
 */
const withStartTag = (reply) =>
  reply.reasoning === undefined ? { ...reply, text: PLAIN_TAGS.start + reply.text } : reply;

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
  const { tokenized, samplerAfter, placeOf } = await prepare(job, () => maxTokens);
  const listFor = replyLists(job, options);
  const lists = tokenized.map(({ promptIds }) =>
    candidates.map((candidate) => plans.map((plan) => listFor(candidate, promptIds, plan))),
  );
  const everyCall = {
    maxTokens,
    stop: framing.stops,
    dropLeadingSpace: !framing.raw && Boolean(model.addsLeadingSpace),
    // The samplers hold the prompt and their seeds already.
    resume: [],
    // Guesses depend on timing, and so would the last bits of a row.
    speculate: false,
  };

  const total = lists.flat().length * sum(plans, ({ count }) => count);
  let done = total - sum(lists.flat(), (own) => gapsIn(plans, own).length);
  onProgress?.(done, total);
  for (const [problem, { promptIds: prompt }] of tokenized.entries()) {
    const { vocabulary } = model;
    const opensThinking = (/** @type {typeof PLAIN_TAGS | {}} */ thinkingTags) =>
      new ReplyText({ vocabulary, prompt, thinkingTags }).isThinking;
    const isThinking = opensThinking(vocabulary.thinkingTags ? {} : PLAIN_TAGS);
    for (const [chain, own] of lists[problem].entries()) {
      const samplersOf = samplersFrom(samplerAfter(chain, problem), [seed, prompt]);
      const isSplit = opensThinking(chainFacts(candidates[chain].chain).thinkingTags);
      const request = { ...everyCall, ...candidates[chain].grammar, prompt };
      for (const gaps of callsFor(gapsIn(plans, own), batch)) {
        const { replies } = await complete(model, { ...request, ...samplersOf(gaps) }).catch(
          (cause) => Promise.reject(errorAt(placeOf(chain, problem), cause)),
        );
        fill(
          gaps,
          replies.map(({ text, reasoning, finish }) => ({
            text,
            ...((reasoning || isSplit) && { reasoning }),
            finished: finish !== 'length',
          })),
        );
        onProgress?.((done += gaps.length), total);
      }
      const replies = plans.map(({ count }, i) => own[i].values.slice(0, count));
      yield {
        problem,
        chain,
        replies: isThinking ? replies.map((some) => some.map(withStartTag)) : replies,
      };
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
