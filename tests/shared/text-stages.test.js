// A shared sampler with the options and stages that read text, against an ordinary one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { connect, createSharedSampler } from 'logit-sieve/shared';
import { createVocabulary } from 'logit-sieve/text';

const TOKENS = ['<end>', '<think>', '</think>', 'a', 'b', 'ab', ' ', 'c', '\n'];
const vocabulary = createVocabulary(TOKENS);
/** The last id pads the row. */
const ROW = Float32Array.of(1, -9, -9, 2, 2, 2, 1, 3, 1, 50);

const chain = [
  { type: 'banPhrases', phrases: ['ab'] },
  { type: 'minTokens', count: 30, endTokens: [0] },
  { type: 'thinkingBudget', tokens: 5 },
  { type: 'dry', multiplier: 0.5, breakers: ['\n'], scope: 'reply', exempt: [6] },
  { type: 'custom', apply: ({ ids, logits }) => logits.fill(-Infinity, ...spanOf(ids, 7)) },
];
const spanOf = (ids, id) => (ids.includes(id) ? [ids.indexOf(id), ids.indexOf(id) + 1] : [0, 0]);
const OPTIONS = { vocabSize: ROW.length, vocabulary, chain, seed: 3 };

async function draw(shared, count, between = () => {}) {
  const model = connect(shared.handle);
  const tokens = [];
  while (tokens.length < count) {
    const written = model.sample((row) => row.set(ROW));
    between();
    tokens.push(await shared.next());
    await written;
  }
  return tokens;
}

async function expected(count) {
  const sampler = await createSampler(OPTIONS);
  sampler.accept([1], { prompt: true });
  return Array.from({ length: count }, () => sampler.sample(ROW));
}

async function started() {
  const shared = await createSharedSampler(OPTIONS);
  shared.accept([1], { prompt: true });
  return shared;
}

test('the vocabulary, the text stages and a custom stage are honoured', async () => {
  const shared = await started();
  const tokens = await draw(shared, 30);
  assert.deepEqual(tokens, await expected(30));
  assert.equal(tokens[5], TOKENS.indexOf('</think>'));
  assert.doesNotMatch(tokens.map((id) => TOKENS[id] ?? '?').join(''), /ab|c|<end>|\?/);
  assert.equal(shared.vocabulary, vocabulary);
  assert.deepEqual(shared.chain, (await createSampler(OPTIONS)).chain);
});

test('a reply is saved and goes on, in either kind of sampler', async () => {
  const shared = await started();
  await draw(shared, 10);
  const saved = shared.save();
  assert.ok(saved.buffer instanceof ArrayBuffer);
  const rest = (await expected(30)).slice(10);

  const plain = await createSampler(OPTIONS);
  plain.restore(saved);
  assert.deepEqual(
    Array.from(rest, () => plain.sample(ROW)),
    rest,
  );
  const other = await createSharedSampler(OPTIONS);
  other.restore(saved);
  assert.deepEqual(await draw(other, rest.length), rest);
});

test("save, restore and a large new chain leave the model's row alone", async () => {
  const shared = await started();
  const roundTrip = () => shared.restore(shared.save());
  assert.deepEqual(await draw(shared, 30, roundTrip), await expected(30));

  const phrases = Array.from({ length: 5000 }, (_, i) => `phrase ${i} ${i * i}`);
  const grow = () =>
    shared.setChain([
      { type: 'banPhrases', phrases: [...phrases, 'c'] },
      { type: 'topK', k: 1 },
    ]);
  assert.deepEqual(await draw(shared, 2, grow), [3, 3]);
});

test("a custom stage's error reaches both threads, and the connection stays open", async () => {
  const apply = () => assert.fail('my rule');
  const shared = await createSharedSampler({ ...OPTIONS, chain: [{ type: 'custom', apply }] });
  const written = connect(shared.handle).sample((row) => row.set(ROW));
  await Promise.all([written, shared.next()].map((side) => assert.rejects(side, /my rule/)));
  shared.setChain([{ type: 'topK', k: 1 }]);
  assert.deepEqual(await draw(shared, 1), [7]);
});

test('a stage that needs a vocabulary and has none is refused', () =>
  assert.rejects(createSharedSampler({ vocabSize: 10, chain }), /vocabulary/));
