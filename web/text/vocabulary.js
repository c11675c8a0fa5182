import {
  MAX_VOCAB,
  arrayKind,
  checkInteger,
  checkKeys,
  checkToken,
  checkTokens,
  mustBe,
} from '../core/checks.js';
import { UNICODE } from '../generated/unicode.js';
import { THINKING_TAGS, TOOL_CALL_TAGS } from './tags.js';
import { tokensOf } from './tokenizer.js';

/** @typedef {import('../core/types.js').Vocabulary} Vocabulary */
/** @typedef {import('../core/types.js').Tokens} Ids */

/**
 * A Transformers.js tokenizer, a parsed tokenizer.json, or the text or bytes of each id.
 * @typedef {{ decode: Function } | { model: object, decoder?: object | null }
 *   | readonly (string | Uint8Array | null | undefined)[]} VocabularySource
 */

/** A UTF-16 code unit takes at most this many bytes of UTF-8. */
const MAX_UNIT_BYTES = 3;
const CLOSING_ANGLE = 0x3e;
const CLOSING_BRACKET = 0x5d;

/**
 * Build it once: any number of samplers can share it.
 * @param {VocabularySource} source
 * @param {{ endTokens?: Ids, controlTokens?: Ids }} [options] Beyond those that the source names.
 * @returns {Vocabulary}
 */
export function createVocabulary(source, options = {}) {
  checkKeys('options', options, ['endTokens', 'controlTokens']);
  const tokens = Array.isArray(source) ? listed(source) : tokensOf(source);
  const { size, ends = [], special = [], tags = [] } = tokens;
  checkInteger("the vocabulary's size", size, 1, MAX_VOCAB);
  const { data, offsets } = pack(size, tokens.tokenAt);
  const bytes = (/** @type {number | bigint} */ id) =>
    data.subarray(offsets[Math.min(checkId(id), size)], offsets[Math.min(Number(id) + 1, size)]);

  const [thinkingTags, toolCallTags] = findTags(data, offsets);
  const paired = [thinkingTags, toolCallTags].flatMap((pair) => Object.values(pair ?? {}));
  const given = checkTokens('controlTokens', options.controlTokens ?? [], size, 'INVALID_OPTION');
  const marked = new Set([...special, ...given.filter((id) => !paired.includes(id))]);
  const text = { size, data, offsets, unicode: UNICODE, bytes, thinkingTags, toolCallTags };

  /** @type {Map<string, Vocabulary>} */
  const byEndTokens = new Map();
  /** @type {(known: readonly number[], more: Ids) => Vocabulary} */
  function withEnds(known, more) {
    const endTokens = sorted([...known, ...checkTokens('endTokens', more, size, 'INVALID_OPTION')]);
    const cached = byEndTokens.get(String(endTokens));
    if (cached) return cached;
    const control = new Set([...endTokens, ...marked, ...tags, ...paired]);
    /** @type {Vocabulary} */
    const vocabulary = Object.freeze({
      ...text,
      endTokens,
      controlTokens: sorted(control),
      isControl: (id) => control.has(checkId(id)),
      isSpecial: (id) => marked.has(checkId(id)) || endTokens.includes(Number(id)),
      withEndTokens: (ids) => withEnds(endTokens, ids),
    });
    byEndTokens.set(String(endTokens), vocabulary);
    return vocabulary;
  }
  return withEnds(ends, options.endTokens ?? []);
}

/** @param {number | bigint} id */
const checkId = (id) => checkToken('id', id, MAX_VOCAB, 'BAD_TOKEN');

/** @param {Iterable<number>} ids */
const sorted = (ids) => Object.freeze([...new Set(ids)].sort((a, b) => a - b));

/**
 * The tokens for thinking, and those for tool calls. Of two tokens with one text, the later counts.
 * @param {Uint8Array} data
 * @param {Uint32Array} offsets
 */
function findTags(data, offsets) {
  const decoder = new TextDecoder();
  const idOf = new Map();
  for (let id = 0; id < offsets.length - 1; id++) {
    const last = data[offsets[id + 1] - 1];
    if (last !== CLOSING_ANGLE && last !== CLOSING_BRACKET) continue;
    idOf.set(decoder.decode(data.subarray(offsets[id], offsets[id + 1])), id);
  }
  return [THINKING_TAGS, TOOL_CALL_TAGS].map((pairs) => {
    const pair = pairs.find((tags) => tags.every((tag) => idOf.has(tag)));
    return pair ? Object.freeze({ start: idOf.get(pair[0]), end: idOf.get(pair[1]) }) : null;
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
