// A text that a loop wants rows for, and the rows that it has so far.

/** @import { Row } from '../../core/types.js' */

/**
 * @typedef {object} Request
 * @property {number[]} tokens The whole text.
 * @property {number[]} [guesses] Read after it, with a row for each.
 * @property {number} [count] How many of the last tokens get a row. Default 1.
 * @property {number} [unchanged] How many tokens are as when this same array was last read.
 */

/**
 * The length of the prefix that two lists share, up to `most`.
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 * @param {number} [most]
 * @param {number} [known] a length that they are known to share
 */
export function sharedLength(a, b, most = Infinity, known = 0) {
  const end = Math.min(a.length, b.length, most);
  let length = Math.min(known, end);
  while (length < end && a[length] === b[length]) length++;
  return length;
}

/**
 * Puts texts that begin alike next to each other.
 * @type {(a: Text, b: Text) => number}
 */
export function byTokens({ tokens: a }, { tokens: b }) {
  const at = sharedLength(a, b);
  return (a[at] ?? -1) - (b[at] ?? -1);
}

export class Text {
  /** @type {Row[]} */
  rows = [];

  /** @param {Request} request */
  constructor({ tokens, guesses = [], count = 1, unchanged = 0 }) {
    this.tokens = tokens;
    this.guesses = guesses;
    this.count = count;
    this.unchanged = unchanged;
    /** The index of the first token that gets a row. */
    this.first = tokens.length - count;
    /** Guesses included. */
    this.length = tokens.length + guesses.length;
  }

  /** The index of the first token whose row is still missing. */
  get next() {
    return this.first + this.rows.length;
  }

  get isDone() {
    return this.next === this.length;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  slice(start, end) {
    return this.tokens.slice(start, end).concat(this.guessesIn(start, end));
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  guessesIn(start, end) {
    const { length } = this.tokens;
    return this.guesses.slice(Math.max(start - length, 0), Math.max(end - length, 0));
  }

  /**
   * Whether another text wants the same rows. Texts that differ mostly do so at their ends.
   * @param {Text} other
   */
  equals(other) {
    if (other === this) return true;
    const { tokens, guesses } = other;
    return (
      guesses.length + this.guesses.length === 0 &&
      other.first === this.first &&
      other.length === this.length &&
      tokens.findLastIndex((token, i) => token !== this.tokens[i]) < 0
    );
  }

  /**
   * Takes the rows that another text has for the start that they share.
   * @param {Text} other one that is done
   */
  copyRowsFrom(other) {
    if (other.first > this.next) return;
    const end = sharedLength(other.tokens, this.tokens);
    while (this.next < end) this.rows.push(other.rows[this.next - other.first]);
  }
}
