// Walks the fields of a protobuf file, and reads only those that are asked for.
import { badFile } from '../files.js';

/** @import { ByteFile } from '../files.js' */

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {Span & { number: number, integer?: number }} Field The span is that of its value.
 */

const WINDOW_BYTES = 2 ** 16;
const MAX_VARINT_BYTES = 10;
const [VARINT, FIXED_64, DELIMITED, FIXED_32] = [0, 1, 2, 5];

export class Protobuf {
  #file;
  /** @type {Uint8Array} */
  #window = new Uint8Array();
  #windowStart = 0;

  /** @param {ByteFile} file */
  constructor(file) {
    this.#file = file;
  }

  /** @param {number} position */
  #damaged(position) {
    return badFile(this.#file.name, `is damaged or truncated, near byte ${position}`);
  }

  /**
   * Gives fewer bytes where the file ends. No byte is asked for twice, so a stream can serve it.
   * @param {number} start
   * @param {number} length
   */
  async peek(start, length) {
    const offset = start - this.#windowStart;
    if (offset >= 0 && offset + length <= this.#window.length) {
      return this.#window.subarray(offset, offset + length);
    }
    const kept = offset >= 0 ? this.#window.subarray(offset) : [];
    const more = await this.#file.read(start + kept.length, Math.max(length, WINDOW_BYTES));
    this.#window = new Uint8Array(kept.length + more.length);
    this.#window.set(kept);
    this.#window.set(more, kept.length);
    this.#windowStart = start;
    return this.#window.subarray(0, length);
  }

  /** @param {number} start */
  async #varint(start) {
    const bytes = await this.peek(start, MAX_VARINT_BYTES);
    const last = bytes.findIndex((byte) => byte < 128);
    if (last < 0) throw this.#damaged(start);
    let value = 0n;
    for (let i = last; i >= 0; i--) value = (value << 7n) | BigInt(bytes[i] & 127);
    return { integer: Number(BigInt.asIntN(64, value)), end: start + last + 1 };
  }

  /**
   * @param {Span} message The file itself ends at Infinity.
   * @returns {AsyncGenerator<Field>}
   */
  async *fields(message) {
    for (let at = message.start; at < message.end;) {
      if (message.end === Infinity && (await this.peek(at, 1)).length === 0) return;
      const { integer: tag, end: start } = await this.#varint(at);
      const field = { number: tag >>> 3, ...(await this.#value(tag & 7, start)) };
      if (!(field.end >= field.start && field.end <= message.end && field.end < 2 ** 53)) {
        throw this.#damaged(at);
      }
      yield field;
      at = field.end;
    }
  }

  /**
   * @param {number} wireType
   * @param {number} start
   */
  async #value(wireType, start) {
    if (wireType === FIXED_32) return { start, end: start + 4 };
    if (wireType === FIXED_64) return { start, end: start + 8 };
    if (wireType !== VARINT && wireType !== DELIMITED) throw this.#damaged(start);
    const { integer, end } = await this.#varint(start);
    return wireType === VARINT ? { start, end, integer } : { start: end, end: end + integer };
  }

  /**
   * A name, which is short in a sound file.
   * @param {Span} span
   */
  async text({ start, end }) {
    if (end - start > WINDOW_BYTES) throw this.#damaged(start);
    return new TextDecoder().decode(await this.peek(start, end - start));
  }

  /**
   * The values of a repeated integer field, packed or not.
   * @param {Span} span
   */
  async integers({ start, end }) {
    const values = [];
    while (start < end) {
      const next = await this.#varint(start);
      values.push(next.integer);
      start = next.end;
    }
    return values;
  }
}
