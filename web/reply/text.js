// Turns a reply's tokens into final text, with its thinking apart from its answer. Text is final
// once it cannot turn out to be part of a stop string, a tag or an unfinished character.
import { utf8 } from '../core/validate.js';
import { ANSWER, THINKING, TurnBytes } from './turn-bytes.js';

/**
 * @typedef {object} Piece
 * @property {string} text All of it, but for special tokens.
 * @property {string} reasoning The part between the thinking tags.
 * @property {string} answer The part outside them, without the white space that follows them.
 *
 * @typedef {object} TextOptions
 * @property {import('../core/types.js').Vocabulary} vocabulary
 * @property {ArrayLike<number>} [prompt] It may leave the thinking open.
 * @property {readonly number[]} [resume] The reply so far, whose text has been taken.
 * @property {readonly string[]} [stop]
 * @property {number} [minTokens] No stop string begins within this many.
 * @property {{ start?: string, end?: string }} [thinkingTags] By default the vocabulary's.
 * @property {unknown} [grammar] If there is one, no stop string cuts its text short.
 * @property {boolean} [dropLeadingSpace]
 * @property {number} [skipBytes] How many of the first bytes only spell the prompt's end again.
 */

const SPACE = 0x20;
const decoder = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

export class ReplyText {
  #turn;
  #stops;
  #minTokens;
  #dropLeadingSpace;
  /** Token i of the reply has the bytes from offsets[i] to offsets[i + 1]. */
  #offsets;
  /** Where the text begins. */
  #start;
  #takenTokens = 0;
  #takenBytes = 0;
  /** @type {{ start: number, end: number } | undefined} The first stop string to be completed. */
  #stop;

  /** @param {TextOptions} options */
  constructor(options) {
    const { vocabulary, prompt = [], resume = [], stop = [], grammar, thinkingTags } = options;
    this.#turn = new TurnBytes(vocabulary, prompt, thinkingTags, Boolean(grammar));
    // The longest first, since of two that end together it is the one that counts.
    this.#stops = (grammar ? [] : stop).map(utf8).sort((a, b) => b.length - a.length);
    this.#minTokens = options.minTokens ?? 0;
    this.#dropLeadingSpace = options.dropLeadingSpace;
    this.#offsets = [this.#turn.length];
    this.#start = this.#turn.length + (options.skipBytes ?? 0);
    for (const token of resume) this.#offsets.push(this.#turn.push(token));
    this.#takenTokens = resume.length;
    this.#takenBytes = this.#turn.wholeUpTo(this.#turn.length);
  }

  /** How the prompt leaves the thinking, and the tokens that are its tags. */
  get opening() {
    return this.#turn.opening;
  }

  get isThinking() {
    return this.#turn.isThinking;
  }

  /** @param {number} token */
  push(token) {
    const from = this.#turn.length;
    const to = this.#turn.push(token);
    this.#offsets.push(to);
    // Byte by byte, so that the result is the same however the text is split into tokens.
    for (let end = from + 1; end <= to; end++) this.#stop ??= this.#stopEndingAt(end);
  }

  /** @param {number} end */
  #stopEndingAt(end) {
    const turn = this.#turn;
    const earliest = Math.max(this.#textStart(), this.#offsets[this.#minTokens] ?? Infinity);
    const stop = this.#stops.find((bytes) => {
      const start = end - bytes.length;
      if (start < earliest || !turn.hasAt(start, bytes)) return false;
      // A stop string that holds the end tag can only be meant for the end of the thinking.
      return turn.isAll(ANSWER, start, end) || turn.holdsEndTag(bytes);
    });
    return stop && { start: end - stop.length, end };
  }

  #textStart() {
    const isDropped = this.#dropLeadingSpace && this.#turn.hasAt(this.#start, [SPACE]);
    return this.#start + (isDropped ? 1 : 0);
  }

  /**
   * Removes the tokens from `position` on, and returns their text.
   * @param {number} position
   */
  withdraw(position) {
    const start = this.#offsets[position];
    const { text } = this.#piece(this.#turn.wholeUpTo(start), this.#turn.length);
    this.#turn.truncate(start);
    this.#offsets.length = position + 1;
    if (this.#stop && this.#stop.end > start) this.#stop = undefined;
    return text;
  }

  /** Whether a stop string has been completed. The text then ends before it. */
  endsInStop() {
    return this.#stop !== undefined;
  }

  /**
   * How far the bytes up to `end` are final.
   * @param {number} end
   */
  #finalUpTo(end) {
    const turn = this.#turn;
    const starts = [...this.#stops, ...turn.spelledTags].map((one) => turn.possibleStart(one, end));
    return Math.min(turn.wholeUpTo(end), this.#stop?.start ?? end, ...starts);
  }

  /**
   * How many more tokens are final, given that only the first `settled` cannot be withdrawn.
   * @param {number} settled
   */
  finalTokens(settled) {
    const limit = this.#finalUpTo(this.#offsets[settled]);
    for (let position = settled; position > this.#takenTokens; position--) {
      const offset = this.#offsets[position];
      const isWhole = offset <= limit && this.#turn.wholeUpTo(offset) === offset;
      if (isWhole) return position - this.#takenTokens;
    }
    return 0;
  }

  /**
   * The text of the next `count` tokens.
   * @param {number} count
   */
  take(count) {
    this.#takenTokens += count;
    return this.#takeUpTo(this.#offsets[this.#takenTokens]);
  }

  /** All the text that is final, even of part of a token. For a loop that never withdraws. */
  takeFinal() {
    return this.#takeUpTo(this.#stop?.start ?? this.#finalUpTo(this.#turn.length));
  }

  /** The text that is left, without a stop string or an unfinished character. */
  takeRest() {
    return this.#takeUpTo(this.#stop?.start ?? this.#turn.wholeUpTo(this.#turn.length));
  }

  /** The whole characters that have not been taken. */
  get untaken() {
    return this.#piece(this.#takenBytes, this.#turn.wholeUpTo(this.#turn.length)).text;
  }

  /**
   * For a runtime that decodes the tokens itself, where the stop string is: after `count` tokens and
   * the next one's first `bytes`. `tail` is the text from there on, with its special tokens.
   */
  findStop() {
    if (!this.#stop) return undefined;
    const [turn, { start }] = [this.#turn, this.#stop];
    const count = this.#offsets.findLastIndex((offset) => offset <= start);
    const tail = decoder.decode(turn.slice(start, turn.wholeUpTo(turn.length)));
    return { count, bytes: turn.textBytes(this.#offsets[count], start), tail };
  }

  /** @param {number} end */
  #takeUpTo(end) {
    const piece = this.#piece(this.#takenBytes, end);
    this.#takenBytes = Math.max(this.#takenBytes, end);
    return piece;
  }

  /**
   * @param {number} from
   * @param {number} end
   * @returns {Piece}
   */
  #piece(from, end) {
    const start = Math.max(from, this.#textStart());
    /** @param {number} [part] */
    const textOf = (part) => decoder.decode(this.#turn.textBytes(start, end, part));
    return { text: textOf(), answer: textOf(ANSWER), reasoning: textOf(THINKING) };
  }
}
