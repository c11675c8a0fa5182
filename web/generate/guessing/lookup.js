// Guesses from the text so far: finds where its last tokens stood before, and what followed there.

/** The text is indexed by its runs of this many tokens, longest first. */
const RUN_LENGTHS = [8, 3, 2, 1];
/** How many earlier places of a run are compared, and how far back. They keep a search's cost flat. */
const MOST_CANDIDATES = 32;
const LONGEST_MATCH = 32;
/** A match of this length shows that the reply is copying. */
const COPYING = 3;
/** An edit tends to go on within this many tokens of where it left off, in the reply and the source. */
const NEAR = 6;
const NEAR_EVIDENCE = 2;

/** Where each run of `length` tokens stands in a text. Two runs may share a key. */
class RunIndex {
  #text;
  #length;
  /** @type {Map<number, number>} by key, the end of its latest run */
  #latest = new Map();
  /** @type {number[]} by a run's end, the end of the one before with its key; 0 for none */
  earlier = [0];

  /**
   * @param {number[]} text
   * @param {number} length
   */
  constructor(text, length) {
    this.#text = text;
    this.#length = length;
  }

  /** The key of the run at the text's end, small enough for an engine's fastest integers. */
  #lastKey() {
    const text = this.#text;
    let key = 0;
    for (let at = Math.max(text.length - this.#length, 0); at < text.length; at++) {
      key = (Math.imul(key, 1_000_003) + text[at]) & 0x3fffffff;
    }
    return key;
  }

  /** Call it after a token is added to the text. */
  push() {
    const key = this.#lastKey();
    this.earlier.push(this.#latest.get(key) ?? 0);
    this.#latest.set(key, this.#text.length);
  }

  /** Call it before a token is taken off the text. */
  pop() {
    this.#latest.set(this.#lastKey(), this.earlier.pop() ?? 0);
  }
}

/** A `Source` of guessers.js. */
export class Lookup {
  isFree = true;
  /** @type {number[]} the expected tokens, the prompt and the reply */
  #text = [];
  #indexes = RUN_LENGTHS.map((length) => new RunIndex(this.#text, length));
  #expectedLength;
  /** Where the next guess stands in the text, and the length of the match before it. */
  #match = { next: 0, length: 0 };
  /** Where the reply last stopped copying, and how many tokens ago. */
  #copied = { next: 0, age: Infinity };

  /**
   * @param {number[]} expected what the reply should resemble
   * @param {number[]} prompt
   * @param {number} trust the evidence that the reply will begin as expected
   */
  constructor(expected, prompt, trust) {
    for (const token of expected.concat(prompt)) this.#push(token);
    this.#expectedLength = expected.length;
    if (expected.length > 0) this.#match.length = trust;
  }

  /** @param {number} token */
  #push(token) {
    this.#text.push(token);
    for (const index of this.#indexes) index.push();
  }

  /** @param {number} length */
  rewind(length) {
    while (this.#text.length > this.#expectedLength + length) {
      for (const index of this.#indexes) index.pop();
      this.#text.pop();
    }
    this.#match.length = 0;
  }

  /** @param {number} token */
  accept(token) {
    const { next, length } = this.#match;
    const wasRight = length > 0 && this.#text[next] === token;
    this.#push(token);
    this.#match = { next: next + 1, length: wasRight ? length + 1 : 0 };
    if (this.#match.length >= COPYING) this.#copied = { next: next + 1, age: 0 };
    else this.#copied.age++;
  }

  evidence() {
    // A longest match that has just grown is still the longest.
    if (this.#match.length > 0) return this.#match.length;
    const { next, age } = this.#copied;
    this.#match = this.#longestMatch(age < Infinity ? next : this.#text.length);
    if (this.#match.length === 0) return;
    const resumes = age <= NEAR && Math.abs(this.#match.next - next) <= NEAR;
    return this.#match.length + (resumes ? NEAR_EVIDENCE : 0);
  }

  /** @param {number} near of equal matches, the nearest to this index wins */
  #longestMatch(near) {
    const text = this.#text;
    let best = { next: 0, length: 0 };
    /** @param {number} next */
    function consider(next) {
      const most = Math.min(next, LONGEST_MATCH);
      let length = 0;
      while (length < most && text[next - 1 - length] === text[text.length - 1 - length]) length++;
      const isNearer = Math.abs(next - near) < Math.abs(best.next - near);
      if (length > best.length || (length === best.length && isNearer)) best = { next, length };
    }

    for (const { earlier } of this.#indexes) {
      let next = earlier[text.length];
      for (let tried = 0; next > 0 && tried < MOST_CANDIDATES; tried++, next = earlier[next])
        consider(next);
      if (best.length > 0) break;
    }
    for (let next = Math.max(near - NEAR, 1); next <= near + NEAR && next < text.length; next++)
      consider(next);
    return best;
  }

  /** @param {number} count */
  guess(count) {
    // A match that runs into the end of the text is a cycle, which goes on.
    const cycle = this.#text.slice(this.#match.next, this.#match.next + count);
    return Array.from({ length: count }, (_, i) => cycle[i % cycle.length]);
  }
}
