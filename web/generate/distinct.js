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
import { chainFacts } from '../request/index.js';
import { agree } from './healing.js';
import { Reply } from './reply.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, Survivors } from '../core/types.js' */
/** @import { Input, Position } from './draft.js' */
/** @import { Pieces, Run } from './loop.js' */
/** @import { Passes } from './passes.js' */
/** @import { Piece } from './types.js' */

/**
 * How many replies may be thrown away, as repeats of a text in other tokens or as dead ends.
 * @param {number} n
 */
const mostWasted = (n) => 16 * n + 64;

/** @type {(a: number, b: number) => number} ln(eᵃ + eᵇ) */
const logSum = (a, b) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

/**
 * The chance of the survivors that are wanted, together and for the likeliest.
 * @param {Survivors} survivors
 * @param {(token: number) => boolean} isWanted
 */
function massOf({ ids, probs }, isWanted) {
  let [total, greatest] = [0, 0];
  for (let i = 0; i < ids.length; i++) {
    if (!isWanted(ids[i])) continue;
    total += probs[i];
    greatest ||= probs[i];
  }
  return { total, greatest };
}

/**
 * The uniform that draws the token which `uniform` would draw if `excluded` were not there.
 * @param {Survivors} survivors
 * @param {Set<number>} excluded
 * @param {number} uniform
 */
function uniformAvoiding(survivors, excluded, uniform) {
  const { ids, probs } = survivors;
  let left = uniform * massOf(survivors, (id) => !excluded.has(id)).total;
  let middle;
  for (let i = 0, before = 0; i < ids.length && left >= 0; before += probs[i++]) {
    if (excluded.has(ids[i]) || probs[i] === 0) continue;
    middle = Math.min(before + probs[i] / 2, 1 - 2 ** -53);
    left -= probs[i];
  }
  return middle;
}

/** The replies that begin with some tokens and go on with none of some others. */
class Branch {
  /** Branches are taken in the order of this: the log of the time, or minus that of the chance. */
  rank = -Infinity;
  /** A greedy branch that the beam has dropped is used only to make up the number. */
  isDropped = false;
  /** What the first token is drawn from, while it is at hand. @type {Input | undefined} */
  input;
  /** Those that have not been yielded. @type {Piece[]} */
  pieces = [];
  /** All of the reply so far. */
  text = '';
  /** @type {Reply | undefined} */
  reply;

  #run;
  #start;
  /** The log of the chance of the tokens before `#split`. */
  #logprob;
  /** The first position from which no branch has been split. */
  #split;
  /** The reply's tokens before that, and their logprobs; later branches share them. */
  #history;
  /** At each position, what the chain left before any rewind. @type {WeakMap<Position, Survivors>} */
  #survivors = new WeakMap();

  /**
   * @param {Run} run
   * @param {object} start
   * @param {Sampler} start.sampler
   * @param {{ tokens: number[], logprobs: Logprobs[] }} start.history its parent's
   * @param {number} start.position how much of that it shares
   * @param {Set<number>} start.excluded
   * @param {number} start.logprob
   */
  constructor(run, start) {
    this.#run = run;
    this.#start = start;
    this.#logprob = start.logprob;
    this.#split = start.position;
    this.#history = start.history;
  }

  /**
   * Most branches are never reached, so a reply is made only when it is needed.
   * @param {number} index
   */
  begin(index) {
    const { sampler, position, excluded, history } = this.#start;
    const { isGreedy, resume } = this.#run;
    const tokens = history.tokens.slice(0, position);
    const logprobs = history.logprobs.slice(0, position - resume.length);
    this.#history = { tokens, logprobs };
    const steering = {
      mayFail: excluded.size > 0,
      /** @type {(at: Position, survivors: Survivors) => number | undefined} */
      uniformFor: (at, survivors) => {
        if (!this.#survivors.has(at)) this.#survivors.set(at, survivors);
        const uniform = isGreedy ? 0 : at.beforeDraw.uniform;
        const avoids = at.position === position && excluded.size > 0;
        return avoids ? uniformAvoiding(survivors, excluded, uniform) : uniform;
      },
    };
    const start = { index, sampler, given: [...tokens], logprobs: [...logprobs], steering };
    return (this.reply = new Reply(this.#run, start));
  }

  /**
   * After a draw: keeps the new piece, and returns the branches of the tokens that have settled.
   * @returns {Branch[]}
   */
  collect() {
    const reply = /** @type {Reply} */ (this.reply);
    const { draft } = reply;
    const end = Math.min(draft.settled, this.#run.limit);
    const settled = draft.from(this.#split).filter(({ position }) => position < end);
    const branches = settled.flatMap((at) =>
      this.#splitAt(at, draft.tokens[this.#run.prompt.length + at.position]),
    );
    const piece = reply.nextPiece();
    if (piece) this.pieces.push(piece);
    this.text += piece?.text ?? '';
    return branches;
  }

  /**
   * @param {Position} at
   * @param {number} token
   * @returns {Branch[]} none if no other token could stand there
   */
  #splitAt(at, token) {
    const { vocabulary, isGreedy, grammars } = this.#run;
    const survivors = /** @type {Survivors} */ (this.#survivors.get(at));
    const drawn = new Set([token]);
    // Other ways to split the text that a grammar forces would only give the same replies again.
    for (const id of (grammars.whole ?? grammars.calls) && at.isForced ? survivors.ids : []) {
      const bytes = vocabulary.bytes(id);
      if (bytes.length <= at.forcedBytes.length && agree(bytes, at.forcedBytes)) drawn.add(id);
    }
    const before = at.position === this.#start.position ? this.#start.excluded : [];
    const excluded = new Set([...before, ...drawn]);
    const rest = massOf(survivors, (id) => !excluded.has(id));
    // After a rewind, a cut may have let in a token that it had not kept.
    const chance = massOf(survivors, (id) => drawn.has(id)).total || survivors.probs.at(-1) || 1;

    const [logprob, history, { position }] = [this.#logprob, this.#history, at];
    this.#logprob += Math.log(chance);
    this.#split++;
    history.tokens.push(token);
    if (at.logprobs) history.logprobs.push(at.logprobs);
    if (isGreedy) this.rank = -this.#logprob;
    if (rest.total === 0) return [];

    const parent = at.beforeDraw.clone();
    const wait = -Math.log1p(-parent.fork().uniform);
    const start = { sampler: parent.fork(), history, position, excluded, logprob };
    const branch = new Branch(this.#run, start);
    branch.rank = isGreedy
      ? -logprob - Math.log(rest.greatest)
      : logSum(this.rank, Math.log(wait / rest.total) - logprob);
    branch.input = { row: at.input.row, allowed: at.input.allowed };
    return [branch];
  }
}

/** @type {(a: Branch, b: Branch) => number} */
const byRank = (a, b) => +a.isDropped - +b.isDropped || a.rank - b.rank || 0;

/**
 * A beam needs the chances that a greedy stage would hide.
 * @param {Sampler} sampler
 */
function withoutGreed(sampler) {
  const copy = sampler.clone();
  copy.setChain(sampler.chain.filter((stage) => !chainFacts([stage]).isGreedy));
  return copy;
}

/**
 * Yields the replies in their order. The first of a sampled request streams; any other comes whole,
 * once it is known to be no repeat.
 * @param {Run} run
 * @param {Passes} passes
 * @param {Sampler} sampler
 * @returns {Pieces}
 */
export async function* distinctPieces(run, passes, sampler) {
  const { n, isGreedy, resume, stats } = run;
  const first = new Branch(run, {
    sampler: isGreedy ? withoutGreed(sampler) : sampler,
    history: { tokens: resume, logprobs: [] },
    position: resume.length,
    excluded: new Set(),
    logprob: 0,
  });
  /** In the order of their ranks. */
  const branches = [first];
  const texts = new Set();
  const width = isGreedy ? n : passes.width;
  let [begun, wasted] = [0, 0];

  const wanted = () => branches.slice(0, n - texts.size);
  const next = () =>
    wanted()
      .filter(({ reply }) => !reply?.finish)
      .slice(0, width);
  /** @param {Branch[]} advanced */
  function collect(advanced) {
    branches.push(...advanced.flatMap((branch) => branch.collect()));
    branches.sort(byRank).splice(n + mostWasted(n));
  }

  while (wanted().length > 0 && wasted < mostWasted(n)) {
    const advanced = next();
    const replies = advanced.map((branch) => branch.reply ?? branch.begin(begun++));
    const unfinished = replies.filter(({ finish }) => !finish);
    if (unfinished.length > 0 && !(await passes.advance(unfinished))) {
      const index = texts.size;
      const empty = { text: '', answer: '', reasoning: '', tokens: [] };
      return yield { index, ...empty, stats: { ...stats }, finish: 'abort' };
    }
    collect(advanced);

    // A new branch draws from its parent's row, and so keeps up with the batch.
    for (let branch; (branch = next().find(({ input }) => input));) {
      const input = /** @type {Input} */ (branch.input);
      branch.input = undefined;
      branch.begin(begun++).draw(input);
      collect([branch]);
    }
    for (const [i, branch] of branches.entries()) {
      branch.input = undefined;
      branch.isDropped = isGreedy && i >= n - texts.size;
    }

    if (!isGreedy) yield* first.pieces.splice(0);
    while (wanted()[0]?.reply?.finish) {
      const { reply, text, pieces } = /** @type {Branch} */ (branches.shift());
      const whole = text + JSON.stringify(reply?.constraints.outcome().toolCalls);
      if (reply?.finish === 'failed' || texts.has(whole)) {
        wasted++;
        continue;
      }
      const index = texts.add(whole).size - 1;
      for (const piece of pieces) yield { ...piece, index, stats: { ...stats } };
    }
  }
}
