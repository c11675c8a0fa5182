// What a request leaves open for each token of one reply: after healing, a grammar and tool calls.
import { utf8 } from '../../core/validate.js';
import { ReplyGrammar } from '../../reply/grammar.js';
import { spell } from '../../reply/spell.js';
import { Healing } from './healing.js';
import { both, hasBit } from '../../reply/masks.js';
import { CONTEXT_TOKENS, textOf, usualSplit } from '../splits.js';
import { ToolCalls } from './tool-calls.js';

/** @import { Piece as Text } from '../../reply/text.js' */
/** @import { Run } from '../loop.js' */

const NO_BYTES = new Uint8Array();
/** What ends a string in JSON, and a number. */
const VALUE_ENDS = ['"', ','];

export class Constraints {
  #run;
  #length = 0;
  #healing;
  /** Holds all of the answer. */
  #grammar;
  /** Holds only the calls in an answer that is free. */
  #freeCalls;
  /** The token of each of VALUE_ENDS. @type {(number | undefined)[] | undefined} */
  #valueEnds;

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

  /** Whether the next token belongs to a grammar's text or a call. */
  get isHeld() {
    return Boolean(this.#grammar?.matcher || this.#freeCalls?.isInCall || this.#forcedText());
  }

  /**
   * If a JSON value could end after `guesses`, the tokens that end it and the text that is then forced.
   * @param {number[]} tokens the prompt and the reply
   * @param {number[]} guesses
   */
  closingTokens(tokens, guesses) {
    const length = this.#length;
    this.#valueEnds ??= VALUE_ENDS.map((end) => spell(this.#run.vocabulary, utf8(end))[0]);
    for (const [i, end] of this.#valueEnds.entries()) {
      if (end === undefined) continue;
      const forced = this.#pushAllowed([...guesses, end]) > guesses.length && this.#forcedText();
      this.rewind(length);
      if (!forced) continue;
      const before = [...tokens.slice(-CONTEXT_TOKENS), ...guesses];
      return usualSplit(this.#run, before, utf8(VALUE_ENDS[i] + forced));
    }
    return [];
  }

  /**
   * The guesses before the first that is not allowed.
   * @param {number[]} guesses
   */
  allowedStart(guesses) {
    const length = this.#length;
    const count = this.#pushAllowed(guesses);
    if (count > 0) this.rewind(length);
    return guesses.slice(0, count);
  }

  /**
   * Pushes tokens up to the first that is not allowed, and returns how many.
   * @param {number[]} tokens
   */
  #pushAllowed(tokens) {
    const length = this.#length;
    for (const token of tokens) {
      const healing = this.#healing?.allowed();
      if (healing && !hasBit(healing, token)) break;
      if ((this.#grammar ?? this.#freeCalls)?.allows(token) === false) break;
      this.push(token);
    }
    return this.#length - length;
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
