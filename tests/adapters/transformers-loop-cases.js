// The real generate loop, over a model that is a function. Each version needs a test file of its
// own, since their native ONNX runtimes cannot share a process.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withSampling } from '../../web/adapters/transformers.js';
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
  toyModel,
} from '../support/transformers-toy-model.js';

const modelOn = (library, settings) =>
  repliesOf(library, withSampling(toyModel(library, settings), settings?.options));

export function testGenerateLoop(library) {
  const generate = modelOn(library);
  const generateDescending = modelOn(library, { next: descending });

  test('with a seed, each call draws what the reference draws after its prompt', async () => {
    const options = { chain: CHAIN, seed: 1 };
    for (const prompt of [PROMPT, PROMPT, [20, 21]]) {
      assert.deepEqual(await generate(options, [prompt]), [expected({ seed: 1, prompt })]);
    }
  });

  test('calls that overlap keep apart', async () => {
    const options = { chain: CHAIN, seed: 1 };
    assert.deepEqual(await Promise.all([generate(options), generate(options, [[20, 21]])]), [
      [expected({ seed: 1 })],
      [expected({ seed: 1, prompt: [20, 21] })],
    ]);
  });

  test('each row of a batch has its own history', async () => {
    const options = { chain: NO_REPEATS, max_new_tokens: 3 };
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
    const options = { chain: CHAIN, seed: 1 };
    const replies = await generate(options, [PROMPT, PROMPT, PROMPT]);
    assert.deepEqual(replies[0], expected({ seed: 1 }));
    assert.equal(new Set(replies.map(String)).size, 3);
    assert.deepEqual(await generate(options, [PROMPT, PROMPT, PROMPT]), replies);
  });

  test('the reply starts after the prompt', async () => {
    const chain = [{ type: 'penalties', presence: 100, scope: 'reply' }, NO_REPEATS[1]];
    const options = { chain, max_new_tokens: 3 };
    assert.deepEqual(await generateDescending(options, [[0, 1]]), [[0, 1, 2]]);
  });

  test('an end token holds finished rows, so that the batch ends with its last', async () => {
    const reported = [];
    const onStep = ({ batchIndex, position }) => reported.push([batchIndex, position]);
    const options = { chain: NO_REPEATS, onStep };
    const replies = await generateDescending({ ...options, eos_token_id: 1 }, [[0], [9]]);
    assert.deepEqual(replies, [
      [1, 1],
      [0, 1],
    ]);
    assert.deepEqual(reported.map(String), ['0,0', '1,0', '1,1']);
  });

  test('onStep reports log-probabilities, with no cap of 5', async () => {
    const steps = [];
    const onStep = (step) => steps.push(step);
    const [reply] = await generate({ chain: CHAIN, logprobs: 20, onStep });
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

  test('placeholder ids outside the vocabulary stay out of the history', async () => {
    const options = { chain: CHAIN, seed: 1 };
    const replies = await generate(options, [[-200, VOCAB, ...PROMPT]]);
    assert.deepEqual(replies, [expected({ seed: 1 })]);
  });

  test('tries spread the rows that share a prompt', async () => {
    const chain = [{ type: 'topK', k: 4 }];
    const flat = modelOn(library, { next: () => new Float32Array(VOCAB) });
    const options = { chain, tries: true, max_new_tokens: 1 };
    const replies = (await flat(options, [[1], [2], [1], [2], [1], [2], [1], [2]])).flat();
    for (const parity of [0, 1]) {
      assert.deepEqual(replies.filter((_, row) => row % 2 === parity).sort(), [0, 1, 2, 3]);
    }
  });

  const spelling = (text) => (tokens) => maskOf([TOKENS.indexOf(text[tokens.length])]);
  const textOf = (tokens) => tokens.map((token) => TOKENS[token]).join('');
  const withText = modelOn(library, {
    options: { tokenizer: [...TOKENS.slice(0, 62), 'zSz'] },
    generation_config: { eos_token_id: 0 },
  });

  test('a stop string ends its own row, which end tokens then fill', async () => {
    const allowed = (tokens, { index }) => spelling(['aSTbc', 'abcSTd'][index])(tokens);
    const replies = await withText({ stop_strings: ['ST'], allowed, n: 2 });
    assert.deepEqual(replies.map(textOf), ['aST<end><end>', 'abcST']);
  });

  test('a streamer gets no part of a stop string, and all that is before it', async () => {
    const streamed = async (stop, tokens) => {
      const rows = [];
      const streamer = { put: ([row]) => rows.push(row.map(Number)), end: () => rows.push([0]) };
      const allowed = ({ length }) => maskOf([tokens[length]]);
      await withText({ stop, allowed, streamer, max_new_tokens: tokens.length });
      assert.deepEqual(rows[0], PROMPT);
      return textOf(rows.slice(1).flat());
    };
    assert.equal(await streamed('bc', [1, 2, 1, 2, 3, 4]), 'aba<end>');
    assert.equal(await streamed('bc', [1, 2]), 'ab<end>');
    assert.equal(await streamed('S', [1, 62, 1]), 'az<end>');
  });

  test("a pipeline's text and a stream end before a stop string or a stop token", async () => {
    const model = toyModel(library, { generation_config: { eos_token_id: 0 } });
    const tokenizer = { batch_decode: (rows) => (rows.tolist?.() ?? rows).map(textOf) };
    const pipeline = withSampling(
      { model, tokenizer },
      { tokenizer: [...TOKENS.slice(0, 62), 'zSz'] },
    );
    const input_ids = new library.Tensor('int64', BigInt64Array.of(1n), [1, 1]);
    async function texts(scripts, keys) {
      const allowed = ({ length }, { index }) => maskOf([scripts[index][length]]);
      const call = { input_ids, attention_mask: input_ids, allowed, n: scripts.length, ...keys };
      return pipeline.tokenizer.batch_decode(await pipeline.model.generate(call));
    }
    const stops = { stop: 'S', stop_token_ids: [3] };
    assert.deepEqual(
      await texts(
        [
          [2, 3],
          [2, 2, 2, 62],
        ],
        stops,
      ),
      ['ab', 'abbbz'],
    );
    const streamed = [];
    const streamer = { put: ([row]) => streamed.push(...row), end() {} };
    assert.deepEqual(await texts([[2, 3]], { stop_token_ids: [3], streamer }), ['ab']);
    assert.equal(textOf(streamed), 'ab');
  });

  test('a key that only the runtime applies is refused as a default', () => {
    const wrap = () => withSampling(toyModel(library), { bad_words_ids: [[1]] });
    assert.throws(wrap, /bad_words_ids belongs in a call/);
  });

  test('a message can abort a model that never leaves the thread', async () => {
    const controller = new AbortController();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (controller.abort(), port1.close());
    let steps = 0;
    const onStep = () => ++steps === 3 && port2.postMessage('stop');
    const call = { signal: controller.signal, allowed: () => maskOf([1]), max_new_tokens: 500 };
    const [reply] = await withText({ ...call, onStep });
    assert.match(textOf(reply), /^a{3,5}<end>$/);
    assert.deepEqual(await withText(call), [[0]]);
  });

  test("a long prompt is penalised whole, as the stock model's is", async () => {
    const prompt = [0, 1, 2, ...Array(9000).fill(40), 0];
    const stock = repliesOf(
      library,
      toyModel(library, { next: () => descending().map((x) => x + 9) }),
    );
    const ours = modelOn(library, { next: () => descending().map((x) => x + 9) });
    for (const keys of [{ repetition_penalty: 5 }, { no_repeat_ngram_size: 1 }]) {
      const call = { ...keys, max_new_tokens: 2 };
      assert.deepEqual(await stock(call, [prompt]), [[3, 4]]);
      assert.deepEqual(await ours(call, [prompt]), [[3, 4]]);
    }
  });

  test('an error in a step fails the call, and the next one works', async () => {
    const options = { chain: CHAIN, seed: 1 };
    const broken = modelOn(library, { next: () => descending().fill(NaN) });
    await assert.rejects(broken(options), { code: 'NAN_LOGIT' });
    assert.deepEqual(await generate(options), [expected({ seed: 1 })]);
  });
}
