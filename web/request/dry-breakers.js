import { SieveError } from '../core/errors.js';

/**
 * @typedef {object} Tokenizer
 * @property {number} vocabSize
 * @property {(text: string) => ArrayLike<number>} encode must add no special tokens
 * @property {(ids: number[]) => string} decode
 */

/**
 * The token sequences for DRY's `breakers`, as llama.cpp finds them: each token that contains one
 * of the strings, and each that ends with the start of one, followed by the tokens of the rest.
 * @param {readonly string[]} strings
 * @param {Tokenizer} tokenizer
 * @returns {number[][]}
 */
export function dryBreakers(strings, tokenizer) {
  if (!Array.isArray(strings) || strings.some((text) => typeof text !== 'string')) {
    throw new SieveError('INVALID_OPTION', "DRY's breaker strings must be an array of strings");
  }
  const texts = strings.filter(Boolean);
  if (texts.length === 0) return [];
  checkTokenizer(tokenizer, "DRY's breaker strings");
  const found = new Map();
  const add = (/** @type {number[]} */ ids) => found.set(String(ids), ids);
  for (let id = 0; id < tokenizer.vocabSize; id++) {
    const piece = tokenizer.decode([id]);
    for (const text of texts) {
      if (piece.includes(text)) add([id]);
      else {
        for (let split = 1; split < text.length; split++) {
          if (piece.endsWith(text.slice(0, split))) {
            add([id, ...Array.from(tokenizer.encode(text.slice(split)))]);
          }
        }
      }
    }
  }
  // A character that takes several tokens is in the text of none of them.
  for (const text of texts) {
    const ids = Array.from(tokenizer.encode(text));
    if (ids.length > 1 && tokenizer.decode(ids.slice(0, 1)).endsWith('\ufffd')) add(ids);
  }
  return [...found.values()];
}

/**
 * @param {Tokenizer | undefined} tokenizer
 * @param {string} purpose
 */
export function checkTokenizer(tokenizer, purpose) {
  const { vocabSize = 0, encode, decode } = tokenizer ?? {};
  if (tokenizer && vocabSize > 0 && typeof encode === 'function' && typeof decode === 'function') {
    return tokenizer;
  }
  throw new SieveError(
    'INVALID_OPTION',
    `${purpose} need a tokenizer: { vocabSize, encode(text), decode(ids) }`,
  );
}
