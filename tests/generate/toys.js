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

/**
 * One token a step, with the whole text decoded afresh each time. It knows nothing of rewinding.
 */
export function plainReply(rowAfter, { sampler, prompt, maxTokens, stop = [], allowed }) {
  sampler.reset();
  sampler.accept(prompt, { prompt: true });
  const bytesOf = (ids) => Buffer.concat(ids.map((id) => sampler.vocabulary.bytes(id)));
  const decode = (bytes, stream) =>
    new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream });
  const tokens = [];
  const draw = (from) => {
    const mask = allowed?.([...tokens]);
    const options = { allowed: mask, allowedWins: Boolean(mask) };
    return tokens[tokens.push(from.sample(rowAfter([...prompt, ...tokens]), options)) - 1];
  };
  /** Where the stop string that is completed first begins. */
  function stopStart() {
    const bytes = bytesOf(tokens);
    const found = stop
      .map((string) => [bytes.indexOf(string), Buffer.byteLength(string)])
      .filter(([at]) => at >= 0);
    return found.sort((a, b) => a[0] + a[1] - b[0] - b[1] || a[0] - b[0])[0]?.[0];
  }
  const stopped = (at) => ({
    ...{ tokens: tokens.slice(0, maxTokens), finish: 'stop' },
    text: decode(bytesOf(tokens).subarray(0, at), false),
  });

  while (tokens.length < maxTokens) {
    if (draw(sampler) === 0)
      return { tokens, text: decode(bytesOf(tokens.slice(0, -1)), true), finish: 'end' };
    if (stopStart() !== undefined) return stopped(stopStart());
  }
  // A stop string that has begun by the limit still counts, if the reply would go on to complete it.
  const atLimit = bytesOf(tokens);
  const later = sampler.clone();
  const hasBegun = (bytes) =>
    [...atLimit.keys()].some((at) =>
      stop.some((string) => Buffer.from(string).indexOf(bytes.subarray(at)) === 0),
    );
  while (hasBegun(bytesOf(tokens)) && tokens.length < maxTokens + 256 && draw(later) !== 0) {
    if (stopStart() < atLimit.length) return stopped(stopStart());
    if (stopStart() !== undefined) break;
  }
  return { tokens: tokens.slice(0, maxTokens), text: decode(atLimit, true), finish: 'length' };
}
