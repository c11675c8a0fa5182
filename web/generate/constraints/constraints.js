// What a request leaves open for each token of one reply: after healing, a grammar and tool calls.
import { utf8 } from '../../core/validate.js';
import { ReplyGrammar } from '../../reply/grammar.js';
import { Healing } from './healing.js';
import { both, hasBit } from '../masks.js';
import { textOf, usualSplit } from '../splits.js';
import { ToolCalls } from './tool-calls.js';

/** @import { Piece as Text } from '../../reply/text.js' */
/** @import { Run } from '../loop.js' */

const NO_BYTES = new Uint8Array();

export class Constraints {
  #run;
  #length = 0;
  #healing;
  /** Holds all of the answer. */
  #grammar;
  /** Holds only the calls in an answer that is free. */
  #freeCalls;

  /** @param {Run} run */
  constructor(run) {
    const { vocabulary, healed, grammars } = run;
    const { whole, calls, opening, maxTokens } = grammars;
    this.#run = run;
    if (healed.length > 0) this.#healing = new Healing(vocabulary, healed);
    if (whole) this.#grammar = new ReplyGrammar({ grammar: whole, vocabulary, opening, maxTokens });
    else if (calls) this.#freeCalls = new ToolCalls(calls, maxTokens);
  }

  get #calls() {
    const matcher = this.#grammar?.matcher;
    return matcher instanceof ToolCalls ? matcher : this.#freeCalls;
  }

  /**
   * @param {number} token
   * @returns {number} what the reply's text gets for it: for an end token or a call's JSON, an id
   *   without text
   */
  push(token) {
    this.#grammar?.push(token);
    this.#freeCalls?.accept(token);
    this.#healing?.push(token);
    this.#length++;
    const { endTokens, vocabulary } = this.#run;
    return this.#calls?.isInCall || endTokens.includes(token) ? vocabulary.size : token;
  }

  /** @param {number} length */
  rewind(length) {
    for (const part of [this.#grammar, this.#freeCalls, this.#healing]) part?.rewind(length);
    this.#length = length;
  }

  /** The mask for the next token, if there is one. It is good until the next call. */
  allowed() {
    const [own, healing] = [
      (this.#grammar ?? this.#freeCalls)?.allowed(),
      this.#healing?.allowed(),
    ];
    return healing ? both(own, healing) : own;
  }

  #forcedText() {
    return (this.#grammar ?? this.#freeCalls)?.forcedText() ?? '';
  }

  /** The text that must come next. */
  forcedBytes() {
    const text = this.#forcedText();
    return text ? utf8(text) : (this.#healing?.rest ?? NO_BYTES);
  }

  /**
   * The text that a grammar forces, split as the model would split it.
   * @param {number[]} tokens the prompt and the reply
   */
  forcedTokens(tokens) {
    const text = this.#forcedText();
    return text ? usualSplit(this.#run, tokens, utf8(text)) : [];
  }

  /**
   * The guesses before the first that is not allowed.
   * @param {number[]} guesses
   */
  allowedStart(guesses) {
    const length = this.#length;
    for (const token of guesses) {
      const healing = this.#healing?.allowed();
      if (healing && !hasBit(healing, token)) break;
      if ((this.#grammar ?? this.#freeCalls)?.allows(token) === false) break;
      this.push(token);
    }
    const allowed = guesses.slice(0, this.#length - length);
    if (allowed.length > 0) this.rewind(length);
    return allowed;
  }

  /**
   * A piece's text without the tags around tool calls.
   * @param {Text} piece
   * @returns {Text}
   */
  withoutTags(piece) {
    const { vocabulary, grammars } = this.#run;
    const tags = grammars.calls?.tools.tags;
    if (!tags) return piece;
    const [start, end] = [tags.start, tags.end].map((id) => textOf(vocabulary.bytes(id)));
    const strip = (/** @type {string} */ text) => text.replaceAll(start, '').replaceAll(end, '');
    return { ...piece, text: strip(piece.text), answer: strip(piece.answer) };
  }

  /** What the last piece tells of a reply under a grammar or with tools. */
  outcome() {
    const { prompt, grammars } = this.#run;
    const held = this.#grammar ?? this.#freeCalls;
    // A chat grows with each turn, so its length keeps the ids of its calls apart.
    const toolCalls = (this.#calls?.closed ?? []).map((call, i) => ({
      id: `call_${prompt.length}_${i}`,
      ...call,
    }));
    return { ...(held && { wasLimited: held.wasLimited }), ...(grammars.calls && { toolCalls }) };
  }
}
