// Requests on the real model: batches, healing, schemas, labels and tools.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { pipeline } from '@huggingface/transformers';
import { createSampler } from 'logit-sieve';
import { choose, complete, transformersModel } from 'logit-sieve/generate';
import { z } from 'zod';
import { ensureModel } from '../../tools/model/ensure.js';
import { ask } from '../generate/speakers.js';

const folder = await ensureModel({ dtypes: ['fp32', 'int8'] });
const load = (dtype) =>
  pipeline('text-generation', folder, { dtype, session_options: { intraOpNumThreads: 1 } });
const generator = await load('fp32');
const model = transformersModel(generator);
after(() => generator.dispose());

const tokensOf = ({ replies }) => replies.map(({ tokens }) => tokens);

test('a batch gives the replies that single runs give', async () => {
  const chain = [
    { type: 'banPhrases', phrases: ['my favorite', 'as an AI'] },
    { type: 'minP', p: 0.05 },
  ];
  const request = { prompt: ask('What is your favorite animal?'), maxTokens: 8 };
  const batch = await complete(model, { ...request, chain, seed: 1, n: 4, tries: true });
  const parent = await createSampler({ vocabulary: model.vocabulary, chain, seed: 1 });
  const singles = [];
  for (const sampler of parent.tries(4))
    singles.push(await complete(model, { ...request, sampler }));
  assert.deepEqual(tokensOf(batch), tokensOf({ replies: singles }));
  assert.ok(batch.stats.rewinds > 0 && batch.stats.passes < 20, JSON.stringify(batch.stats));
});

test('distinct tries are the same in a batch and in turn', async () => {
  const request = { prompt: 'Two plus two is', temperature: 0.5, seed: 1, maxTokens: 3 };
  const { read, rewind, encode, vocabulary, endTokens, defaults } = transformersModel(generator);
  const inTurn = { read, rewind, encode, vocabulary, endTokens, defaults };
  const run = (one) => complete(one, { ...request, n: 5, tries: 'distinct' });
  const batch = await run(model);
  assert.deepEqual(tokensOf(await run(inTurn)), tokensOf(batch));
  assert.equal(new Set(batch.replies.map(({ text }) => text)).size, 5);
  assert.equal(batch.stats.passes, 3);
});

test('a prompt that ends inside a word, or in a space, gets the right word', async () => {
  for (const [prompt, rest] of [
    ['The capital of France is Par', 'is'],
    ['Monday, Tuesday, Wednes', 'day'],
    ['Thank you very ', 'much'],
  ]) {
    assert.equal((await complete(model, { prompt, maxTokens: 1 })).text, rest);
  }
});

test('a schema is filled from the prompt, in fewer passes than it has tokens', async () => {
  const schema = z.object({ first_name: z.string(), age_in_years: z.int(), home_city: z.string() });
  const prompt = ask('Write this as JSON: Maria is 34 years old and lives in Lisbon.');
  const { value, tokens, stats } = await complete(model, { prompt, schema, maxTokens: 60 });
  assert.deepEqual(value, { first_name: 'Maria', age_in_years: 34, home_city: 'Lisbon' });
  assert.ok(stats.passes < 0.75 * tokens.length, `${stats.passes} of ${tokens.length}`);
});

test("choose gives what the runtime's own logits do", async () => {
  const prompt = ask('Which animal barks? Answer in two words at most.');
  const choices = ['A dog.', 'A goldfish.', 'Dogs'];
  const { tokenizer } = generator;
  const start = tokenizer.apply_chat_template(prompt, {
    add_generation_prompt: true,
    tokenize: false,
  });
  const chances = [];
  for (const choice of choices) {
    const inputs = tokenizer(`${start}${choice}<|im_end|>`);
    const [rows] = (await generator.model(inputs)).logits.tolist();
    const ids = Array.from(inputs.input_ids.data, Number);
    let chance = 1;
    for (let i = tokenizer.encode(start).length; i < ids.length; i++) {
      const total = rows[i - 1].reduce((sum, logit) => sum + Math.exp(logit), 0);
      chance *= Math.exp(rows[i - 1][ids[i]]) / total;
    }
    chances.push(chance);
  }
  const total = chances.reduce((a, b) => a + b);
  for (const { choice, probability } of await choose(model, { prompt, choices })) {
    const expected = chances[choices.indexOf(choice)] / total;
    assert.ok(
      Math.abs(probability / expected - 1) < 1e-3,
      `${choice}: ${probability}, ${expected}`,
    );
  }
});

test('a demanded call fits its tool', async () => {
  const weather = { name: 'get_weather', parameters: z.object({ city: z.string() }) };
  const request = { prompt: ask('What is the weather in Oslo?'), maxTokens: 40 };
  const { toolCalls } = await complete(model, {
    ...request,
    tools: [weather],
    tool_choice: 'required',
  });
  assert.deepEqual([toolCalls[0].name, toolCalls[0].arguments], ['get_weather', { city: 'Oslo' }]);
});

test('on a graph that mixes positions, a seed gives one reply, whatever ran before', async (t) => {
  const quantised = await load('int8');
  t.after(() => quantised.dispose());
  const mixing = transformersModel(quantised);
  const text = 'Repeat this: the ferry leaves the harbour at seven, and is back at nine.';
  const request = { prompt: ask(text), temperature: 1.2, seed: 2, maxTokens: 16, logprobs: 0 };
  const first = await complete(mixing, request);
  assert.equal(mixing.mixesPositions, true);

  await complete(mixing, { prompt: ask(text.slice(0, 40)), temperature: 1, maxTokens: 3, n: 2 });
  assert.deepEqual((await complete(mixing, request)).logprobs, first.logprobs);
  const resume = first.tokens.slice(0, 6);
  const rest = await complete(transformersModel(quantised), { ...request, resume, maxTokens: 10 });
  assert.deepEqual(rest.logprobs, first.logprobs.slice(6));
});
