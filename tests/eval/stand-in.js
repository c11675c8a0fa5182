// A model whose probabilities are known.
import { createVocabulary } from 'logit-sieve/text';

export const END = '\0';
/** By the reply so far. A prompt that holds a "!" swaps the digits 1 and 2. */
const NEXT = {
  '': { 1: 0.5, 2: 0.3, 3: 0.2 },
  1: { 2: 0.6, '\n': 0.3, [END]: 0.1 },
  2: { '\n': 0.75, 1: 0.25 },
  3: { 3: 1 },
  33: { 3: 1 },
  333: { 3: 1 },
};
export const ENDINGS = { '\n': 0.9, [END]: 0.1 };

export const encode = (text) => [...text].map((character) => character.charCodeAt(0));
const decode = (ids) => String.fromCharCode(...ids);

export function logitsAfter(ids) {
  const [prompt, reply = ''] = decode(ids).split('=');
  const swap = (text) =>
    prompt.includes('!') ? text.replace(/[12]/g, (digit) => 3 - digit) : text;
  const row = new Float32Array(128).fill(-Infinity);
  for (const [token, p] of Object.entries(NEXT[swap(reply)] ?? ENDINGS)) {
    row[encode(swap(token))[0]] = Math.log(p);
  }
  return row;
}

/** A token is a character. The end token has a text, as real ones do. */
const TEXTS = Array.from({ length: 128 }, (_, id) => (id ? String.fromCharCode(id) : '<end>'));

/** @param {object} [changes] members to replace, and `next` for other logits */
export function standIn({ next = logitsAfter, endTokens = encode(END), ...changes } = {}) {
  const model = {
    version: 'stand-in',
    vocabSize: 128,
    tokenCount: 128,
    contextLength: 1000,
    endTokens,
    vocabulary: createVocabulary(TEXTS, { endTokens }),
    defaults: { do_sample: true, top_k: 0 },
    tokenizer: { encode, decode },
    chatIds: (message, reply) => encode(`<user>${message}=${reply}`),
    tokens: [],
    tokensRead: 0,
    read(ids, count) {
      model.tokensRead += ids.length;
      model.tokens.push(...ids);
      const first = model.tokens.length - count + 1;
      return Array.from({ length: count }, (_, i) => next(model.tokens.slice(0, first + i)));
    },
    rewind: (length) => model.tokens.splice(length),
    ...changes,
  };
  return model;
}
