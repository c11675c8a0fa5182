import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createProcessor } from '../../web/adapters/webllm.js';
import { Reference } from '../reference/index.js';
import { textOf } from '../support/byte-level.js';
import { MODEL, PADDED_MODEL, TOKEN_COUNT, rowAt, webllm } from '../support/webllm.js';
import {
  CHAIN,
  LENGTH,
  MESSAGES,
  PROMPT,
  ask,
  expectedTexts,
  expectedTokens,
} from '../support/webllm-replies.js';

async function load(options, model = MODEL) {
  const processor = await createProcessor(options);
  const logitProcessorRegistry = new Map([[model, processor]]);
  return { processor, engine: await webllm.CreateMLCEngine(model, { logitProcessorRegistry }) };
}

const { processor, engine } = await load();
const SEED_1 = expectedTexts({ seed: 1 });

test('a processor needs neither the vocabulary size nor begin', async () => {
  const { engine } = await load({ chain: CHAIN, seed: 1 });
  assert.deepEqual(await ask(engine), SEED_1);
});

test("begin's prompt outlives the reset inside the request", async () => {
  await processor.begin({ chain: CHAIN, seed: 1, prompt: PROMPT });
  const expected = expectedTexts({ seed: 1, prompt: PROMPT });
  assert.notDeepEqual(expected, SEED_1);
  assert.deepEqual(await ask(engine), expected);
});

test('n: 2 gives different choices, each from the prompt', async () => {
  await processor.begin({ chain: CHAIN, seed: 2, prompt: PROMPT });
  const choices = await ask(engine, { n: 2 });
  assert.notEqual(choices[0], choices[1]);
  assert.deepEqual(choices, expectedTexts({ seed: 2, prompt: PROMPT, n: 2 }));
});

test('begin keeps the chain and the stream unless it is given new ones', async () => {
  await processor.begin({ chain: CHAIN, seed: 3 });
  const first = await ask(engine);
  await processor.begin();
  assert.deepEqual([...first, ...(await ask(engine))], expectedTexts({ seed: 3, n: 2 }));
});

test('begin starts clean in a continued chat, where WebLLM does not reset', async (t) => {
  await processor.begin({ chain: CHAIN, seed: 1 });
  const stop = textOf(expectedTokens({ seed: 1 })[0].slice(4, 6));
  const [content] = await ask(engine, { stop });
  const resets = t.mock.method(processor, 'resetState');
  await processor.begin({ seed: 1 });
  const messages = [...MESSAGES, { role: 'assistant', content }, ...MESSAGES];
  assert.deepEqual(await ask(engine, { messages }), SEED_1);
  assert.equal(resets.mock.callCount(), 0);
});

test('streaming and text completion draw the same tokens', async () => {
  await processor.begin({ chain: CHAIN, seed: 1 });
  const request = { messages: MESSAGES, max_tokens: LENGTH, stream: true };
  let text = '';
  for await (const { choices } of await engine.chat.completions.create(request)) {
    text += choices[0].delta.content ?? '';
  }
  await processor.begin({ seed: 1 });
  const { choices } = await engine.completions.create({ prompt: 'Once', max_tokens: LENGTH });
  assert.deepEqual([text, choices[0].text], [SEED_1[0], SEED_1[0]]);
});

test("the request's sampling options have no effect", async () => {
  const [[first]] = expectedTokens({ seed: 1 });
  for (const request of [
    { temperature: 0 },
    { temperature: 100, top_p: 1, seed: 9 },
    { top_p: 0.01 },
    { frequency_penalty: 2, presence_penalty: 2, repetition_penalty: 5 },
    { logit_bias: { [first]: -100, 1000: 100 } },
  ]) {
    await processor.begin({ chain: CHAIN, seed: 1 });
    assert.deepEqual(await ask(engine, request), SEED_1, JSON.stringify(request));
  }
});

test('a JSON schema holds, and masked tokens stay out of the statistics', async () => {
  const colours = ['red', 'green', 'blue'];
  const schema = {
    type: 'object',
    properties: { colour: { enum: colours }, warm: { type: 'boolean' } },
    required: ['colour', 'warm'],
  };
  // The recorded rows know nothing of JSON, and would fill the reply with white space.
  const ban = [...rowAt(0).keys()].filter((id) => /\s/.test(textOf([id])));
  const chain = [
    { type: 'logitBias', ban },
    { type: 'topNSigma', n: 0.01 },
  ];
  await processor.begin({ chain, seed: 1, logprobs: 5 });
  const response_format = { type: 'json_object', schema: JSON.stringify(schema) };
  const [text] = await ask(engine, { response_format, max_tokens: 60 });
  const { colour, warm } = JSON.parse(text);
  assert.ok(colours.includes(colour));
  assert.equal(typeof warm, 'boolean');
  // Had -FLT_MAX counted towards the deviation, every allowed token would have survived.
  const survivors = (await processor.takeLogprobs()).map(({ chain }) => chain.top.length);
  assert.deepEqual(new Set(survivors), new Set([1]));
});

test('tokenCount keeps padding ids out', async () => {
  const padded = await load({ chain: CHAIN, seed: 1, tokenCount: TOKEN_COUNT }, PADDED_MODEL);
  assert.deepEqual(await ask(padded.engine), SEED_1);

  const unaware = await load({ chain: CHAIN }, PADDED_MODEL);
  await unaware.processor.begin({ logprobs: 0 });
  await ask(unaware.engine, { max_tokens: 1 });
  const [{ token }] = await unaware.processor.takeLogprobs();
  assert.ok(token >= TOKEN_COUNT);
});

test("our log-probabilities match the reference, while WebLLM's collapse", async () => {
  await processor.begin({ chain: CHAIN, seed: 4, logprobs: 10 });
  const { choices } = await engine.chat.completions.create({
    messages: MESSAGES,
    max_tokens: LENGTH,
    n: 2,
    logprobs: true,
    top_logprobs: 1,
  });
  assert.equal(choices[0].logprobs.content[0].logprob, 0);

  const entries = await processor.takeLogprobs();
  assert.deepEqual(
    entries.map(({ choice, token }) => [choice, token]),
    expectedTokens({ seed: 4, n: 2 }).flatMap((ids, choice) => ids.map((id) => [choice, id])),
  );
  for (const [name, chain] of Object.entries({ model: [], chain: CHAIN })) {
    const { ids, probs } = new Reference({ chain }).filter(rowAt(0));
    const { logprob, top } = entries[0][name];
    assert.ok(Math.abs(logprob - Math.log(probs[ids.indexOf(entries[0].token)])) < 1e-5);
    assert.deepEqual(
      top.map(({ id }) => id),
      Array.from(ids.slice(0, 10)),
    );
  }
  assert.deepEqual(await processor.takeLogprobs(), []);

  await processor.begin();
  await ask(engine);
  assert.deepEqual(await processor.takeLogprobs(), []);
});

test('a begin that fails changes nothing', async () => {
  await processor.begin({ chain: CHAIN, seed: 1 });
  for (const [options, code, message] of [
    [{ chain: [{ type: 'minP', p: 2 }], seed: 5 }, 'INVALID_OPTION', /\bp\b/],
    [{ chain: [], seed: 0.5 }, 'INVALID_OPTION', /seed/],
    [{ chain: [], prompt: 'Once upon a time' }, 'BAD_TOKEN', /prompt must be an array/],
    [{ chain: [], prompt: [TOKEN_COUNT] }, 'BAD_TOKEN', /prompt\[0\]/],
    [{ logprobs: true }, 'INVALID_OPTION', /logprobs/],
    [{ temperature: 1 }, 'INVALID_OPTION', /unknown key "temperature"/],
  ]) {
    await assert.rejects(processor.begin(options), { name: 'SieveError', code, message });
  }
  assert.deepEqual(await ask(engine), SEED_1);
});

test('an error in a step fails the request, and the next one works', async () => {
  const ban = [...rowAt(0).keys()];
  await processor.begin({ chain: [{ type: 'logitBias', ban }] });
  await assert.rejects(ask(engine), { code: 'NO_CANDIDATES' });
  await processor.begin({ chain: CHAIN, seed: 1 });
  assert.deepEqual(await ask(engine), SEED_1);
});

test('the history follows the token that WebLLM reports', async () => {
  const chain = [
    { type: 'noRepeatNgram', n: 1 },
    { type: 'temperature', value: 0 },
  ];
  const processor = await createProcessor({ chain });
  const draw = () => processor.processLogits(Float32Array.of(3, 2, 1)).indexOf(0);
  assert.equal(draw(), 0);
  processor.processSampledToken(1);
  assert.equal(draw(), 0);
  processor.processSampledToken(0);
  assert.equal(draw(), 2);
});
