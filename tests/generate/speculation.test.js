// How much the loop guesses, under a made-up clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { generate } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { randomStream } from '../support/arbitraries.js';
import { GREEDY, clock, collect, modelOf } from './toys.js';

const SIZE = 500;
const vocabulary = createVocabulary(Array.from({ length: SIZE }, (_, id) => `${id} `));
const cheap = (positions) => 70 + 3 * (positions - 1);

function randomTokens(seed, length, kinds = SIZE - 1) {
  const random = randomStream(seed);
  return Array.from({ length }, () => 1 + Math.floor(kinds * random()));
}

const reciting = (prompt, reply, members) =>
  modelOf((tokens) => {
    const row = new Float32Array(SIZE);
    row[reply[tokens.length - prompt.length] ?? 0] = 1;
    return row;
  }, members);

/** Has a model recite `reply`, and gives the speed-up over a pass for each token. */
async function race({ prompt = [1], reply, cost = cheap, members, speculate }) {
  const model = reciting(prompt, reply, members);
  const { read } = model;
  model.read = (tokens, count) => {
    clock.now += cost(tokens.length);
    return read(tokens, count);
  };
  clock.now = 0;
  const sampler = await createSampler({ vocabulary, chain: GREEDY, maxHistory: 8 });
  const { tokens, stats } = await collect(generate(model, { sampler, prompt, speculate }));
  assert.deepEqual(tokens, [...reply, 0]);
  return { ...stats, model, speedup: (cost(prompt.length) + reply.length * cost(1)) / clock.now };
}

const between = (value, low, high) => assert.ok(value >= low && value <= high, `${value}`);
const text = randomTokens(1, 250);
const knowing = (reply) => (tokens) => reply.slice(tokens.length - 1);

test('a copy of the prompt takes few passes, even where the history is short', async () => {
  between((await race({ prompt: text, reply: text })).passes, 9, 16);
});

test('so does a cycle, and a copy from a prompt of 100,000 tokens', async () => {
  const cycle = Array.from({ length: 250 }, (_, i) => 1 + (i % 3));
  between((await race({ reply: cycle })).passes, 9, 20);
  const prompt = [...text, ...Array(100_000).fill(7)];
  between((await race({ prompt, reply: text.slice(0, 60) })).kept, 50, 60);
});

test('after an edit, it takes up the copy where it left off', async () => {
  // With few kinds of token, a match of one or two is found in many places.
  const prompt = randomTokens(2, 250, 8);
  const reply = prompt.map((id, i) => (i % 25 === 24 ? 100 + i : id));
  between((await race({ prompt, reply })).kept / reply.length, 0.7, 1);
});

test('it backs off where matches lead nowhere', async () => {
  between((await race({ reply: randomTokens(3, 400, 30) })).speedup, 0.98, 1.05);
});

test('it backs off from a guesser that is wrong, and returns when it is right', async () => {
  const wrong = () => Array(40).fill(1);
  between((await race({ reply: text, speculate: wrong })).speedup, 0.97, 1);
  const improves = (tokens) => (tokens.length < 100 ? wrong() : knowing(text)(tokens));
  between((await race({ reply: text, speculate: improves })).kept, 100, 150);
});

test('it backs off where positions cost as much together as apart', async () => {
  const cost = (positions) => 70 * positions ** 1.1;
  const { speedup, guessed } = await race({ reply: text, speculate: text, cost });
  between(speedup, 0.9, 1);
  between(guessed, 1, 70);
});

test('it guesses long where only the step from one position to two is dear', async () => {
  const cost = (positions) => (positions === 1 ? 70 : 280 + positions);
  between((await race({ reply: text, speculate: text, cost })).speedup, 4, 8);
});

test('it backs off from a guesser that is right, but slower than the model', async () => {
  const speculate = (tokens, count) => {
    clock.now += 100 * count;
    return knowing(text)(tokens);
  };
  between((await race({ reply: text, speculate })).speedup, 0.93, 1);
});

test('expected tokens are guessed from the start, and found again after a change', async () => {
  const reply = text.toSpliced(100, 5, 499, 498);
  const { passes, model } = await race({ reply, speculate: text });
  assert.deepEqual(model.reads[1].tokens.slice(0, 3), text.slice(0, 3));
  between(passes, 9, 22);
});

test('under a schema, a value that is copied takes one pass with all the text up to the next', async () => {
  const cities = ['Oslo', 'Lima', 'Kyiv', 'Bern', 'Riga', 'Doha'].map((name) => [...name]);
  const letters = ['<end>', ...new Set([...'{}":, abcdef', ...cities.flat()])];
  const encode = (text) => [...text].map((letter) => letters.indexOf(letter));
  const value = Object.fromEntries(cities.map((city, i) => ['abcdef'[i], city.join('')]));
  const json = JSON.stringify(value).replace(/[:,]/g, '$& ');
  const prompt = encode(`${Object.values(value).join(', ')}, `);
  const model = modelOf((tokens) => {
    const next = encode(json)[tokens.length - prompt.length] ?? 0;
    return Float32Array.from(letters, (_, id) => Number(id === next));
  });
  const properties = Object.fromEntries(Object.keys(value).map((key) => [key, { type: 'string' }]));
  const schema = { type: 'object', properties, required: Object.keys(value) };
  model.vocabulary = createVocabulary(letters, { endTokens: [0] });
  const { text, stats } = await collect(generate(model, { prompt, schema, temperature: 0 }));
  assert.equal(text, json);
  // The prompt, a single token that is timed, the first key, and then the values.
  assert.equal(stats.passes, 3 + cities.length);
});

test('a small model guesses, and is rewound where it was wrong', async () => {
  const small = reciting([1], text.with(100, 499));
  const { passes, kept, guessed } = await race({ reply: text, speculate: small });
  between(passes, 9, 22);
  assert.ok(kept < guessed);
  assert.deepEqual(small.held.slice(1, 200), text.slice(0, 199));
});

test('a small model may pad its rows to another length', async () => {
  const small = reciting([1], text);
  const { read } = small;
  small.read = async (...args) => (await read(...args)).map((row) => [...row, 9, 9]);
  between((await race({ reply: text.slice(0, 50), speculate: small })).kept, 40, 50);
});

test('an expected text is encoded by the model', async () => {
  const members = { encode: (words) => words.split(' ').map(Number) };
  between((await race({ reply: text, speculate: text.join(' '), members })).passes, 9, 16);
});

test('a model is asked for no more rows than its maxRows', async () => {
  const { model } = await race({ reply: text, speculate: text, members: { maxRows: 4 } });
  assert.equal(Math.max(...model.reads.map(({ count }) => count)), 4);
});

test('a model that cannot serve guesses runs without, and says why', async () => {
  const job = { prompt: text.slice(0, 20), reply: text.slice(0, 20) };
  for (const [members, reason] of [
    [{ rewind: undefined }, /no rewind/],
    [{ maxRows: 1 }, /one position at a time/],
  ]) {
    const { guessed, notSpeculating } = await race({ ...job, members });
    assert.equal(guessed, 0);
    assert.match(notSpeculating, reason);
    assert.ok(!('notSpeculating' in (await race({ ...job, members, speculate: false }))));
  }

  const whole = reciting(job.prompt, job.reply);
  const members = { read: (tokens) => whole.read(tokens, 1), rewind: whole.rewind };
  assert.match((await race({ ...job, members })).notSpeculating, /gave 1 of the \d+ rows/);
});

test('a model with no rewind can go on with its text, but not start another', async () => {
  const model = reciting([1], text, { rewind: undefined });
  const options = { sampler: await createSampler({ vocabulary, chain: GREEDY }), maxTokens: 2 };
  const run = (prompt) => collect(generate(model, { ...options, prompt }));
  const { tokens } = await run([1]);
  assert.deepEqual((await run([1, ...tokens])).tokens, text.slice(2, 4));
  await assert.rejects(run([2]), { code: 'BAD_STATE', message: /no rewind/ });
});
