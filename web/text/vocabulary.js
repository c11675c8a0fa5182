import { MAX_VOCAB, arrayKind, checkInteger, checkToken, mustBe } from '../core/checks.js';
import { UNICODE } from '../generated/unicode.js';
import { tokensOf } from './tokenizer.js';

/** @typedef {import('../core/types.js').Vocabulary} Vocabulary */

/**
 * A Transformers.js tokenizer, a parsed tokenizer.json, or the text or bytes of each id.
 * @typedef {{ decode: Function } | { model: object, decoder?: object | null }
 *   | readonly (string | Uint8Array | null | undefined)[]} VocabularySource
 */

/** A UTF-16 code unit takes at most this many bytes of UTF-8. */
const MAX_UNIT_BYTES = 3;

/**
 * Build it once: any number of samplers can share it.
 * @param {VocabularySource} source
 * @returns {Vocabulary}
 */
export function createVocabulary(source) {
  const { size, tokenAt } = Array.isArray(source) ? listed(source) : tokensOf(source);
  checkInteger("the vocabulary's size", size, 1, MAX_VOCAB);
  const { data, offsets } = pack(size, tokenAt);
  return Object.freeze({
    size,
    data,
    offsets,
    unicode: UNICODE,
    bytes(/** @type {number | bigint} */ id) {
      const token = checkToken('id', id, MAX_VOCAB, 'BAD_TOKEN');
      return token < size ? data.subarray(offsets[token], offsets[token + 1]) : data.subarray(0, 0);
    },
  });
}

/**
 * @param {any[]} list
 * @returns {import('./tokenizer.js').Tokens}
 */
function listed(list) {
  return {
    size: list.length,
    tokenAt(id) {
      const token = list[id] ?? '';
      if (typeof token === 'string' || arrayKind(token) === 'Uint8Array') return token;
      throw mustBe(`token ${id}`, 'a string or a Uint8Array', token);
    },
  };
}

/**
 * @param {number} size
 * @param {(id: number) => string | Uint8Array} tokenAt
 */
function pack(size, tokenAt) {
  const encoder = new TextEncoder();
  const offsets = new Uint32Array(size + 1);
  let data = new Uint8Array(0);
  let end = 0;
  for (let id = 0; id < size; id++) {
    const token = tokenAt(id);
    const room = end + MAX_UNIT_BYTES * token.length;
    if (room > data.length) {
      const larger = new Uint8Array(2 * room);
      larger.set(data);
      data = larger;
    }
    if (typeof token === 'string') {
      end += encoder.encodeInto(token, data.subarray(end)).written;
    } else {
      data.set(token, end);
      end += token.length;
    }
    offsets[id + 1] = end;
  }
  return { data: data.slice(0, end), offsets };
}
