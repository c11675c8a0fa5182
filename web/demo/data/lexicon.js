// A vocabulary as the page uses it: to name tokens, and to find them by their text.
import { showBytes } from './token-text.js';

/** @import { Vocabulary } from 'logit-sieve/text' */

export class Lexicon {
  /** Made on the first search. @type {string[] | undefined} */
  #texts;

  /**
   * @param {number} size
   * @param {Vocabulary} [vocabulary] without one, tokens have only their ids
   */
  constructor(size, vocabulary) {
    this.size = size;
    this.vocabulary = vocabulary;
  }

  /** A token as visible text. */
  label = (/** @type {number} */ id) =>
    this.vocabulary && id < this.size ? showBytes(this.vocabulary.bytes(id)) : `#${id}`;

  /** @param {number[]} ids */
  text(ids) {
    const bytes = ids.flatMap((id) => [...(this.vocabulary?.bytes(id) ?? [])]);
    return new TextDecoder().decode(Uint8Array.from(bytes));
  }

  /**
   * The tokens that hold this text, the closest first. `#42` is the token with that id.
   * @param {string} query
   * @returns {number[]}
   */
  find(query) {
    const { vocabulary, size } = this;
    const id = Number(/^\s*#?(\d+)\s*$/.exec(query)?.[1] ?? size);
    const byId = id < size ? [id] : [];
    if (!vocabulary || query === '') return byId;
    const decoder = new TextDecoder();
    this.#texts ??= Array.from({ length: size }, (_, id) => decoder.decode(vocabulary.bytes(id)));
    const wanted = query.replaceAll('␣', ' ').replace(/↵|\\n/g, '\n').replaceAll('⇥', '\t');
    const lower = wanted.toLowerCase();
    /** @type {number[][]} */
    const [exact, near, within] = [[], [], []];
    this.#texts.forEach((text, id) => {
      const folded = text.toLowerCase();
      if (!folded.includes(lower)) return;
      (text === wanted ? exact : folded.trim() === lower.trim() ? near : within).push(id);
    });
    return [...new Set([...exact, ...byId, ...near, ...within])];
  }
}
