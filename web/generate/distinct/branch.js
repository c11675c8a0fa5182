// One branch of the search for distinct tries: see search.js.
import { agree } from '../splits.js';
import { Reply } from '../reply.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { DrawOptions, Logprobs, Row, RowOptions } from '../../core/types.js' */
/** @import { Input, Position, Steering } from '../draft.js' */
/** @import { Run } from '../loop.js' */
/** @import { Piece } from '../types.js' */

/** @typedef {{ ids: number[] | Uint32Array, probs: number[] | Float64Array }} Chances The likeliest first. */

const LISTED = 32;
const UNLISTED = -1;

/** @type {(a: number, b: number) => number} ln(eᵃ + eᵇ) */
const logSum = (a, b) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

/**
 * What a draw would choose among, without the cost of sorting all the survivors: the likeliest, the
 * one that it would draw, and one entry for the rest together.
 * @param {Sampler} sampler
 * @param {Row} row
 * @param {RowOptions & DrawOptions} options
 * @returns {Chances}
 */
function mainChances(sampler, row, options) {
  const token = sampler.draw(row, { ...options, logprobs: LISTED });
  const { top, logprob } = /** @type {Logprobs} */ (sampler.logprobs).chain;
  const listed = top.some(({ id }) => id === token) ? top : [...top, { id: token, logprob }];
  const ids = listed.map(({ id }) => id);
  const probs = listed.map((one) => Math.exp(one.logprob));
  if (top.length < LISTED) return { ids, probs };
  // The subtraction's rounding must not outweigh a rest that is tiny.
  const most = row.length * probs[LISTED - 1];
  const rest = Math.min(Math.max(1 - probs.reduce((a, b) => a + b), 0), most);
  return { ids: [...ids, UNLISTED], probs: [...probs, rest] };
}

/**
 * The chance of the tokens that are wanted, together and for the likeliest.
 * @param {Chances} chances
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
 * @param {Chances} chances
 * @param {Set<number>} excluded
 * @param {number} uniform
 */
function uniformAvoiding(chances, excluded, uniform) {
  const { ids, probs } = chances;
  let left = uniform * massOf(chances, (id) => !excluded.has(id)).total;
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
  /** At each position, what the chain left before any rewind. @type {WeakMap<Position, Chances>} */
  #chances = new WeakMap();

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
    /** @type {Steering} */
    const steering = {
      mayFail: excluded.size > 0,
      uniformFor: (at, sampler, row, options) => {
        const uniform = isGreedy ? 0 : sampler.uniform;
        const avoids = at.position === position && excluded.size > 0;
        const chances = avoids
          ? sampler.filter(row, options)
          : mainChances(sampler, row, { ...options, uniform });
        if (!this.#chances.has(at)) this.#chances.set(at, chances);
        return avoids ? uniformAvoiding(chances, excluded, uniform) : uniform;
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
    const chances = /** @type {Chances} */ (this.#chances.get(at));
    const drawn = new Set([token]);
    // Other ways to split the text that a grammar forces would only give the same replies again.
    for (const id of (grammars.whole ?? grammars.calls) && at.isForced ? chances.ids : []) {
      if (id === UNLISTED) continue;
      const bytes = vocabulary.bytes(id);
      if (bytes.length <= at.forcedBytes.length && agree(bytes, at.forcedBytes)) drawn.add(id);
    }
    const before = at.position === this.#start.position ? this.#start.excluded : [];
    const excluded = new Set([...before, ...drawn]);
    const rest = massOf(chances, (id) => !excluded.has(id));
    // The token that a rewind led to may not have been listed.
    const chance = massOf(chances, (id) => drawn.has(id)).total || chances.probs.at(-1) || 1;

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
