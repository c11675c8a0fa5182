// The reply's bytes, and how many of them can no longer turn out to be part of a stop string or of
// an unfinished character. Bytes are kept in strings, one to a code unit, for the string searches.

/** @import { Settings } from './settings.js' */

/** @param {Uint8Array} bytes */
const spell = (bytes) => bytes.reduce((text, byte) => text + String.fromCharCode(byte), '');

/** @param {string} bytes */
const decode = (bytes) =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(
    Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
  );

const CONTINUATION = /[\x80-\xbf]/;
const OPEN_CHARACTER = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;

export class ReplyText {
  #settings;
  #stops;
  #bytes = '';
  /** Token i of the reply has the bytes from offsets[i] to offsets[i + 1]. */
  #offsets = [0];
  #takenTokens = 0;
  #takenBytes = 0;
  /** @type {number | undefined} */
  #stopAt;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#stops = settings.stop.map((text) => spell(new TextEncoder().encode(text)));
    for (const token of settings.resume ?? []) this.push(token);
    this.#takenTokens = this.#offsets.length - 1;
    this.#takenBytes = this.#wholeUpTo(this.#bytes.length);
  }

  /** @param {number} token */
  push(token) {
    const { vocabulary, endTokens, dropLeadingSpace } = this.#settings;
    const isText = token < vocabulary.size && !endTokens.includes(token);
    const bytes = isText ? spell(vocabulary.bytes(token)) : '';
    const isFirst = this.#offsets.length === 1;
    this.#bytes += isFirst && dropLeadingSpace ? bytes.replace(/^ /, '') : bytes;
    this.#offsets.push(this.#bytes.length);
  }

  /**
   * Removes the tokens from `position` on, and returns their text.
   * @param {number} position
   */
  withdraw(position) {
    const start = this.#offsets[position];
    const text = decode(this.#bytes.slice(this.#wholeUpTo(start)));
    this.#bytes = this.#bytes.slice(0, start);
    this.#offsets.length = position + 1;
    return text;
  }

  /**
   * The position of the token in which the last `characters` begin; with none, the next position.
   * @param {number} characters
   */
  positionBefore(characters) {
    let start = this.#bytes.length;
    while (characters > 0 && start > 0) if (!CONTINUATION.test(this.#bytes[--start])) characters--;
    return this.#offsets.findLastIndex((offset) => offset <= start);
  }

  /** Whether the last token completed a stop string. The text then ends before the earliest. */
  endsInStop() {
    const tokenStart = this.#offsets[this.#offsets.length - 2];
    for (const stop of this.#stops) {
      const at = this.#bytes.indexOf(stop, tokenStart - stop.length + 1);
      if (at >= 0) this.#stopAt = Math.min(at, this.#stopAt ?? at);
    }
    return this.#stopAt !== undefined;
  }

  /**
   * How many more tokens are final, given that only the first `settled` cannot be withdrawn.
   * @param {number} settled
   */
  finalTokens(settled) {
    const end = this.#offsets[settled];
    const limit = Math.min(end, ...this.#stops.map((stop) => this.#possibleStart(stop, end)));
    for (let position = settled; position > this.#takenTokens; position--) {
      const offset = this.#offsets[position];
      if (offset <= limit && this.#wholeUpTo(offset) === offset)
        return position - this.#takenTokens;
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

  /** The text that is left, without a stop string or an unfinished character. */
  takeRest() {
    return this.#takeUpTo(this.#stopAt ?? this.#wholeUpTo(this.#bytes.length));
  }

  /** @param {number} end */
  #takeUpTo(end) {
    const text = decode(this.#bytes.slice(this.#takenBytes, end));
    this.#takenBytes = end;
    return text;
  }

  /**
   * Where the character that is unfinished at `end` begins; otherwise `end`.
   * @param {number} end
   */
  #wholeUpTo(end) {
    const tail = this.#bytes.slice(Math.max(end - 3, 0), end);
    return end - (OPEN_CHARACTER.exec(tail)?.[0].length ?? 0);
  }

  /**
   * The first offset from which the bytes up to `end` could grow into `stop`.
   * @param {string} stop
   * @param {number} end
   */
  #possibleStart(stop, end) {
    let start = Math.max(end - stop.length + 1, 0);
    while (!stop.startsWith(this.#bytes.slice(start, end))) start++;
    return start;
  }
}
