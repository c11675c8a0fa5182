// A vocabulary as the page uses it: to name tokens, and to find them by their text.
import { ReplyText } from '../../reply/text.js';
import { showBytes } from './token-text.js';

/** @import { Vocabulary } from 'logit-sieve/text' */

/** Each vocabulary's tokens as text, made on the first search. @type {WeakMap<Vocabulary, string[]>} */
const TEXTS = new WeakMap();

export class Lexicon {
  /**
   * @param {number} size
   * @param {Vocabulary} [vocabulary] without one, tokens have only their ids
   * @param {Float32Array} [logits] of the step that is being looked at
   */
  constructor(size, vocabulary, logits) {
    this.logits = logits;
    this.size = size;
    this.vocabulary = vocabulary;
  }

  /** A token as visible text. */
  label = (/** @type {number} */ id) =>
    this.vocabulary && id < this.size ? showBytes(this.vocabulary.bytes(id)) : `#${id}`;

  /** @returns {(id: number) => string} the text that each token of a reply adds to it */
  decoder() {
    const text = new ReplyText({ vocabulary: /** @type {Vocabulary} */ (this.vocabulary) });
    let length = 0;
    return (id) => {
      text.push(id);
      return text.take(text.finalTokens(++length)).text;
    };
  }

  /** @param {number[]} ids */
  text = (ids) => ids.map(this.decoder()).join('');

  /**
   * The tokens that hold this text, whole matches first, and then the likeliest first. `#42` is the token with that id.
   * @param {string} query
   * @returns {number[]}
   */
  find(query) {
    const { vocabulary, size, logits } = this;
    const id = Number(/^\s*#?(\d+)\s*$/.exec(query)?.[1] ?? size);
    const byId = id < size ? [id] : [];
    if (!vocabulary || query === '') return byId;
    const decoder = new TextDecoder();
    const texts =
      TEXTS.get(vocabulary) ??
      Array.from({ length: size }, (_, id) => decoder.decode(vocabulary.bytes(id)));
    TEXTS.set(vocabulary, texts);
    const wanted = query.replaceAll('␣', ' ').replace(/↵|\\n/g, '\n').replaceAll('⇥', '\t');
    const lower = wanted.toLowerCase();
    /** @type {number[][]} */
    const [exact, near, within] = [[], [], []];
    texts.forEach((text, id) => {
      const folded = text.toLowerCase();
      if (!folded.includes(lower)) return;
      (text === wanted || text === ` ${wanted}`
        ? exact
        : folded.trim() === lower.trim()
          ? near
          : within
      ).push(id);
    });
    // With no step, ids are the best guide: a tokenizer numbers common tokens first.
    for (const ids of logits ? [exact, near, within] : [])
      ids.sort((a, b) => Number(logits?.[b]) - Number(logits?.[a]));
    return [...new Set([...exact, ...byId, ...near, ...within])];
  }
}
