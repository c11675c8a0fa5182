// withSampling on the main thread: what a request's settings mean.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createProcessor, withSampling } from '../../web/adapters/webllm.js';
import { Reference } from '../reference/index.js';
import { textOf } from '../support/byte-level.js';
import { tokensRead } from '../support/webllm-gpu.js';
import {
  CHAIN,
  LENGTH,
  MESSAGES,
  ask,
  bytewise,
  expectedTokens,
} from '../support/webllm-replies.js';
import {
  ACTIVE_COUNT,
  ACTIVE_MODEL,
  MODEL,
  PADDED_MODEL,
  engineWithRows,
  rowAt,
  webllm,
} from '../support/webllm.js';

const stock = await webllm.CreateMLCEngine(MODEL, { logLevel: 'ERROR' });
const engine = withSampling(await webllm.CreateMLCEngine(MODEL, { logLevel: 'ERROR' }));

/** What WebLLM reads for MESSAGES. */
tokensRead.length = 0;
await ask(stock, { max_tokens: 1 });
const PROMPT = [...tokensRead];

const expected = (chain, seed) => expectedTokens({ chain, seed, prompt: PROMPT }).map(textOf);
const temperature = (value) => ({ type: 'temperature', value });
const MODEL_PENALTY = { type: 'penalties', repeat: 1.1, window: -1, scope: 'reply' };

test("a request gives the tokens that WebLLM's own kernels draw from the same uniforms", async () => {
  const [[first]] = expectedTokens({ chain: [temperature(0)] });
  const replies = new Set();
  const requests = [
    {},
    { temperature: null, top_p: null, logit_bias: null },
    { temperature: 0 },
    { temperature: 1.1, top_p: 0.6 },
    { temperature: 0, logit_bias: { [first]: -100, 2000: 17.5 } },
    { temperature: 0, frequency_penalty: 2, presence_penalty: 1 },
    { frequency_penalty: -2, presence_penalty: -2, repetition_penalty: 1.4 },
    { temperature: 0.3, repetition_penalty: 3 },
  ];
  for (const [seed, settings] of requests.entries()) {
    const request = { ...settings, seed, max_tokens: 16 };
    const [reply] = await ask(stock, request);
    assert.deepEqual(await ask(engine, request), [reply], JSON.stringify(request));
    replies.add(reply);
  }
  assert.equal(replies.size, requests.length);
});

test('the repetition penalty scales what the other penalties have left, as in WebLLM', async () => {
  // (10 - 2) / 2 stays above 3.5, and 10 / 2 - 2 would not.
  const engine = await engineWithRows(() => ({ 100: 10, 101: 3.5 }));
  const request = { temperature: 0, presence_penalty: 2, repetition_penalty: 2, max_tokens: 2 };
  assert.deepEqual(await ask(engine, request), [textOf([100, 100])]);
  assert.deepEqual(await ask(withSampling(engine), request), [textOf([100, 100])]);
});

test("chatOpts are defaults, and either additive penalty switches the other's off", async () => {
  const chatOpts = { temperature: 0, repetition_penalty: 1, presence_penalty: 2 };
  const engine = await engineWithRows(() => ({ 100: 10, 101: 9 }), chatOpts);
  const replies = async () => [
    ...(await ask(engine, { max_tokens: 2 })),
    ...(await ask(engine, { max_tokens: 2, frequency_penalty: 0.1 })),
  ];
  assert.deepEqual(await replies(), [textOf([100, 101]), textOf([100, 100])]);
  withSampling(engine);
  assert.deepEqual(await replies(), [textOf([100, 101]), textOf([100, 100])]);
});

test('a text completion and a stream mean the same', async () => {
  const request = { prompt: 'Once', max_tokens: LENGTH, seed: 3, presence_penalty: 1 };
  const { choices } = await stock.completions.create(request);
  assert.equal((await engine.completions.create(request)).choices[0].text, choices[0].text);
  let text = '';
  for await (const chunk of await engine.completions.create({ ...request, stream: true })) {
    text += chunk.choices[0].text;
  }
  assert.equal(text, choices[0].text);
});

test("min_p and top_k join the model's defaults, at the top or in extra_body", async () => {
  const chain = [
    MODEL_PENALTY,
    temperature(3),
    { type: 'minP', p: 0.2 },
    { type: 'topK', k: 30 },
    { type: 'topP', p: 0.8 },
  ];
  const added = { min_p: 0.2, top_k: 30 };
  for (const request of [added, { extra_body: added }]) {
    assert.deepEqual(
      await ask(engine, { ...request, temperature: 3, seed: 1 }),
      expected(chain, 1),
    );
  }
});

test("a chain replaces the model's defaults, and the request's keys go around it", async () => {
  assert.deepEqual(await ask(engine, { chain: CHAIN, seed: 2n }), expected(CHAIN, 2));

  const [cut, learner] = [
    { type: 'topK', k: 3 },
    { type: 'mirostat', tau: 4 },
  ];
  const request = { chain: [cut, learner], temperature: 2, logit_bias: { 2000: 17 }, seed: 4 };
  const bias = { type: 'logitBias', bias: request.logit_bias };
  assert.deepEqual(await ask(engine, request), expected([bias, cut, temperature(2), learner], 4));
});

test("the wrapper's options lie between the model's and the request's", async () => {
  const cut = { type: 'minP', p: 0.1 };
  const options = { chain: [temperature(2), cut], top_k: 9, seed: 5 };
  const engine = withSampling(new webllm.MLCEngine(), options);
  await engine.reload(MODEL);
  const topK = (k) => ({ type: 'topK', k });
  for (const [request, chain] of [
    [{}, [temperature(2), cut, topK(9)]],
    [{ temperature: 0.5, top_k: null }, [temperature(0.5), cut, topK(9)]],
    [{ temperature: 1, top_k: 0 }, [cut]],
    [{ temp: 1, topK: 0 }, [cut]],
    [{ chain: [topK(50), temperature(4)] }, [topK(50), temperature(4)]],
  ]) {
    assert.deepEqual(await ask(engine, request), expected(chain, 5), JSON.stringify(request));
  }
});

test('a seed repeats every choice, and without one requests differ', async () => {
  const request = { chain: CHAIN, n: 3 };
  const seeded = await ask(engine, { ...request, seed: 1 });
  const unseeded = [...(await ask(engine, request)), ...(await ask(engine, request))];
  assert.deepEqual(await ask(engine, { ...request, seed: 1 }), seeded);
  assert.equal(seeded[0], expected(CHAIN, 1)[0]);
  assert.equal(new Set([...seeded, ...unseeded]).size, 9);
});

test('requests that overlap keep their own settings', async () => {
  const request = { messages: MESSAGES, max_tokens: LENGTH, chain: [temperature(0.5)], seed: 1 };
  const stream = await engine.chat.completions.create({ ...request, stream: true, seed: 3 });
  const first = engine.chat.completions.create(request);
  request.seed = 2;
  request.chain[0].value = 0.9;
  const second = engine.chat.completions.create(request);
  let streamed = '';
  for await (const { choices } of stream) streamed += choices[0].delta.content ?? '';
  const texts = (await Promise.all([first, second])).map(
    ({ choices }) => choices[0].message.content,
  );
  assert.deepEqual(
    [...texts, streamed],
    [
      [0.5, 1],
      [0.9, 2],
      [0.5, 3],
    ].flatMap(([value, seed]) => expected([temperature(value)], seed)),
  );
});

test('an interrupted or abandoned stream leaves nothing behind', async () => {
  const request = { messages: MESSAGES, max_tokens: 100, stream: true, temperature: 0 };
  const reasons = [];
  for await (const { choices } of await engine.chat.completions.create(request)) {
    reasons.push(choices[0].finish_reason);
    engine.interruptGenerate();
  }
  assert.deepEqual(reasons, [null, 'abort']);
  const abandoned = await engine.chat.completions.create(request);
  await abandoned.next();
  await abandoned.return();
  assert.deepEqual(await ask(engine, { chain: CHAIN, seed: 1 }), expected(CHAIN, 1));
});

test('the history holds the whole conversation, even where WebLLM reads only its end', async () => {
  // Letters are single tokens here. The model likes "s" best, then "!", then "Q".
  const [s, bang, q] = bytewise('s!Q');
  const row = { [s]: 3, [bang]: 2, [q]: 1 };
  const engine = withSampling(await engineWithRows(() => row));
  const chain = [{ type: 'noRepeatNgram', n: 1 }, temperature(0)];
  const messages = [{ role: 'user', content: 'Hi!' }];
  assert.deepEqual(await ask(engine, { messages, chain, stop: 'Q' }), ['']);

  messages.push({ role: 'assistant', content: '' }, { role: 'user', content: 'Go on' });
  tokensRead.length = 0;
  assert.deepEqual(await ask(engine, { messages, chain, max_tokens: 1 }), ['Q']);
  assert.ok(!tokensRead.includes(bang));

  const { choices } = await engine.completions.create({ prompt: 'so', chain, max_tokens: 1 });
  assert.equal(choices[0].text, '!');
});

test('each model has its own options and padding, after a reload too', async () => {
  const seeds = { [MODEL]: 1, [PADDED_MODEL]: 2, [ACTIVE_MODEL]: 3 };
  const engine = withSampling(new webllm.MLCEngine(), async (id) => ({
    chain: CHAIN,
    seed: seeds[id],
  }));
  await engine.reload([MODEL, PADDED_MODEL]);
  assert.deepEqual(
    await Promise.all([MODEL, PADDED_MODEL].map((model) => ask(engine, { model }))),
    [expected(CHAIN, 1), expected(CHAIN, 2)],
  );

  await engine.reload(ACTIVE_MODEL);
  const logit_bias = { [ACTIVE_COUNT]: 100, [ACTIVE_COUNT - 1]: 60 };
  assert.deepEqual(await ask(engine, { logit_bias, max_tokens: 1 }), [textOf([ACTIVE_COUNT - 1])]);
});

test("the app's own processor runs first, and hears what it heard before", async (t) => {
  const own = {
    processLogits: (row) => row.map((logit) => logit / 2),
    processSampledToken: t.mock.fn(),
    resetState: t.mock.fn(),
  };
  const logitProcessorRegistry = new Map([[MODEL, own]]);
  const engine = withSampling(await webllm.CreateMLCEngine(MODEL, { logitProcessorRegistry }));
  own.resetState.mock.resetCalls();
  const chain = [{ type: 'topK', k: 9 }];
  await ask(engine, { chain, seed: 1 });
  const reference = new Reference({ chain: [temperature(2), ...chain], seed: 1 });
  assert.deepEqual(
    own.processSampledToken.mock.calls.map((call) => call.arguments[0]),
    Array.from({ length: LENGTH }, (_, position) => reference.sample(rowAt(position))),
  );
  assert.equal(own.resetState.mock.callCount(), 1);
});

test("an app that calls the engine's prefill and decode itself is served too", async () => {
  const [, pipeline, config] = engine.getLLMStates('test');
  const genConfig = { max_tokens: LENGTH };
  await engine.prefill({ messages: MESSAGES, chain: CHAIN, seed: 1 }, pipeline, config, genConfig);
  while (!pipeline.stopped()) await engine.decode(pipeline, genConfig);
  assert.deepEqual([await engine.getMessage()], expected(CHAIN, 1));
});

test('a JSON schema holds', async () => {
  const schema = JSON.stringify({ enum: ['red', 'green'] });
  const request = { response_format: { type: 'json_object', schema }, min_p: 0.1, max_tokens: 20 };
  assert.match((await ask(engine, request))[0], /^"(red|green)"$/);
});

test('EBNF stays with WebLLM, and takes no second grammar', async () => {
  const response_format = { type: 'grammar', grammar: 'root ::= "red" | "green"' };
  assert.match((await ask(engine, { response_format, min_p: 0.1 }))[0], /^(red|green)$/);
  await assert.rejects(ask(engine, { response_format, regex: 'a' }), /regex cannot be honoured/);
});

test('a choice tells whether the limit shaped its JSON', async () => {
  const limited = async (schema) => {
    const request = { messages: MESSAGES, schema, max_tokens: 20, seed: 1 };
    const [choice] = (await engine.chat.completions.create(request)).choices;
    assert.equal(typeof JSON.parse(choice.message.content), 'string');
    assert.equal(choice.finish_reason, 'stop');
    return choice.was_limited;
  };
  assert.equal(await limited({ type: 'string' }), true);
  assert.equal(await limited({ const: 'a' }), false);
});

test('a signal ends the reply where it is', async () => {
  const controller = new AbortController();
  const onStep = ({ position }) => position === 2 && controller.abort();
  const request = { messages: MESSAGES, chain: CHAIN, seed: 1, signal: controller.signal, onStep };
  const [{ message, finish_reason }] = (await engine.chat.completions.create(request)).choices;
  const [three] = await ask(engine, { chain: CHAIN, seed: 1, max_tokens: 3 });
  assert.deepEqual([message.content, finish_reason], [three, 'abort']);
});

test('a setting that cannot be honoured is refused by name', async () => {
  for (const [request, message] of [
    [{ min_p: 2 }, /\bp\b/],
    [{ num_beams: 4 }, /num_beams/],
    [{ chain: [{ type: 'topZ' }] }, /topZ/],
    [{ chain: CHAIN, temperature: 0.5 }, /temperature is set twice/],
    [{ top_k: 1, topK: 2 }, /top_k and topK disagree/],
    [{ seed: 0.5 }, /seed/],
    [{ n: 1.5 }, /: n must/],
    [{ top_logprobs: 2 }, /needs logprobs/],
    [{ logprobs: 'yes' }, /logprobs/],
    [{ logit_bias: { 999999: 1 } }, /999999/],
    [{ extra_body: { resumable: { enabled: true } } }, /resumable/],
  ]) {
    await assert.rejects(ask(engine, request), { code: 'INVALID_OPTION', message });
  }
  await assert.rejects(ask(engine, { presence_penalty: 3 }), { name: 'RangeError' });
  assert.deepEqual(await ask(engine, { chain: CHAIN, seed: 1 }), expected(CHAIN, 1));
});

test('a wrong target or bad options fail at once', async () => {
  const loading = Promise.resolve(stock);
  assert.throws(() => withSampling(loading), { message: /await it first/ });
  assert.throws(() => withSampling(undefined), { message: /a WebLLM engine or handler/ });
  assert.throws(() => withSampling(engine), { code: 'BAD_STATE' });
  for (const [options, message] of [
    [{ temprature: 1 }, /temprature cannot be honoured/],
    [{ min_p: 2 }, /\bp\b/],
    [[{ type: 'entroP' }], /options must be an object/],
  ]) {
    assert.throws(() => withSampling(new webllm.MLCEngine(), options), { message });
  }
});

test("a processor that would overrule the request's settings is refused", async () => {
  const logitProcessorRegistry = new Map([[MODEL, await createProcessor()]]);
  const engine = withSampling(await webllm.CreateMLCEngine(MODEL, { logitProcessorRegistry }));
  await assert.rejects(ask(engine), { code: 'BAD_STATE', message: /use only one/ });
});

test('a WebLLM that no longer calls the hook is an error', async () => {
  const engine = withSampling(await webllm.CreateMLCEngine(MODEL));
  const pipeline = engine.loadedModelIdToPipeline.get(MODEL);
  Object.defineProperty(pipeline, 'logitProcessor', { get: () => undefined, set() {} });
  await assert.rejects(ask(engine), { code: 'UNSUPPORTED' });
});
