// Holds a reply to a grammar. A model that thinks does so freely, and the grammar holds from the end
// of its thinking.
import { SieveError } from '../core/errors.js';
import { hasBit, maskOf, setBit } from './masks.js';

/** @import { Vocabulary } from '../core/types.js' */
/** @import { Grammar } from '../grammar/index.js' */

/**
 * Where a reply stands before the grammar's text: it may begin to think, is thinking, may leave a
 * blank line after its thinking, or must begin the text.
 * @typedef {'first' | 'thinking' | 'gap' | 'text'} Phase
 */

const NEWLINE = 0x0a;

/** @type {WeakMap<Vocabulary, { plain: Uint32Array, newlines: number[] }>} */
const cache = new WeakMap();

/**
 * The mask of the tokens that are text, and the tokens of nothing but line breaks.
 * @param {Vocabulary} vocabulary
 */
function kindsOf(vocabulary) {
  let kinds = cache.get(vocabulary);
  if (kinds) return kinds;
  kinds = { plain: maskOf([], vocabulary.size), newlines: [] };
  for (let id = 0; id < vocabulary.size; id++) {
    const bytes = vocabulary.bytes(id);
    if (bytes.length === 0 || vocabulary.isControl(id)) continue;
    setBit(kinds.plain, id);
    if (bytes.every((byte) => byte === NEWLINE)) kinds.newlines.push(id);
  }
  cache.set(vocabulary, kinds);
  return kinds;
}

export class ReplyGrammar {
  #grammar;
  #vocabulary;
  #maxTokens;
  #tags;
  /** @type {Phase[]} At the start, and after each token that comes before the grammar's text. */
  #phases;
  /** @type {ReturnType<Grammar['matcher']> | undefined} */
  #matcher;

  /**
   * @param {object} options
   * @param {Grammar} options.grammar
   * @param {Vocabulary} options.vocabulary
   * @param {import('./text.js').ReplyText['opening']} options.opening
   * @param {number} [options.maxTokens] counts the thinking and the end token
   */
  constructor({ grammar, vocabulary, opening, maxTokens = Infinity }) {
    const { isThinking, hasThought, tags } = opening;
    if (isThinking && !tags) {
      throw new SieveError('UNSUPPORTED', 'a grammar needs thinking tags of one token each');
    }
    const least = grammar.minTokens + (isThinking ? 1 : 0);
    if (maxTokens < least) {
      const message = `the shortest reply that fits takes ${least} tokens, and the limit is ${maxTokens}`;
      throw new SieveError('INVALID_OPTION', message);
    }
    this.#grammar = grammar;
    this.#vocabulary = vocabulary;
    this.#maxTokens = maxTokens;
    this.#tags = tags ?? { start: -1, end: -1 };
    this.#phases = [isThinking ? 'thinking' : tags && !hasThought ? 'first' : 'text'];
  }

  get #phase() {
    return this.#matcher?.length ? 'text' : this.#phases[this.#phases.length - 1];
  }

  /** How many tokens are left for the grammar's text, and for what may still come before it. */
  get #room() {
    return this.#maxTokens - (this.#phases.length - 1);
  }

  get #text() {
    const limit = this.#room < Infinity ? { maxTokens: this.#room } : {};
    return (this.#matcher ??= this.#grammar.matcher(limit));
  }

  /** The tokens that may come next, and that leave the grammar's text still to begin. */
  #detours() {
    const spare = this.#room - this.#grammar.minTokens;
    if (this.#phase === 'first' && spare >= 2) return [this.#tags.start];
    return this.#phase === 'gap' && spare >= 1 ? kindsOf(this.#vocabulary).newlines : [];
  }

  /**
   * The mask for the next token. It is good until the next call.
   * @returns {Uint32Array}
   */
  allowed() {
    if (this.#phase === 'thinking') {
      const { plain } = kindsOf(this.#vocabulary);
      const mustClose = this.#room - 1 <= this.#grammar.minTokens;
      const mask = mustClose ? new Uint32Array(plain.length) : plain.slice();
      setBit(mask, this.#tags.end);
      return mask;
    }
    const detours = this.#detours();
    const mask = detours.length > 0 ? this.#text.allowed().slice() : this.#text.allowed();
    for (const token of detours) setBit(mask, token);
    return mask;
  }

  /** @param {number} token */
  allows(token) {
    if (this.#phase === 'thinking') return hasBit(this.allowed(), token);
    return this.#detours().includes(token) || this.#text.allows(token);
  }

  /** @param {number} token one that is allowed */
  push(token) {
    if (this.#phase === 'thinking') this.#pass(token === this.#tags.end ? 'gap' : 'thinking');
    else if (!this.#detours().includes(token) || this.#text.allows(token)) this.#text.accept(token);
    else this.#pass(token === this.#tags.start ? 'thinking' : 'text');
  }

  /** @param {Phase} phase that follows a token which is no part of the grammar's text */
  #pass(phase) {
    this.#phases.push(phase);
    this.#matcher = undefined;
  }

  /** @param {number} length how many of the reply's tokens to keep */
  rewind(length) {
    const before = this.#phases.length - 1;
    if (length >= before) return this.#matcher?.rewind(length - before);
    this.#phases.length = length + 1;
    this.#matcher = undefined;
  }

  clone() {
    const opening = { isThinking: false, hasThought: false, tags: this.#tags };
    const [grammar, vocabulary, maxTokens] = [this.#grammar, this.#vocabulary, this.#maxTokens];
    const copy = new ReplyGrammar({ grammar, vocabulary, opening, maxTokens });
    copy.#phases = [...this.#phases];
    copy.#matcher = this.#matcher?.clone();
    return copy;
  }

  /** The text that must come next, unless the model first thinks or leaves a blank line. */
  forcedText() {
    return this.#phase === 'thinking' ? '' : this.#text.forcedText();
  }

  /** That of the grammar's text, once the thinking is over. */
  get matcher() {
    return this.#matcher;
  }

  get isComplete() {
    return this.#phase !== 'thinking' && this.#text.isComplete;
  }

  /** Whether the token limit closed the thinking, or kept the text from going on. */
  get wasLimited() {
    const thinkingEnd = this.#phases.lastIndexOf('gap');
    const closedLate = thinkingEnd > 0 && this.#maxTokens - thinkingEnd <= this.#grammar.minTokens;
    return closedLate || Boolean(this.#matcher?.wasLimited);
  }
}
