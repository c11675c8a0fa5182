import assert from 'node:assert/strict';
import { test } from 'node:test';
import { END, GREEDY, saying, scripted } from './toys.js';

const ban = (...phrases) => ({ type: 'banPhrases', phrases });

const WEAVER = {
  '': { A: 1 },
  A: { ' tap': 0.6, ' rug': 0.3, ' mat': 0.1 },
  'A tap': { est: 0.9, ir: 0.1 },
  'A tapest': { ry: 0.9, s: 0.1 },
};
const weaver = (options, odds = WEAVER) =>
  scripted(['A', ' tap', ' rug', ' mat', 'est', 'ir', 'ry', 's'], (text) => odds[text], {
    chain: [ban('tapestry'), ...GREEDY],
    ...options,
  });

test('the loop goes back to the token in which the phrase began, at no extra pass', async () => {
  const { run } = await weaver();
  const [rewinds, steps] = [[], []];
  const { texts, stats } = await run({
    speculate: false,
    onRewind: (rewind) => rewinds.push(rewind),
    onStep: ({ position, forbidden }) => steps.push([position, ...forbidden]),
  });
  assert.deepEqual(texts, ['A', ' rug', '']);
  assert.deepEqual(rewinds, [{ index: 0, position: 1, tokens: [2, 5, 7], text: ' tapestry' }]);
  assert.deepEqual(steps, [[0], [1], [2], [3], [1, 2], [2]]);
  assert.deepEqual([stats.rewinds, stats.passes], [1, 5]);
});

test('the draw after a rewind is unbiased', async () => {
  const odds = { ...WEAVER, 'A tap': { est: 1 }, 'A tapest': { ry: 1 } };
  const { run } = await weaver({ chain: [ban('tapestry')] }, odds);
  const RUNS = 600;
  let mats = 0;
  for (let i = 0; i < RUNS; i++) mats += (await run()).text === 'A mat';
  // The rest are 3 to 1. Drawing again with the same number would give 0.1.
  assert.ok(Math.abs(mats / RUNS - 0.25) < 0.06, `${mats}`);
});

test('a model that cannot be rewound gets the mask', async () => {
  const { run } = await weaver({ rewind: undefined });
  assert.deepEqual((await run()).texts, ['A', ' tap', 'est', 's', '']);
});

test('so does a phrase that began before a resume', async () => {
  const { run } = await weaver();
  assert.equal((await run({ resume: [1, 2] })).text, 'ests');
});

test('where the model has no other start, it keeps that one under the mask', async () => {
  const { run } = await weaver({}, { ...WEAVER, A: { ' tap': 1 } });
  assert.equal((await run()).text, 'A tapests');
});

test('where every way is banned, it throws, and has yielded no part of the phrase', async () => {
  const { start } = await saying(['A', ' tap', 'estry'], { chain: [ban('tapestry')] });
  const loop = start();
  assert.equal((await loop.next()).value.text, 'A');
  await assert.rejects(loop.next(), { code: 'NO_CANDIDATES' });
});

test('one position is returned to 8 times at most', async () => {
  const starts = Array.from({ length: 40 }, (_, i) => `${i}x`);
  const first = Object.fromEntries(starts.map((piece, i) => [piece, 1 / (i + 1)]));
  const odds = (_, reply) => [first, { y: 0.9, z: 0.1 }][reply.length];
  const { run } = await scripted([...starts, 'y', 'z'], odds, { chain: [ban('xy'), ...GREEDY] });
  const { text, stats } = await run();
  assert.deepEqual([text, stats.rewinds], ['8xz', 9]);
});

test('a rewind cannot finish another phrase, or a stop string, in yielded text', async () => {
  const odds = { '': { a: 1 }, a: { c: 0.6, b: 0.3, e: 0.1 }, ac: { d: 1 } };
  const toy = (...phrases) =>
    scripted([...'abcde'], (text) => odds[text], { chain: [ban(...phrases), ...GREEDY] });
  assert.equal((await (await toy('ab', 'cd')).run()).text, 'ae');
  const { text, finish } = await (await toy('cd')).run({ stop: 'ab' });
  assert.deepEqual([text, finish], ['', 'stop']);
});

test("a ban does not reach into the end token's name", async () => {
  const odds = (text) => (text ? { [END]: 0.9, a: 0.1 } : { a: 1 });
  const { run } = await scripted(['a'], odds, { chain: [ban('end'), ...GREEDY] });
  const { text, finish } = await run({ maxTokens: 5 });
  assert.deepEqual([text, finish], ['a', 'end']);
});

test('a grammar is asked again from the place that the loop went back to', async () => {
  const { run } = await weaver();
  const replies = [];
  const mask = Int32Array.of(0);
  const allowed = (reply) => {
    replies.push(reply.join(''));
    // Like a real grammar, it fills the same mask each time. " rug" may not follow "A".
    return mask.fill(reply.length === 1 ? ~(1 << 3) : -1);
  };
  assert.equal((await run({ allowed })).text, 'A mat');
  assert.deepEqual(replies, ['', '1', '12', '125', '14']);
});
