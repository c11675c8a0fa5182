import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { attachProcessor, connectProcessor } from '../../web/adapters/webllm.js';
import { MODEL, PADDED_MODEL, webllm } from '../support/webllm.js';
import {
  CHAIN,
  LENGTH,
  MESSAGES,
  PROMPT,
  ask,
  expectedTexts,
  expectedTokens,
} from '../support/webllm-replies.js';

/** A worker engine, on a thread that ends with the test. */
function startEngine(t, workerData = {}) {
  const thread = new Worker(new URL('../support/webllm-worker.js', import.meta.url), {
    workerData,
  });
  t.after(() => thread.terminate());
  const worker = { postMessage: (message) => thread.postMessage(message) };
  thread.on('message', (data) => worker.onmessage(new MessageEvent('message', { data })));
  return new webllm.WebWorkerMLCEngine(worker);
}

const SEED_1 = expectedTexts({ seed: 1 });

test('the page drives a processor in a worker', async (t) => {
  const engine = startEngine(t, { options: { chain: CHAIN, seed: 1 } });
  const processor = connectProcessor(engine);
  await assert.rejects(processor.begin(), { code: 'BAD_STATE', message: /no model/ });
  await engine.reload(MODEL);

  await t.test("the worker's options hold before any begin", async () => {
    assert.deepEqual(await ask(engine), SEED_1);
  });

  await t.test("the engine's own getMessage still works", async () => {
    assert.equal(await engine.getMessage(), SEED_1[0]);
    assert.equal(await engine.getMessage(MODEL), SEED_1[0]);
  });

  await t.test('begin carries a chain, a seed and a prompt', async () => {
    const chain = [...CHAIN, { type: 'minP', p: 0.3 }];
    await processor.begin({ chain, seed: 2n, prompt: Int32Array.from(PROMPT) });
    const choices = await ask(engine, { n: 2 });
    assert.notEqual(choices[0], choices[1]);
    assert.deepEqual(choices, expectedTexts({ chain, seed: 2, prompt: PROMPT, n: 2 }));
  });

  await t.test('log-probabilities arrive while the reply streams', async () => {
    await processor.begin({ chain: CHAIN, seed: 1, logprobs: 7 });
    const request = { messages: MESSAGES, max_tokens: LENGTH, stream: true };
    const batches = [];
    for await (const chunk of await engine.chat.completions.create(request)) {
      if (chunk.choices[0].delta.content) batches.push(await processor.takeLogprobs());
    }
    assert.deepEqual(
      batches.map((entries) => entries.map(({ token, model }) => [token, model.top.length])),
      expectedTokens({ seed: 1 })[0].map((token) => [[token, 7]]),
    );
  });

  await t.test('an error reaches the page as a SieveError', async () => {
    await assert.rejects(processor.begin({ chain: [{ type: 'topZ' }] }), {
      name: 'SieveError',
      code: 'INVALID_OPTION',
      message: /topZ/,
    });
  });
});

test('each model has a processor of its own', async (t) => {
  const engine = startEngine(t, { perModel: true });
  const processor = connectProcessor(engine);
  for (const model of [MODEL, PADDED_MODEL]) {
    await engine.reload(model);
    await processor.begin({ chain: CHAIN, seed: 1 });
    assert.deepEqual(await ask(engine), SEED_1);
  }

  await engine.reload([MODEL, PADDED_MODEL]);
  await assert.rejects(processor.begin(), { code: 'INVALID_OPTION', message: /modelId must be/ });
  await connectProcessor(engine, MODEL).begin({ chain: CHAIN, seed: 1 });
  await connectProcessor(engine, PADDED_MODEL).begin({ chain: CHAIN, seed: 2 });
  assert.deepEqual(
    await Promise.all([ask(engine, { model: MODEL }), ask(engine, { model: PADDED_MODEL })]),
    [SEED_1, expectedTexts({ seed: 2 })],
  );
});

test('begin holds when a restarted worker has yet to load the model again', async (t) => {
  const engine = startEngine(t);
  engine.modelId = [MODEL];
  await connectProcessor(engine).begin({ chain: CHAIN, seed: 1 });
  assert.deepEqual(await ask(engine), SEED_1);
});

test('a worker with no processor is an error, not a hang', async (t) => {
  const engine = startEngine(t, { attach: false });
  await engine.reload(MODEL);
  await assert.rejects(connectProcessor(engine).begin(), {
    code: 'BAD_STATE',
    message: /attachProcessor/,
  });
});

test("bad options in the worker fail the page's load", async (t) => {
  await assert.rejects(startEngine(t, { options: { tokenCount: -1 } }).reload(MODEL), /tokenCount/);
});

test('an engine of the wrong kind is refused', () => {
  const engine = new webllm.MLCEngine();
  assert.throws(() => connectProcessor(engine), { message: /createProcessor/ });
  assert.throws(() => attachProcessor(engine), { message: /WebWorkerMLCEngineHandler/ });
});
