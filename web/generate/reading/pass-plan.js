// Where a loop's passes over a text end.
//
// On a model that mixes positions, rows repeat only if a text is always split alike. A loop that
// must be repeatable there has fixed passes: the prompt in pieces from its start, and then one for
// each token.

/** @import { Model } from '../models/types.js' */
/** @import { Text } from './text.js' */

/** The most tokens in one pass. It bounds the wait for an abort, and the logits in memory. */
export const PASS_LIMIT = 256;

export class PassPlan {
  #model;
  #promptLength;
  #isRepeatable;

  /**
   * @param {Model} model
   * @param {number} promptLength
   * @param {boolean} isRepeatable
   */
  constructor(model, promptLength, isRepeatable) {
    this.#model = model;
    this.#promptLength = promptLength;
    this.#isRepeatable = isRepeatable;
  }

  get isFixed() {
    return this.#isRepeatable && Boolean(this.#model.mixesPositions);
  }

  get #shortContextLength() {
    return this.#model.shortContextLength ?? Infinity;
  }

  /**
   * The end of the pass that begins at `start`.
   * @param {number} start
   * @param {number} next the index of the first token that needs a row
   * @param {number} maxRows
   */
  endOfPass(start, next, maxRows) {
    if (this.isFixed) return this.#endOfFixedPass(start);
    const end = this.#endOfPiece(start, next + 1);
    return end <= next ? end : this.#endOfRows(next, maxRows);
  }

  /**
   * Whether all the rows that a text lacks may come from one pass, beside other texts.
   * @param {Text} text
   * @param {number} maxRows
   */
  allowsBatch({ next, length, count }, maxRows) {
    if (length > this.#endOfRows(next, maxRows)) return false;
    // Texts that are scored whole make the same batch every time. Replies that grow do not.
    return !this.isFixed || (count > 1 && next >= this.#promptLength);
  }

  /**
   * How much of a cache, up to `most` tokens, was made by the fixed passes.
   * @param {readonly number[]} passEnds
   * @param {number} most
   */
  fixedLength(passEnds, most) {
    let length = 0;
    for (const end of passEnds) {
      if (end > most || end !== this.#endOfFixedPass(length)) break;
      length = end;
    }
    return length;
  }

  /** @param {number} start */
  #endOfFixedPass(start) {
    return start < this.#promptLength ? this.#endOfPiece(start, this.#promptLength) : start + 1;
  }

  /**
   * With LongRoPE, the first piece of a long text must be long itself.
   * @param {number} start
   * @param {number} length of the text
   */
  #endOfPiece(start, length) {
    const short = this.#shortContextLength;
    return start <= short && length > short ? short + 1 : Math.min(start + PASS_LIMIT, length);
  }

  /**
   * With LongRoPE, the row of a short text must not come from the pass of a long one.
   * @param {number} next
   * @param {number} maxRows
   */
  #endOfRows(next, maxRows) {
    const short = this.#shortContextLength;
    return Math.min(next + maxRows, next < short ? short : Infinity);
  }
}
