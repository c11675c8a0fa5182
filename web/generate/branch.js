// One branch of the search for distinct tries: see distinct.js.
import { agree } from './healing.js';
import { Reply } from './reply.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, Survivors } from '../core/types.js' */
/** @import { Input, Position } from './draft.js' */
/** @import { Run } from './loop.js' */
/** @import { Piece } from './types.js' */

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
export class Branch {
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
