// The real generate loop, over a model that is a function. Each version needs a test file of its
// own, since their native ONNX runtimes cannot share a process.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { samplingOptions } from '../../web/adapters/transformers.js';
import { createSampler } from '../../web/index.js';
import { Reference } from '../reference/index.js';
import {
  CHAIN,
  LENGTH,
  NO_REPEATS,
  PROMPT,
  TOKENS,
  VOCAB,
  descending,
  expected,
  maskOf,
  repliesOf,
  rowAfter,
  toyModel,
} from './transformers-toy-model.js';

const modelOn = (library, settings) => repliesOf(library, toyModel(library, settings));

export function testGenerateLoop(library) {
  const generate = modelOn(library);
  const generateDescending = modelOn(library, { next: descending });

  test('with a seed, each call draws what the reference draws after its prompt', async () => {
    const options = await samplingOptions({ chain: CHAIN, seed: 1 });
    for (const prompt of [PROMPT, PROMPT, [20, 21]]) {
      assert.deepEqual(await generate(options, [prompt]), [expected({ seed: 1, prompt })]);
    }
  });

  test('without a seed, calls differ', async () => {
    const options = await samplingOptions({ chain: CHAIN });
    assert.notDeepEqual(await generate(options), await generate(options));
  });

  test('calls that overlap keep apart', async () => {
    const options = await samplingOptions({ chain: CHAIN, seed: 1 });
    assert.deepEqual(await Promise.all([generate(options), generate(options, [[20, 21]])]), [
      [expected({ seed: 1 })],
      [expected({ seed: 1, prompt: [20, 21] })],
    ]);
  });

  test('each row of a batch has its own history', async () => {
    const options = { ...(await samplingOptions({ chain: NO_REPEATS })), max_new_tokens: 3 };
    const prompts = [
      [0, 2],
      [1, 3],
    ];
    assert.deepEqual(await generateDescending(options, prompts), [
      [1, 3, 4],
      [0, 2, 4],
    ]);
  });

  test('each row of a batch has its own random stream', async () => {
    const options = await samplingOptions({ chain: CHAIN, seed: 1 });
    const replies = await generate(options, [PROMPT, PROMPT, PROMPT]);
    assert.deepEqual(replies[0], expected({ seed: 1 }));
    assert.equal(new Set(replies.map(String)).size, 3);
    assert.deepEqual(await generate(options, [PROMPT, PROMPT, PROMPT]), replies);
  });

  test('the reply starts after the prompt', async () => {
    const chain = [{ type: 'penalties', presence: 100, scope: 'reply' }, NO_REPEATS[1]];
    const options = { ...(await samplingOptions({ chain })), max_new_tokens: 3 };
    assert.deepEqual(await generateDescending(options, [[0, 1]]), [[0, 1, 2]]);
  });

  test('padTokenId keeps left padding, and only that, out of the history', async () => {
    const sampling = await samplingOptions({ chain: NO_REPEATS, padTokenId: 0 });
    const options = { ...sampling, max_new_tokens: 1 };
    const padded = [
      [0, 0, 7],
      [7, 0, 8],
    ];
    assert.deepEqual(await generateDescending(options, padded), [[0], [1]]);
    assert.deepEqual(await generateDescending(options, [[0, 7]]), [[1]]);
  });

  test('eosTokenId holds finished rows, so that the batch ends with its last', async () => {
    const reported = [];
    const onStep = ({ batchIndex, position }) => reported.push([batchIndex, position]);
    const options = await samplingOptions({ chain: NO_REPEATS, eosTokenId: [1, 60], onStep });
    const replies = await generateDescending({ ...options, eos_token_id: 1 }, [[0], [9]]);
    assert.deepEqual(replies, [
      [1, 1],
      [0, 1],
    ]);
    assert.deepEqual(reported.map(String), ['0,0', '1,0', '1,1']);
  });

  test("the model's generation config changes no row and no token", async () => {
    const generation_config = {
      do_sample: true,
      temperature: 0.1,
      top_k: 2,
      num_beams: 2,
      num_return_sequences: 2,
      repetition_penalty: 5,
      no_repeat_ngram_size: 1,
      bad_words_ids: [[3]],
      suppress_tokens: [4],
      begin_suppress_tokens: [6],
      forced_bos_token_id: 7,
      forced_eos_token_id: 8,
      min_length: 9,
      min_new_tokens: 9,
      eos_token_id: 0,
      guidance_scale: 2,
    };
    const steps = [];
    const options = await samplingOptions({ chain: CHAIN, seed: 1, onStep: (s) => steps.push(s) });
    const [reply] = await modelOn(library, { generation_config })(options, [[14]]);
    assert.deepEqual(reply, expected({ seed: 1, prompt: [14] }));
    assert.deepEqual(
      steps.map(({ logits }) => logits),
      [14, ...reply.slice(0, -1)].map(rowAfter),
    );
  });

  test('an option set after the spread edits the row before the chain', async () => {
    const sampling = await samplingOptions({ chain: NO_REPEATS });
    const options = { ...sampling, bad_words_ids: [[1]], max_new_tokens: 2 };
    assert.deepEqual(await generateDescending(options), [[0, 2]]);
  });

  test('do_sample after the spread scales the row, and more sequences are refused', async () => {
    const rows = [];
    const sampling = await samplingOptions({ onStep: ({ logits }) => rows.push(logits) });
    const keys = { do_sample: true, temperature: 0.5, max_new_tokens: 1 };
    await generate({ ...keys, ...sampling });
    await generate({ ...sampling, ...keys });
    const row = rowAfter(PROMPT.at(-1));
    assert.deepEqual(rows, [row, row.map((logit) => 2 * logit)]);
    await assert.rejects(
      generate({ ...sampling, num_return_sequences: 2 }),
      /num_return_sequences/,
    );
  });

  test('f16 logits give the same tokens', async () => {
    const options = await samplingOptions({ chain: CHAIN, seed: 1 });
    assert.deepEqual(await modelOn(library, { half: true })(options), [expected({ seed: 1 })]);
  });

  test('onStep reports log-probabilities, with no cap of 5', async () => {
    const steps = [];
    const onStep = (step) => steps.push(step);
    const [reply] = await generate(await samplingOptions({ chain: CHAIN, logprobs: 20, onStep }));
    const reference = new Reference({ chain: CHAIN });
    reference.accept(PROMPT, { prompt: true });
    assert.equal(steps.length, LENGTH);
    for (const { position, token, logits, logprobs } of steps) {
      assert.equal(token, reply[position]);
      assert.equal(logprobs.model.top.length, 20);
      const { ids, probs } = reference.filter(logits);
      assert.ok(Math.abs(logprobs.chain.logprob - Math.log(probs[ids.indexOf(token)])) < 1e-5);
      reference.commit(token);
    }
  });

  test('a given sampler lends its settings, and keeps its own state', async () => {
    const sampler = await createSampler({ chain: NO_REPEATS, tokenCount: 3 });
    sampler.accept([0]);
    const lent = { ...(await samplingOptions({ sampler })), max_new_tokens: 2 };
    assert.deepEqual(await generateDescending(lent, [[1]]), [[0, 2]]);
    const [plain] = await generate(await samplingOptions({ sampler, chain: [] }));
    assert.ok(plain.every((token) => token < 3));
    assert.equal(sampler.sample(descending()), 1);
  });

  test('placeholder ids outside the vocabulary stay out of the history', async () => {
    const options = await samplingOptions({ chain: CHAIN, seed: 1, vocabSize: VOCAB });
    const replies = await generate(options, [[-200, VOCAB, ...PROMPT]]);
    assert.deepEqual(replies, [expected({ seed: 1 })]);
  });

  test("a tokenizer gives steps their text, and its end survives a phrase's ban", async () => {
    const texts = [];
    const options = await samplingOptions({
      chain: [{ type: 'banPhrases', phrases: ['end'] }, NO_REPEATS[1]],
      tokenizer: TOKENS,
      eosTokenId: 0,
      onStep: ({ text }) => texts.push(text),
    });
    await generateDescending(options);
    assert.deepEqual(texts, ['<end>']);
  });

  test('allowed masks each step, and cannot be async', async () => {
    const allowed = ({ tokens }) => maskOf([40 + tokens.length, 60]);
    const options = await samplingOptions({ chain: NO_REPEATS, allowed });
    assert.deepEqual(await generateDescending({ ...options, max_new_tokens: 2 }), [[40, 41]]);
    const late = await samplingOptions({ allowed: async (request) => allowed(request) });
    await assert.rejects(generate(late), /only withSampling can wait/);
  });

  test('tries spread the rows that share a prompt', async () => {
    const chain = [{ type: 'topK', k: 4 }];
    const flat = modelOn(library, { next: () => new Float32Array(VOCAB) });
    const options = { ...(await samplingOptions({ chain, tries: true })), max_new_tokens: 1 };
    const replies = (await flat(options, [[1], [2], [1], [2], [1], [2], [1], [2]])).flat();
    for (const parity of [0, 1]) {
      assert.deepEqual(replies.filter((_, row) => row % 2 === parity).sort(), [0, 1, 2, 3]);
    }
  });

  test('an error in a step fails the call, and the next one works', async () => {
    const options = await samplingOptions({ chain: CHAIN, seed: 1 });
    const broken = modelOn(library, { next: () => descending().fill(NaN) });
    await assert.rejects(broken(options), { code: 'NAN_LOGIT' });
    assert.deepEqual(await generate(options), [expected({ seed: 1 })]);
  });
}
