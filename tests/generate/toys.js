// Made-up models, and the plainest loop there is to compare with.
import { createSampler } from 'logit-sieve';
import { generate } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { randomStream } from '../support/arbitraries.js';

export const GREEDY = [{ type: 'temperature', value: 0 }];
export const END = '<end>';

/** How much the loop guesses depends on its timings. Here time passes only when a test says so. */
export const clock = { now: 0 };
performance.now = () => clock.now;

/** A model whose row is `rowAfter(all that it has read)`. Like a real one, it reuses its buffers. */
export function modelOf(rowAfter, members = {}) {
  const buffers = [];
  const model = {
    endTokens: [0],
    held: [],
    reads: [],
    async read(tokens, count) {
      model.reads.push({ tokens, count });
      model.held.push(...tokens);
      return Array.from({ length: count }, (_, i) => {
        const row = rowAfter(model.held.slice(0, model.held.length - count + 1 + i));
        (buffers[i] ??= new Float32Array(row.length)).set(row);
        return buffers[i];
      });
    },
    async rewind(length) {
      if (length > model.held.length) throw new Error('rewound past the end');
      model.held.length = length;
    },
    ...members,
  };
  return model;
}

/** Every token read changes the whole row, but the last one has a favourite successor. */
export const hashedRows = (size, habit) => (tokens) => {
  const random = randomStream(tokens.reduce((hash, id) => (Math.imul(hash, 31) + id + 1) | 0, 7));
  const row = Float32Array.from({ length: size }, () => 3 * random());
  row[1 + ((tokens.at(-1) * 5) % (size - 1))] += habit;
  row[0] -= 1;
  return row;
};

/**
 * A vocabulary of `pieces` after the end token, and a model that chooses by the reply's text:
 * `choices(text)` maps pieces to probabilities. The prompt is one end token.
 */
export async function scripted(pieces, choices, { chain = GREEDY, seed = 1, ...members } = {}) {
  const all = [END, ...pieces];
  const vocabulary = createVocabulary(all);
  const model = modelOf((tokens) => {
    const reply = tokens.slice(1);
    const odds = choices(reply.map((id) => all[id]).join(''), reply) ?? { [END]: 1 };
    return all.map((piece) => Math.log(odds[piece] ?? 0));
  }, members);
  const sampler = await createSampler({ vocabulary, chain, seed });
  const start = (options) => generate(model, { sampler, prompt: [0], ...options });
  return { model, sampler, start, run: (options) => collect(start(options)) };
}

/** A model that says these pieces in turn, and then ends. Piece i is token i + 1, if all differ. */
export const saying = (pieces, options) =>
  scripted(
    [...new Set(pieces)],
    (_, reply) => (reply.length < pieces.length ? { [pieces[reply.length]]: 1 } : undefined),
    options,
  );

export async function collect(iterator) {
  const pieces = [];
  for await (const piece of iterator) pieces.push(piece);
  const { finish, stats } = pieces.at(-1);
  const texts = pieces.map(({ text }) => text);
  const tokens = pieces.flatMap((piece) => piece.tokens);
  return { pieces, texts, text: texts.join(''), tokens, finish, stats };
}

/** One token a step, with the whole text decoded afresh each time. It knows nothing of rewinding. */
export function plainReply(rowAfter, { sampler, prompt, maxTokens, stop = [], allowed }) {
  sampler.reset();
  sampler.accept(prompt, { prompt: true });
  const tokens = [];
  let text = '';
  while (tokens.length < maxTokens) {
    const row = rowAfter([...prompt, ...tokens]);
    tokens.push(sampler.sample(row, { allowed: allowed?.(tokens) }));
    if (tokens.at(-1) === 0) return { tokens, text, finish: 'end' };
    const bytes = Buffer.concat(tokens.map((id) => sampler.vocabulary.bytes(id)));
    text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream: true });
    const starts = stop.map((string) => text.indexOf(string)).filter((at) => at >= 0);
    if (starts.length) return { tokens, text: text.slice(0, Math.min(...starts)), finish: 'stop' };
  }
  return { tokens, text, finish: 'length' };
}
