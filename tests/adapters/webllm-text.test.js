// The keys of withSampling that need the model's vocabulary, end tokens or prompt, and tries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withSampling } from '../../web/adapters/webllm.js';
import { END_OF_TURN, textOf } from '../support/byte-level.js';
import { tokensRead } from '../support/webllm-gpu.js';
import { ask, bytewise } from '../support/webllm-replies.js';
import { engineWithRows } from '../support/webllm.js';

const [DOT] = bytewise('.');
let rowAt;
const engine = withSampling(await engineWithRows((position) => rowAt(position)));

/** The greedy reply of a model that wants to say `text` and end. Its second choice is always ".". */
async function say(text, request) {
  const script = bytewise(text);
  rowAt = (position) => ({ [DOT]: 1, [script[position] ?? END_OF_TURN]: 9 });
  const [reply] = await ask(engine, { temperature: 0, max_tokens: 40, ...request });
  return reply;
}

test('a banned phrase is never completed', async () => {
  assert.equal(await say('A Tapestry!'), 'A Tapestry!');
  assert.equal(await say('A Tapestry!', { banned_strings: ['tapestry'] }), 'A Tapestr.!');
  assert.equal(await say('Ab ab', { bad_words: ['ab'] }), 'Ab a.');
});

test('a list is read when the request is made', async () => {
  const banned_strings = ['ab'];
  const reply = say('ab', { banned_strings });
  banned_strings.pop();
  assert.equal(await reply, 'a.');
});

test('a ban spares the end token, whose text holds the phrase', async () => {
  assert.match(textOf([END_OF_TURN]), /end/);
  assert.equal(await say('b end', { banned_strings: ['end'] }), 'b en.');
  assert.equal(await say('bend', { chain: [{ type: 'banPhrases', phrases: ['end'] }] }), 'ben.');
});

test("min_tokens holds back the model's end token", async () => {
  assert.equal(await say('Hi', { min_tokens: 5 }), 'Hi...');
});

test('a thinking budget closes a thought that the reply or the prompt opened', async () => {
  const open = bytewise('<think>');
  const [m] = bytewise('m');
  // Every token is possible, and "m" the likeliest once the thought is open.
  const thinker = (start) => (position) =>
    Object.assign(Array(4096).fill(0), { [start[position] ?? m]: 9 });
  const untagged = { temperature: 0, max_tokens: 24, thinking_token_budget: 3 };
  await assert.rejects(ask(engine, untagged), /the vocabulary has no tags for thinking/);
  const request = { ...untagged, reasoning_start: '<think>', reasoning_end: '</think>' };

  rowAt = thinker(open);
  assert.match((await ask(engine, request))[0], /^<think>mmm<\/think>m+$/);
  rowAt = thinker([]);
  const { choices } = await engine.completions.create({ ...request, prompt: 'So <think>' });
  assert.match(choices[0].text, /^mmm<\/think>m+$/);
  const [unthinking] = await ask(engine, { ...request, extra_body: { enable_thinking: false } });
  assert.match(unthinking, /^<think>\s+<\/think>\s+m+$/);
});

test('a custom stage sees as its history just what the model has read', async () => {
  const histories = [];
  const chain = [{ type: 'custom', apply: ({ history }) => void histories.push([...history]) }];
  const messages = [
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Écris 語.' },
  ];
  tokensRead.length = 0;
  await say('ab', { chain, messages });
  assert.deepEqual(histories, [tokensRead.slice(0, -2), tokensRead.slice(0, -1), tokensRead]);
});

test('tries share out equally likely replies, where independent choices repeat some', async () => {
  rowAt = () => Object.fromEntries(bytewise('abcdefgh').map((id) => [id, 0]));
  const request = { chain: [], n: 8, max_tokens: 1, seed: 1 };
  const tries = await ask(engine, { ...request, tries: true });
  assert.equal(tries.toSorted().join(''), 'abcdefgh');
  assert.deepEqual(await ask(engine, { ...request, tries: true }), tries);
  assert.ok(new Set(await ask(engine, request)).size < 8);
});
