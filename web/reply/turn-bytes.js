// The bytes of the model's turn, from the prompt's last control token on, and which of them are
// thinking. src/stages/thinking_budget.c follows the same rule: see "Thinking" in docs/methods.md.
import { utf8 } from '../core/validate.js';
import { spell } from './spell.js';

/** @import { Vocabulary } from '../core/types.js' */

/** What a byte belongs to. A gap is the white space between the thinking and the answer. */
export const [ANSWER, THINKING, GAP] = [0, 1, 2];
const PART = 3;
/** Added to the part of a special token's bytes, which no text shows. */
const HIDDEN = 4;

const NEWLINE = 0x0a;
const TAG = /^(<.{2,}>|\[.{2,}\])$/s;
const MENTION = /(["'`\u2018-\u201f«»‹›ʼ＂＇]|[^ \t\r][ \t]+)$/;
const decoder = /* @__PURE__ */ new TextDecoder();
const isSpace = (/** @type {number} */ byte) => byte === 0x20 || (byte >= 9 && byte <= 13);
const isContinuation = (/** @type {number} */ byte) => byte >> 6 === 2;

/**
 * @param {Vocabulary} vocabulary
 * @param {{ start?: string, end?: string }} given
 */
function tagsOf(vocabulary, given) {
  const [start, end] = /** @type {const} */ (['start', 'end']).map((side) => {
    const id = vocabulary.thinkingTags?.[side];
    const text = given[side];
    if (!text) return id === undefined ? undefined : { bytes: vocabulary.bytes(id), id };
    const tokens = spell(vocabulary, utf8(text));
    return { bytes: utf8(text), id: tokens.length === 1 ? tokens[0] : undefined };
  });
  return start && end && { start, end };
}

export class TurnBytes {
  #vocabulary;
  #tags;
  /** @type {number[]} */
  #bytes = [];
  /** @type {number[]} For each byte, the part that the text is in once it has been read. */
  #parts = [];
  /** @type {{ start: number, end: number }[]} Where the tags stand. */
  #found = [];
  #isStructured = false;
  #replyStart = Infinity;
  /** @type {number[]} Where a line begins with no newline: at the reply, and after control tokens. */
  #fresh = [];

  /**
   * @param {Vocabulary} vocabulary
   * @param {ArrayLike<number>} prompt
   * @param {{ start?: string, end?: string } | undefined} givenTags
   * @param {boolean} isStructured whether a grammar holds the answer. Then thinking can only open
   *   the reply, and only line breaks lie between the two.
   */
  constructor(vocabulary, prompt, givenTags, isStructured) {
    this.#vocabulary = vocabulary;
    const tags = (this.#tags = tagsOf(vocabulary, givenTags ?? {}));
    if (tags) this.#readPrompt(prompt, tags);
    this.#fresh.push((this.#replyStart = this.length));
    this.#isStructured = isStructured;
    const [start, end] = [tags?.start.id, tags?.end.id];
    this.opening = {
      isThinking: this.isThinking,
      hasThought: this.#parts.at(-1) === GAP,
      tags: start === undefined || end === undefined ? undefined : { start, end },
    };
  }

  /**
   * @param {ArrayLike<number>} prompt
   * @param {NonNullable<ReturnType<typeof tagsOf>>} tags
   */
  #readPrompt(prompt, { start, end }) {
    const tokens = Array.from(prompt);
    const isTag = (/** @type {number} */ id) => id === start.id || id === end.id;
    const turnStart = tokens.findLastIndex((id) => this.#vocabulary.isControl(id) && !isTag(id));
    // A start tag of several tokens may reach back past that one.
    const reach = start.id === undefined ? start.bytes.length : 0;
    for (const token of tokens.slice(Math.max(turnStart + 1 - reach, 0))) this.push(token);
    // A prompt that ends with the tag means it, whatever comes before.
    const last = this.#bytes.findLastIndex((byte) => !isSpace(byte));
    if (this.hasAt(last + 1 - start.bytes.length, start.bytes)) this.#parts.fill(THINKING, last);
  }

  get length() {
    return this.#bytes.length;
  }

  get #part() {
    const part = (this.#parts.at(-1) ?? ANSWER) & PART;
    return part === GAP && this.length === this.#replyStart ? ANSWER : part;
  }

  get isThinking() {
    return this.#part === THINKING;
  }

  /** The bytes of each tag, which several tokens may spell. */
  get spelledTags() {
    return this.#tags ? [this.#tags.start.bytes, this.#tags.end.bytes] : [];
  }

  /**
   * @param {number} token
   * @returns {number} the new length
   */
  push(token) {
    const vocabulary = this.#vocabulary;
    const { start, end } = this.#tags ?? {};
    const isOtherControl = vocabulary.isControl(token) && token !== start?.id && token !== end?.id;
    const hidden = vocabulary.isSpecial(token) ? HIDDEN : 0;
    const from = this.length;
    for (const byte of vocabulary.bytes(token)) {
      const isBlank = this.#isStructured ? byte === NEWLINE : isSpace(byte);
      const leaves = isOtherControl || (this.#part === GAP && !isBlank);
      this.#parts.push((leaves ? ANSWER : this.#part) | hidden);
      this.#bytes.push(byte);
      this.#findTag(from, hidden);
    }
    if (isOtherControl) this.#fresh.push(this.length);
    return this.length;
  }

  /**
   * Notes a tag that the last byte has completed.
   * @param {number} tokenStart
   * @param {number} hidden
   */
  #findTag(tokenStart, hidden) {
    const { isThinking, length } = this;
    const bytes = this.#tags?.[isThinking ? 'end' : 'start'].bytes;
    const start = length - (bytes?.length ?? 0);
    if (!bytes || !this.hasAt(start, bytes)) return;
    const isTooLate = this.#isStructured && start > this.#replyStart;
    if (!isThinking && (isTooLate || this.#isMentioned(start))) return;
    this.#found.push({ start, end: length });
    this.#parts.fill((isThinking ? GAP : THINKING) | hidden, Math.max(start, tokenStart));
  }

  /**
   * Whether the text only speaks of the tag: it follows a quote, or a space after other text.
   * @param {number} start
   */
  #isMentioned(start) {
    if (!TAG.test(decoder.decode(this.spelledTags[0]))) return false;
    const from = this.#fresh.findLast((offset) => offset <= start) ?? 0;
    const line = Math.max(from, start > 0 ? this.#bytes.lastIndexOf(NEWLINE, start - 1) + 1 : 0);
    return MENTION.test(decoder.decode(this.slice(line, start)));
  }

  /** @type {(start: number, end: number) => Uint8Array} */
  slice(start, end) {
    return Uint8Array.from(this.#bytes.slice(start, end));
  }

  /** @param {number} length */
  truncate(length) {
    this.#bytes.length = this.#parts.length = length;
    while ((this.#fresh.at(-1) ?? 0) > length) this.#fresh.pop();
    while ((this.#found.at(-1)?.end ?? 0) > length) this.#found.pop();
  }

  /**
   * @param {number} start
   * @param {ArrayLike<number>} pattern
   * @param {number} [count] of its bytes to compare
   */
  hasAt(start, pattern, count = pattern.length) {
    for (let i = count - 1; i >= 0; i--) if (this.#bytes[start + i] !== pattern[i]) return false;
    return true;
  }

  /** @param {Uint8Array} bytes */
  holdsEndTag(bytes) {
    return Boolean(this.#tags && `,${bytes},`.includes(`,${this.#tags.end.bytes},`));
  }

  /** @type {(part: number, start: number, end: number) => boolean} */
  isAll(part, start, end) {
    return this.#parts.slice(start, end).every((one) => (one & PART) === part);
  }

  /**
   * The first offset from which the bytes up to `end` could grow into `pattern`.
   * @param {Uint8Array} pattern
   * @param {number} end
   */
  possibleStart(pattern, end) {
    let start = Math.max(end - pattern.length + 1, 0);
    while (!this.hasAt(start, pattern, end - start)) start++;
    return start;
  }

  /**
   * Where the character that is unfinished at `end` begins; otherwise `end`.
   * @param {number} end
   */
  wholeUpTo(end) {
    let start = end - 1;
    while (end - start < 3 && isContinuation(this.#bytes[start])) start--;
    const lead = this.#bytes[start];
    const needed = lead >= 0xc2 && lead <= 0xf4 ? Math.clz32(~lead << 24) : 0;
    return end - start < needed ? start : end;
  }

  /**
   * The bytes that a text shows between two offsets.
   * @param {number} start
   * @param {number} end
   * @param {number} [part] only those of this part, without the tags
   */
  textBytes(start, end, part) {
    const tags = this.#found.slice(this.#found.findLastIndex((tag) => tag.end <= start) + 1);
    const isWanted = (/** @type {number} */ at) =>
      part === undefined
        ? this.#parts[at] < HIDDEN
        : this.#parts[at] === part && !tags.some((tag) => at >= tag.start && at < tag.end);
    return this.slice(start, end).filter((_, i) => isWanted(start + i));
  }
}
