// Follows a reply that may call tools, and holds each call to the tools' grammar. It has the methods
// of a grammar's matcher, so that it too can wait for the end of the model's thinking.
import { spell } from '../../reply/spell.js';
import { hasBit, maskOf, setBit, without } from '../../reply/masks.js';
import { bytesOf, textOf } from '../splits.js';

/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Grammar, Matcher } from '../../grammar/index.js' */
/** @import { Tools } from './tools.js' */
/** @import { Mask } from '../types.js' */

/**
 * @typedef {object} CallRules
 * @property {Vocabulary} vocabulary
 * @property {Tools} tools
 * @property {Grammar} call of the JSON of one call; a closing tag stands for its end token
 * @property {Grammar} [answer] of a reply that calls nothing
 */

/** A call's start tag, and the reply's end token. */
export const TOKENS_AROUND_A_CALL = 2;

export class ToolCalls {
  /** @type {number[]} */
  #tokens = [];
  /** The JSON of each lies from `start` to `end`. @type {{ start: number, end: number, matcher: Matcher }[]} */
  #calls = [];
  #rules;
  #maxTokens;
  #answer;
  #lineBreak;

  /**
   * @param {CallRules} rules
   * @param {number} [maxTokens]
   */
  constructor(rules, maxTokens = Infinity) {
    const { tools, vocabulary, answer } = rules;
    this.#rules = rules;
    this.#maxTokens = maxTokens;
    this.#answer = answer?.matcher({ maxTokens });
    [this.#lineBreak] = spell(vocabulary, Uint8Array.of(0x0a));
    if (!tools.tags && tools.isDemanded) this.#open(maxTokens);
  }

  get length() {
    return this.#tokens.length;
  }

  /** The matcher of the call that is being written. */
  get #call() {
    const last = this.#calls.at(-1);
    return last?.end === Infinity ? last.matcher : undefined;
  }

  /** Whether the last token was part of a call's JSON. */
  get isInCall() {
    return Boolean(this.#call?.length);
  }

  /** @param {number} room */
  #open(room) {
    const matcher = this.#rules.call.matcher({ maxTokens: room });
    this.#calls.push({ start: this.length, end: Infinity, matcher });
  }

  /** @param {number} gap how many tokens come first */
  #mayOpen(gap) {
    const { tools, call } = this.#rules;
    const fits = this.#maxTokens - this.length - gap >= call.minTokens + TOKENS_AROUND_A_CALL;
    const isFirst = this.#calls.length === 0;
    return fits && (isFirst ? !this.#answer?.length : tools.mayCallSeveral);
  }

  /** @returns {Mask | undefined} undefined where any token will do */
  allowed() {
    const { tools, vocabulary, answer } = this.#rules;
    const { tags } = tools;
    const call = this.#call;
    if (!tags) return call?.allowed();
    if (call && !call.isComplete) return call.allowed();
    if (call) {
      const mask = without(call.allowed(), vocabulary.endTokens, vocabulary.size);
      setBit(mask, tags.end);
      return mask;
    }
    if (!tools.isDemanded && !answer) {
      return this.#mayOpen(0) ? undefined : without(undefined, [tags.start], vocabulary.size);
    }

    // A reply under a grammar is either an answer or calls, with a line break between them.
    const isAfterCall = this.#tokens.at(-1) === tags.end;
    const mask =
      this.#calls.length > 0
        ? maskOf(vocabulary.endTokens, vocabulary.size)
        : (this.#answer?.allowed().slice() ?? maskOf([], vocabulary.size));
    if (this.#mayOpen(0)) setBit(mask, tags.start);
    if (isAfterCall && this.#lineBreak !== undefined && this.#mayOpen(1))
      setBit(mask, this.#lineBreak);
    return mask;
  }

  /** @param {number} token */
  allows(token) {
    if (this.#call && !this.#call.isComplete) return this.#call.allows(token);
    const mask = this.allowed();
    return !mask || hasBit(mask, token);
  }

  /** @param {number} token */
  accept(token) {
    const { tools, vocabulary } = this.#rules;
    const call = this.#call;
    const closes = tools.tags ? token === tools.tags.end : vocabulary.endTokens.includes(token);
    const opens = !call && token === tools.tags?.start;
    if (call?.isComplete && closes) this.#calls[this.#calls.length - 1].end = this.length;
    else if (call) call.accept(token);
    else if (!opens && this.#calls.length === 0) this.#answer?.accept(token);
    this.#tokens.push(token);
    if (opens) this.#open(this.#maxTokens - this.length - 1);
  }

  /** @param {number} length */
  rewind(length) {
    this.#tokens.length = length;
    this.#calls = this.#calls.filter(({ start }) => start <= length);
    const last = this.#calls.at(-1);
    if (last && last.end >= length) {
      last.end = Infinity;
      last.matcher.rewind(length - last.start);
    }
    this.#answer?.rewind(Math.min(length, this.#answer.length));
  }

  forcedText() {
    const matcher = this.#call ?? (this.#answer?.length ? this.#answer : undefined);
    return matcher?.forcedText() ?? '';
  }

  get wasLimited() {
    return (
      this.#calls.some(({ matcher }) => matcher.wasLimited) || Boolean(this.#answer?.wasLimited)
    );
  }

  /**
   * The calls that have been closed.
   * @returns {{ name: string, arguments: any }[]}
   */
  get closed() {
    const { vocabulary } = this.#rules;
    return this.#calls
      .filter(({ end }) => end < Infinity)
      .map(({ start, end }) =>
        JSON.parse(textOf(bytesOf(vocabulary, this.#tokens.slice(start, end)))),
      );
  }
}
