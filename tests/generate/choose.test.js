import assert from 'node:assert/strict';
import { test } from 'node:test';
import { choose } from 'logit-sieve/generate';
import { ASCII, actor, ask, listReplies, plainTemplate, speaker } from './speakers.js';
import { END } from './toys.js';

const prompt = ask('a');
// "ab" and "aba" can each be spelled in two ways, and "a" begins both.
const ODDS = {
  '': { a: 5, b: 2, ab: 1 },
  a: { a: 1, b: 2, [END]: 1 },
  ab: { a: 1, [END]: 6 },
  b: { a: 1, [END]: 2 },
};
const toy = (options) => speaker(['a', 'b', 'ab'], (text) => ODDS[text], options);

function assertExact(result, chances) {
  const total = Object.values(chances).reduce((a, b) => a + b);
  const expected = Object.entries(chances).sort((a, b) => b[1] - a[1]);
  assert.deepEqual(
    result.map(({ choice }) => choice),
    expected.map(([choice]) => choice),
  );
  for (const [i, [, chance]] of expected.entries()) {
    assert.ok(Math.abs(result[i].probability - chance / total) < 1e-5, JSON.stringify(result));
  }
}

test('each choice has its exact probability as a whole reply', async () => {
  const replies = listReplies((text) => ODDS[text]);
  const choices = ['a', 'aba', 'ab', 'b', 'bb'];
  const chances = Object.fromEntries(choices.map((choice) => [choice, replies.get(choice) ?? 0]));
  for (const options of [{}, { batches: false }, { encode: undefined }]) {
    assertExact(await choose(toy(options), { prompt: toy().encode(prompt), choices }), chances);
  }
});

test('any end token ends a choice', async () => {
  const odds = { '': { a: 1, b: 1 }, a: { [END]: 1, '<user>': 2, a: 1 }, b: { [END]: 1, a: 1 } };
  const model = speaker(['a', 'b'], (text) => odds[text], { endTokens: [0, 2] });
  assertExact(await choose(model, { prompt, choices: ['a', 'b'] }), { a: 3 / 4, b: 1 / 2 });
});

test('the prompt is read once, and the choices in one more pass', async () => {
  const words = ['refund', 'request', 'bug', 'report', 'other'];
  const choices = ['refund request', 'refund', 'bug report', 'bug', 'other'];
  const model = actor(words, 'bug report');
  const [best] = await choose(model, { prompt: ask('x'.repeat(50)), choices });
  assert.equal(best.choice, 'bug report');
  assert.equal(model.passes.length, 2);
  assert.ok(model.positions <= 52 + 9, `${model.positions}`);
});

test('a text that ends in a space is healed', async () => {
  const odds = { 'Label:': { ' yes': 3, ' no': 1 }, 'Label: ': { no: 1 } };
  const model = speaker(['Label:', ' ', 'yes', 'no', ' yes', ' no'], (text) => odds[text]);
  const options = { prompt: 'Label: ', choices: ['no', 'yes'] };
  assertExact(await choose(model, options), { yes: 3, no: 1 });
  assertExact(await choose(model, { ...options, heal: false }), { no: 1, yes: 0 });
});

test('a model that thinks is asked for its answer at once', async () => {
  const pieces = [...ASCII, '<think>', '</think>'];
  const odds = (text) => (text.endsWith('</think>\n\n') ? { a: 1, b: 4 } : undefined);
  for (const template of [
    (messages) => `${plainTemplate(messages)}<think>\n`,
    (messages, { template }) =>
      plainTemplate(messages) + (template.enable_thinking ? '' : '<think>\n</think>\n\n'),
  ]) {
    const model = speaker(pieces, odds, { template });
    assertExact(await choose(model, { prompt, choices: ['a', 'b'] }), { b: 4, a: 1 });
  }
});

test('what cannot be scored is refused, and an abort rejects', async () => {
  for (const [options, message, members] of [
    [{ choices: [] }, /choices must be/],
    [{ choices: ['a', 'a'] }, /all differ/],
    [{ choices: 'ab' }, /choices must be/],
    [{ choices: ['a', 'z'] }, /choices\[1\] must be a text that the model can spell/],
    [{ choices: ['a', 'aaa'] }, /choices\[1\].*context/, { contextLength: 6 }],
    [{ choices: ['bb'] }, /no choice a chance/],
    [{ temperature: 1 }, /unknown key "temperature"/],
    [{}, /vocabulary/, { vocabulary: undefined }],
    [{ signal: AbortSignal.abort() }, /aborted/],
  ]) {
    await assert.rejects(choose(toy(members), { prompt, choices: ['a'], ...options }), { message });
  }
});
