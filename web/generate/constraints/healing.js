// Token healing. A prompt that ends inside a word ends in a token that the model has seldom seen
// there. So that token is taken back, and the reply must begin by spelling its text again.
import { agree, beginsCharacter, tokensSpelling } from '../splits.js';
import { maskOf } from '../masks.js';

/** @import { Vocabulary } from '../../core/types.js' */

/**
 * The text of the prompt's last token, if it can be taken back; else no bytes.
 * @param {Vocabulary} vocabulary
 * @param {number[]} prompt
 * @param {number[]} resume a reply that began without healing goes on without
 */
export function textToHeal(vocabulary, prompt, resume) {
  const last = prompt[prompt.length - 1];
  const text = vocabulary.bytes(last);
  const resumed = resume.slice(0, text.length).flatMap((token) => [...vocabulary.bytes(token)]);
  const isWholeText = !vocabulary.isControl(last) && beginsCharacter(text[0]);
  const canHeal = prompt.length > 1 && isWholeText && agree(text, Uint8Array.from(resumed));
  return canHeal ? text : new Uint8Array();
}

export class Healing {
  #vocabulary;
  #text;
  /** How many bytes the reply has, for each of its lengths in tokens. */
  #offsets = [0];

  /**
   * @param {Vocabulary} vocabulary
   * @param {Uint8Array} text of the token that was taken back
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
