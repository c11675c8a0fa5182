// Finds the spellings and the decoder in a Transformers.js tokenizer or a parsed tokenizer.json.
import { MAX_VOCAB, checkInteger, describe, mustBe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { tokenDecoder } from './decoders.js';
import { isTag } from './tags.js';

/**
 * @typedef {object} Tokens
 * @property {number} size
 * @property {(id: number) => string | Uint8Array} tokenAt
 * @property {number[]} [ends]
 * @property {number[]} [special] Those that the tokenizer marks so.
 * @property {number[]} [tags] Added tokens such as `<tool_call>`.
 */

/**
 * @param {any} source
 * @returns {Tokens}
 */
export function tokensOf(source) {
  // Version 4 wraps what version 3 is, and both keep the layout of tokenizer.json.
  const tokenizer = source?._tokenizer ?? source;
  const { model, decoder } = tokenizer ?? {};
  if (typeof model?.vocab !== 'object' || model.vocab === null) {
    const allowed = 'a Transformers.js tokenizer, a parsed tokenizer.json or an array of tokens';
    throw mustBe("a vocabulary's source", allowed, source);
  }
  if (model.end_of_word_suffix) {
    const suffix = describe(model.end_of_word_suffix);
    throw new SieveError('UNSUPPORTED', `the end_of_word_suffix ${suffix} is not supported`);
  }
  const decode = tokenDecoder(decoder?.config ?? decoder);

  const spellings = spellingsOf(model.vocab);
  /** @type {{ id: number, content: string, special?: boolean }[]} */
  const added = tokenizer.added_tokens ?? [];
  for (const { id, content } of added) spellings[checkId(id)] = content;
  const addedIds = new Set(added.map(({ id }) => id));
  return {
    size: spellings.length,
    ends: Number.isInteger(source.eos_token_id) ? [source.eos_token_id] : [],
    special: added.filter(({ special }) => special).map(({ id }) => id),
    tags: added.filter(({ content }) => isTag(content)).map(({ id }) => id),
    tokenAt(id) {
      const spelling = spellings[id];
      if (spelling === undefined) return '';
      if (typeof spelling !== 'string') throw mustBe(`token ${id}`, 'a string', spelling);
      return decode(spelling, addedIds.has(id));
    },
  };
}

/** @param {unknown} id */
const checkId = (id) => checkInteger("a token's id", id, 0, MAX_VOCAB - 1);

/**
 * @param {unknown[] | Record<string, unknown>} vocab spellings, Unigram's [spelling, score] pairs,
 *   or ids by spelling
 * @returns {unknown[]}
 */
function spellingsOf(vocab) {
  if (Array.isArray(vocab)) return vocab.map((entry) => (Array.isArray(entry) ? entry[0] : entry));
  const spellings = [];
  for (const spelling of Object.keys(vocab)) spellings[checkId(vocab[spelling])] = spelling;
  return spellings;
}
