// Token healing. A prompt that ends inside a word ends in tokens that the model has seldom seen
// there. So they are taken back, and the reply must begin by spelling their text again.
import { agree, beginsCharacter, bytesOf, tokensSpelling } from '../splits.js';
import { maskOf } from '../../reply/masks.js';

/** @import { Vocabulary } from '../../core/types.js' */

/** Enough for the start of a long word. */
const MOST_TAKEN_BACK = 8;

/**
 * How many of the prompt's tokens to take back: the last, and those before it that one longer token
 * could replace along with it, as " America" does " A" and "me".
 * @param {Vocabulary} vocabulary
 * @param {number[]} prompt
 * @param {number[]} resume a reply that began without healing goes on without
 */
export function countToHeal(vocabulary, prompt, resume) {
  for (let count = Math.min(MOST_TAKEN_BACK, prompt.length - 1); count > 0; count--) {
    const tokens = prompt.slice(-count);
    const text = bytesOf(vocabulary, tokens);
    if (tokens.some((token) => vocabulary.isControl(token)) || !beginsCharacter(text[0])) continue;
    const goesFurther = (/** @type {number} */ token) =>
      vocabulary.bytes(token).length > text.length;
    if (count > 1 && !tokensSpelling(vocabulary, text).some(goesFurther)) continue;
    const resumed = bytesOf(vocabulary, resume.slice(0, text.length));
    return text.length > 0 && agree(text, resumed) ? count : 0;
  }
  return 0;
}

export class Healing {
  #vocabulary;
  #text;
  /** How many bytes the reply has, for each of its lengths in tokens. */
  #offsets = [0];

  /**
   * @param {Vocabulary} vocabulary
   * @param {Uint8Array} text of the tokens that were taken back
   */
  constructor(vocabulary, text) {
    this.#vocabulary = vocabulary;
    this.#text = text;
  }

  get #spelled() {
    return this.#offsets[this.#offsets.length - 1];
  }

  /** @param {number} token */
  push(token) {
    this.#offsets.push(this.#spelled + this.#vocabulary.bytes(token).length);
  }

  /** @param {number} length */
  rewind(length) {
    this.#offsets.length = length + 1;
  }

  /** What is still to be spelled. */
  get rest() {
    return this.#text.subarray(this.#spelled);
  }

  allowed() {
    if (this.rest.length === 0) return undefined;
    return maskOf(tokensSpelling(this.#vocabulary, this.rest), this.#vocabulary.size);
  }
}
