// The log-probabilities of withSampling, and what follows when WebLLM emits another token than ours.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createProcessor, withSampling } from '../../web/adapters/webllm.js';
import { Reference } from '../reference/index.js';
import { textOf } from '../support/byte-level.js';
import { STRAY_TOKEN, nextUniforms } from '../support/webllm-gpu.js';
import { LENGTH, MESSAGES, ask, bytewise, expectedTokens } from '../support/webllm-replies.js';
import {
  ACTIVE_COUNT,
  ACTIVE_MODEL,
  MODEL,
  engineWithRows,
  rowAt,
  webllm,
} from '../support/webllm.js';

const engine = withSampling(await webllm.CreateMLCEngine(MODEL));
const CHAIN = [
  { type: 'topK', k: 12 },
  { type: 'temperature', value: 1.3 },
];
const REQUEST = { messages: MESSAGES, max_tokens: LENGTH, chain: CHAIN, seed: 4, logprobs: true };

const assertNear = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-4, `${actual} is not ${expected}`);

function logprobOf(token, row, chain = []) {
  const { ids, probs } = new Reference({ chain }).filter(row);
  return Math.log(probs[ids.indexOf(token)]);
}

async function chunksOf(stream) {
  const choices = [];
  for await (const chunk of await stream) choices.push(...chunk.choices);
  return choices;
}

test("they are the model's or the chain's, in OpenAI's format, for more than five tokens", async () => {
  const [tokens] = expectedTokens({ chain: CHAIN, seed: 4 });
  for (const [logprobs_of, chain, count] of [
    [undefined, [], 20],
    ['chain', CHAIN, 12],
  ]) {
    const request = { ...REQUEST, max_tokens: 2, top_logprobs: 20, logprobs_of };
    const [{ logprobs }] = (await engine.chat.completions.create(request)).choices;
    assert.equal(logprobs.content.length, 2);
    logprobs.content.forEach(({ top_logprobs, ...drawn }, position) => {
      const { ids, probs } = new Reference({ chain }).filter(rowAt(position));
      const expectedIds = [tokens[position], ...ids.slice(0, count)];
      assert.equal(top_logprobs.length, count);
      [drawn, ...top_logprobs].forEach(({ logprob, ...rest }, i) => {
        const token = textOf([expectedIds[i]]);
        assert.deepEqual(rest, { token, bytes: [...Buffer.from(token)] });
        assertNear(logprob, Math.log(probs[ids.indexOf(expectedIds[i])]));
      });
    });
  }
});

test('each choice has its own, and a stream the same as a whole reply', async () => {
  const { choices } = await engine.chat.completions.create({ ...REQUEST, n: 2 });
  assert.notEqual(choices[0].message.content, choices[1].message.content);
  for (const { message, logprobs } of choices) {
    assert.equal(logprobs.content.map(({ token }) => token).join(''), message.content);
    assert.deepEqual(logprobs.content[0].top_logprobs, []);
  }
  const { messages, ...rest } = {
    ...REQUEST,
    stream: true,
    stream_options: { include_usage: true },
  };
  for (const stream of [
    engine.chat.completions.create({ ...rest, messages }),
    engine.completions.create({ ...rest, prompt: 'Once' }),
  ]) {
    assert.deepEqual(
      (await chunksOf(stream)).map(({ logprobs }) => logprobs?.content),
      [...choices[0].logprobs.content.map((entry) => [entry]), undefined],
    );
  }
  const unasked = await engine.chat.completions.create({ ...REQUEST, logprobs: false });
  assert.equal(unasked.choices[0].logprobs, null);
});

test("a stream loses none of a character's tokens, even when it ends inside one", async () => {
  const script = bytewise('a語語');
  const engine = withSampling(await engineWithRows((position) => ({ [script[position]]: 0 })));
  const stream = engine.chat.completions.create({ ...REQUEST, stream: true, max_tokens: 5 });
  assert.deepEqual(
    (await chunksOf(stream)).map(({ logprobs }) => logprobs.content.map(({ bytes }) => bytes)),
    [[[0x61]], [[0xe8], [0xaa], [0x9e]], [[0xe8]]],
  );
});

test('an overruled draw reports the token that WebLLM emitted', async () => {
  for (const [logprobs_of, expected] of [
    ['model', logprobOf(STRAY_TOKEN, rowAt(1))],
    ['chain', -9999],
  ]) {
    nextUniforms.push(0.5, 1);
    const { choices } = await engine.chat.completions.create({ ...REQUEST, logprobs_of });
    const { content } = choices[0].logprobs;
    assert.equal(content.map(({ token }) => token).join(''), choices[0].message.content);
    assert.equal(content[1].token, textOf([STRAY_TOKEN]));
    assertNear(content[1].logprob, expected);
  }
});

for (const learner of [
  { type: 'mirostat', tau: 2, eta: 1 },
  { type: 'adaptiveP', target: 0.1, decay: 0.3 },
]) {
  test(`${learner.type} keeps what it has learnt across an overruled draw`, async () => {
    const chain = [{ type: 'topK', k: 40 }, learner];
    const [overruled, length] = [5, 12];
    const reference = new Reference({ chain, seed: 1 });
    const steps = Array.from({ length }, (_, position) => {
      const { ids, probs } = reference.filter(rowAt(position));
      const token = position === overruled ? STRAY_TOKEN : reference.draw().token;
      reference.commit(token);
      return { token, logprob: Math.log(probs[ids.indexOf(token)] ?? 0) };
    });
    const uniforms = [...Array(overruled).fill(0.5), 1];

    nextUniforms.push(...uniforms);
    const reply = await ask(engine, { chain, seed: 1, max_tokens: length });
    assert.deepEqual(reply, [textOf(steps.map(({ token }) => token))]);

    const processor = await createProcessor({ chain });
    const logitProcessorRegistry = new Map([[MODEL, processor]]);
    await processor.begin({ seed: 1, logprobs: 0 });
    nextUniforms.push(...uniforms);
    await ask(await webllm.CreateMLCEngine(MODEL, { logitProcessorRegistry }), {
      max_tokens: length,
    });
    const entries = await processor.takeLogprobs();
    assert.deepEqual(
      entries.map(({ token }) => token),
      steps.map(({ token }) => token),
    );
    assert.equal(entries[overruled].chain.logprob, -Infinity);
    for (let i = overruled + 1; i < length; i++)
      assertNear(entries[i].chain.logprob, steps[i].logprob);
  });
}

test('a learning stage learns from an overruling token that it had offered', async () => {
  const chain = [{ type: 'mirostat', tau: 1.5, eta: 1 }];
  const row = [0.5, 0.3, 0.15, 0.05].map(Math.log);
  const processor = await createProcessor({ chain });
  await processor.begin({ seed: 2, logprobs: 4 });
  const reference = new Reference({ chain });
  const emitted = 2;
  assert.notEqual(processor.processLogits(Float32Array.from(row)).indexOf(0), emitted);
  processor.processSampledToken(emitted);
  reference.filter(row);
  reference.commit(emitted);
  processor.processLogits(Float32Array.from(row));

  const [first, second] = await processor.takeLogprobs();
  assertNear(first.model.logprob, row[emitted]);
  assertNear(first.chain.logprob, logprobOf(emitted, row, chain));
  assert.deepEqual(
    second.chain.top.map(({ id }) => id),
    Array.from(reference.filter(row).ids),
  );
  assert.notEqual(second.chain.top.length, first.chain.top.length);
});

test('a processor that draws past active_vocab_size reports what WebLLM emits in its place', async () => {
  const processor = await createProcessor();
  const logitProcessorRegistry = new Map([[ACTIVE_MODEL, processor]]);
  const engine = await webllm.CreateMLCEngine(ACTIVE_MODEL, { logitProcessorRegistry });
  await processor.begin({ logprobs: 1 });
  const reply = await ask(engine, { max_tokens: 1, seed: 1 });
  const [{ token, model }] = await processor.takeLogprobs();
  assert.ok(model.top[0].id >= ACTIVE_COUNT);
  assert.deepEqual(reply, [textOf([token])]);
});

test('a default top_logprobs waits for a request that asks for logprobs', async () => {
  const engine = withSampling(await webllm.CreateMLCEngine(MODEL), { top_logprobs: 3 });
  const logprobsOf = async (logprobs) =>
    (await engine.chat.completions.create({ ...REQUEST, logprobs })).choices[0].logprobs;
  assert.equal(await logprobsOf(undefined), null);
  assert.equal((await logprobsOf(true)).content[0].top_logprobs.length, 3);
});
