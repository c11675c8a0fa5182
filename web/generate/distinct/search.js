// Distinct tries: samples without replacement, as in stochastic beam search (Kool et al. 2019).
//
// Give every possible reply a clock that rings after a random time, exponential with the reply's
// probability as its rate. The order in which they ring is a sample without replacement, and it can be
// found without listing them. The first to ring in any set of replies is an ordinary sample of that
// set. Each token that it draws splits off a branch: the replies that have another token there. Clocks
// have no memory, so the first of those rings a further exponential time later, with the branch's
// probability as its rate. The first n to ring thus lie in the n earliest branches.
//
// A branch's random numbers come from its parent's, so the order of the work changes no reply.
// A greedy request ranks by probability in place of time, which is beam search.
import { chainFacts } from '../../request/index.js';
import { Branch } from './branch.js';
import { Passes } from '../passes.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Input } from '../draft.js' */
/** @import { Pieces, Run } from '../loop.js' */

/**
 * How many replies may be thrown away, as repeats of a text in other tokens or as dead ends.
 * @param {number} n
 */
const mostWasted = (n) => 16 * n + 64;

/** @type {(a: Branch, b: Branch) => number} */
const byRank = (a, b) => +a.isDropped - +b.isDropped || a.rank - b.rank || 0;

/**
 * Where a branch belongs among those that are in order.
 * @type {(branches: Branch[], branch: Branch) => number}
 */
function indexFor(branches, branch) {
  let [low, high] = [0, branches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byRank(branches[middle], branch) <= 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * A beam needs the chances that a greedy stage would hide.
 * @param {Sampler} sampler
 */
function withoutGreed(sampler) {
  const copy = sampler.clone();
  copy.setChain(sampler.chain.filter((stage) => !chainFacts([stage]).isGreedy));
  return copy;
}

/** The earliest branches, and the texts of those that have been given. */
class Search {
  /** In the order of their ranks. */
  #branches;
  #run;
  #texts = new Set();
  #begun = 0;
  #wasted = 0;

  /**
   * @param {Run} run
   * @param {Branch} first
   */
  constructor(run, first) {
    this.#run = run;
    this.#branches = [first];
  }

  /** How many replies have been given. */
  get given() {
    return this.#texts.size;
  }

  /** The branches that hold the replies still to come, as far as is known. */
  get #wanted() {
    return this.#branches.slice(0, this.#run.n - this.given);
  }

  get isOver() {
    return this.#wanted.length === 0 || this.#wasted >= mostWasted(this.#run.n);
  }

  /**
   * Takes the earliest unfinished branches one token further.
   * @param {Passes} passes
   * @returns {Promise<boolean>} false if aborted
   */
  async advance(passes) {
    const { n, isGreedy } = this.#run;
    // A beam compares replies of one length, so all of it must move together.
    const width = isGreedy ? n : passes.width;
    const next = () => this.#wanted.filter(({ reply }) => !reply?.finish).slice(0, width);
    const advanced = next();
    const replies = advanced.map((branch) => branch.reply ?? branch.begin(this.#begun++));
    if (!(await passes.advance(replies.filter(({ finish }) => !finish)))) return false;
    const added = this.#collect(advanced);

    // A new branch draws from its parent's row, and so keeps up with the batch.
    for (let branch; (branch = next().find(({ input, reply }) => input && !reply));) {
      branch.begin(this.#begun++).draw(/** @type {Input} */ (branch.input));
      added.push(...this.#collect([branch]));
    }
    for (const branch of added) branch.input = undefined;
    if (isGreedy) this.#branches.forEach((branch, i) => (branch.isDropped = i >= n - this.given));
    return true;
  }

  /**
   * Ranks the branches that the last draws have split off, and returns them.
   * @param {Branch[]} advanced
   */
  #collect(advanced) {
    const { n, isGreedy } = this.#run;
    const branches = this.#branches;
    const added = advanced.flatMap((branch) => branch.collect());
    // Only a greedy branch's rank changes as it goes on.
    if (isGreedy) branches.sort(byRank);
    for (const branch of added) branches.splice(indexFor(branches, branch), 0, branch);
    branches.splice(n + mostWasted(n));
    return added;
  }

  /** The pieces of each reply that has finished, and that no other can come before. */
  *takeFinished() {
    while (!this.isOver && this.#branches[0].reply?.finish) {
      const { reply, text, pieces } = /** @type {Branch} */ (this.#branches.shift());
      const whole = text + JSON.stringify(reply?.constraints.outcome().toolCalls ?? []);
      if (reply?.finish === 'failed' || this.#texts.has(whole)) {
        this.#wasted++;
        continue;
      }
      const index = this.#texts.add(whole).size - 1;
      for (const piece of pieces) yield { ...piece, index, stats: { ...this.#run.stats } };
    }
  }
}

/**
 * Yields the replies in their order. The first of a sampled request streams; any other comes whole,
 * once it is known to be no repeat.
 * @param {Run} run
 * @param {Sampler} sampler
 * @returns {Pieces}
 */
export async function* distinctPieces(run, sampler) {
  const { isGreedy, resume, stats } = run;
  const first = new Branch(run, {
    sampler: isGreedy ? withoutGreed(sampler) : sampler,
    history: { tokens: resume, logprobs: [] },
    position: resume.length,
    excluded: new Set(),
    logprob: 0,
  });
  const search = new Search(run, first);
  const passes = new Passes(run);
  try {
    while (!search.isOver && (await search.advance(passes))) {
      if (!isGreedy) yield* first.pieces.splice(0);
      yield* search.takeFinished();
    }
  } finally {
    passes.close();
  }
  if (search.isOver) return;
  const nothing = { text: '', answer: '', reasoning: '', tokens: [] };
  yield { index: search.given, ...nothing, stats: { ...stats }, finish: 'abort' };
}
