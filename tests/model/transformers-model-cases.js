// The real model. Each version needs a test file of its own, since their native ONNX runtimes
// cannot share a process.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { ensureModel } from '../../tools/model/ensure.js';
import { withSampling } from '../../web/adapters/transformers.js';
import { createSampler } from '../../web/index.js';
import { Reference } from '../reference/index.js';
import { CHAIN, MESSAGES, ONE_THREAD, assertDraws } from '../support/transformers-run.js';
import { SCHEMA, assertColour, colourMatcher } from './transformers-schema.js';

const LENGTH = 10;
const folder = await ensureModel({ dtypes: ['fp32'] });
const tokensOf = (steps) => steps.map(({ token }) => token);

const contentOf = ([{ generated_text }]) => generated_text.at(-1).content;

export function testRealModel(library, { StructuredOutputProcessor } = {}) {
  let generator, wrapped, tokenizer, model;

  before(async () => {
    generator = await library.pipeline('text-generation', folder, { dtype: 'fp32', ...ONE_THREAD });
    wrapped = withSampling(generator);
    ({ tokenizer, model } = generator);
  });
  after(() => generator.dispose());

  const promptOf = (messages) =>
    tokenizer.apply_chat_template(messages, {
      add_generation_prompt: true,
      return_tensor: false,
      return_dict: false,
    });

  function recording(options) {
    const steps = [];
    const onStep = (step) => steps.push(step);
    return {
      steps,
      options: { chain: CHAIN, seed: 1, onStep, max_new_tokens: LENGTH, ...options },
    };
  }

  test('a pipeline streams the draws, and a second call starts clean', async () => {
    const { steps, options } = recording();
    let streamed = '';
    const streamer = new library.TextStreamer(tokenizer, {
      skip_prompt: true,
      callback_function: (text) => (streamed += text),
    });
    const first = await wrapped(MESSAGES, { ...options, streamer });
    assertDraws(steps, { prompt: promptOf(MESSAGES), seed: 1 });
    assert.equal(first[0].generated_text.at(-1).content, tokenizer.decode(tokensOf(steps)));
    assert.equal(streamed, tokenizer.decode(tokensOf(steps)));
    assert.deepEqual(await wrapped(MESSAGES, options), first);
  });

  test("generate draws from the model's own rows, whatever its config says", async (t) => {
    const config = model.generation_config;
    const original = { ...config };
    t.after(() => {
      for (const key in config) delete config[key];
      Object.assign(config, original);
    });
    Object.assign(config, { do_sample: true, temperature: 0.1, repetition_penalty: 3, top_k: 1 });
    assert.equal(model.generation_config.repetition_penalty, 3);

    const inputs = tokenizer('Once upon a time, upon a');
    const prompt = inputs.input_ids.tolist()[0].map(Number);
    const { steps, options } = recording();
    const output = await wrapped.model.generate({ ...inputs, ...options });
    assert.deepEqual(output.tolist()[0].map(Number), [...prompt, ...tokensOf(steps)]);
    assertDraws(steps, { prompt, seed: 1 });
    const { logits } = await model(inputs);
    assert.deepEqual(steps[0].logits, logits.data.slice(-logits.dims[2]));
  });

  test('each row of a padded batch draws from its own distribution', async () => {
    const chats = [[{ role: 'user', content: 'Hi' }], MESSAGES, MESSAGES];
    const { steps, options } = recording({
      logprobs: 40,
    });
    const outputs = await wrapped(chats, options);
    const texts = outputs.map(([{ generated_text }]) => generated_text.at(-1).content);
    assert.notEqual(texts[1], texts[2]);
    chats.forEach((chat, row) => {
      const own = steps.filter(({ batchIndex }) => batchIndex === row);
      assert.equal(texts[row], tokenizer.decode(tokensOf(own), { skip_special_tokens: true }));
      const reference = new Reference({ chain: CHAIN });
      reference.accept(promptOf(chat), { prompt: true });
      for (const { token, logits, logprobs } of own) {
        const { ids, probs } = reference.filter(logits);
        assert.equal(logprobs.chain.top.length, ids.length);
        assert.ok(Math.abs(logprobs.chain.logprob - Math.log(probs[ids.indexOf(token)])) < 1e-5);
        reference.commit(token);
      }
    });
  });

  test("withSampling gives the stock pipeline's greedy reply, and can ban its words", async () => {
    const options = { repetition_penalty: 1.3, max_new_tokens: LENGTH };
    const stock = await generator(MESSAGES, options);
    assert.deepEqual(await wrapped(MESSAGES, options), stock);

    const phrase = contentOf(stock).split(' ').slice(1, 3).join(' ');
    let streamed = '';
    const onStep = ({ text }) => (streamed += text);
    const reply = contentOf(
      await wrapped(MESSAGES, { ...options, banned_strings: [phrase], onStep }),
    );
    assert.ok(!reply.includes(phrase), reply);
    assert.equal(streamed, reply);
  });

  test("withSampling keeps a batch's padding out of the history", async () => {
    const chats = [[{ role: 'user', content: 'Hi' }], MESSAGES];
    const steps = [];
    const onStep = (step) => step.batchIndex === 0 && steps.push(step);
    const options = { chain: CHAIN, seed: 1, num_return_sequences: 2, max_new_tokens: 4, onStep };
    const outputs = await wrapped(chats, options);
    assertDraws(steps, { prompt: promptOf(chats[0]), seed: 1 });
    assert.deepEqual(
      outputs.map((replies) => replies.map(({ generated_text }) => generated_text[0])),
      chats.map(([question]) => [question, question]),
    );
  });

  const colour = [{ role: 'user', content: 'Pick a colour.' }];
  const hot = { temperature: 2, seed: 1, max_new_tokens: 40 };

  test("a pipeline's text and its stream end before a stop string inside a token", async () => {
    const whole = contentOf(await generator(MESSAGES, { max_new_tokens: LENGTH }));
    const at = whole.search(/(?<= \w\w)\w\w/);
    const stop = whole.slice(at, at + 6);
    let streamed = '';
    const streamer = new library.TextStreamer(tokenizer, {
      skip_prompt: true,
      callback_function: (text) => (streamed += text),
    });
    const reply = contentOf(await wrapped(MESSAGES, { max_tokens: LENGTH, stop, streamer }));
    assert.deepEqual([reply, streamed], [whole.slice(0, at), whole.slice(0, at)]);
  });

  test('each row of a batch fits a response_format, within a short limit', async () => {
    const response_format = { type: 'json_schema', json_schema: { name: 'c', schema: SCHEMA } };
    const replies = await wrapped([colour, MESSAGES], { ...hot, n: 2, response_format });
    assert.equal(replies.flat().length, 4);
    for (const reply of replies.flat()) assertColour(contentOf([reply]));

    const schema = {
      type: 'object',
      properties: { story: { type: 'string' } },
      required: ['story'],
    };
    let last;
    const short = { schema, max_new_tokens: 12, onStep: (step) => (last = step) };
    assert.match(JSON.parse(contentOf(await wrapped(MESSAGES, short))).story, /\w/);
    assert.equal(last.wasLimited, true);
  });

  test("each row follows a JSON schema through xgrammar's masks", async () => {
    const matchers = [await colourMatcher(), await colourMatcher()];
    const replies = await wrapped(colour, {
      ...hot,
      num_return_sequences: 2,
      allowed: ({ batchIndex }) => matchers[batchIndex].getNextTokenBitmask(),
      onStep: ({ batchIndex, token }) => assert.ok(matchers[batchIndex].acceptToken(token)),
    });
    assert.equal(replies.length, 2);
    for (const reply of replies) assertColour(contentOf([reply]));
  });

  // The package serves version 4 only.
  if (StructuredOutputProcessor) {
    test("a reply follows a JSON schema through the makers' package", async () => {
      const format = { type: 'json_schema', json_schema: SCHEMA };
      const schema = () => new StructuredOutputProcessor(tokenizer, format);
      assertColour(contentOf(await wrapped(colour, { ...hot, logits_processor: schema() })));
    });
  }

  test('a slice of a [batch, positions, vocab] tensor is a row', async () => {
    const { logits } = await model(tokenizer(['One, two, three', 'Red, green, blue']));
    const [batch, positions, vocab] = logits.dims;
    assert.deepEqual([batch, positions], [2, 5]);
    const nested = logits.tolist();
    const sampler = await createSampler({ chain: CHAIN, seed: 1 });
    const reference = new Reference({ chain: CHAIN, seed: 1 });
    for (let row = 0; row < batch; row++) {
      for (let position = 0; position < positions; position++) {
        const start = (row * positions + position) * vocab;
        const token = sampler.sample(logits.data.subarray(start, start + vocab));
        assert.equal(token, reference.sample(nested[row][position]));
      }
    }
  });
}
