// A model whose probabilities are known.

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

/** A token is a character, and the cache is the text itself. */
export function standIn() {
  const batchOf = (rows) => ({
    logits: rows.map(logitsAfter),
    length: rows[0].length,
    cache: { ids: { data: Float32Array.from(rows.flat()), dims: [rows.length, rows[0].length] } },
  });
  const rowOf = ({ cache, length }, i) => cache.ids.data.subarray(i * length, (i + 1) * length);
  const model = {
    version: 'stand-in',
    vocabSize: 128,
    tokenCount: 128,
    contextLength: 1000,
    stopIds: encode(END),
    tokenizer: { encode, decode },
    chatIds: (message, reply) => encode(`<user>${message}=${reply}`),
    tokensRead: 0,
    async start(ids) {
      model.tokensRead += ids.length;
      return batchOf([ids]);
    },
    async step(batch, tokens) {
      model.tokensRead += tokens.length;
      return batchOf(tokens.map((token, i) => [...rowOf(batch, i), token]));
    },
    async extend(batch, ids) {
      model.tokensRead += ids.length;
      const upTo = (end) => [...rowOf(batch, 0), ...ids.slice(0, end)];
      const positions = ids.map((_, i) => logitsAfter(upTo(i + 1)));
      return { ...batchOf([upTo(ids.length)]), positions };
    },
  };
  return model;
}
