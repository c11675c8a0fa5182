// withSampling in the real generate loop, over a model that is a function.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withSampling } from '../../web/adapters/transformers.js';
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
} from '../support/transformers-toy-model.js';

const temperature = (value) => ({ type: 'temperature', value });
const topK = (k) => ({ type: 'topK', k });
const topP = (p) => ({ type: 'topP', p });
const repeat = (value) => ({ type: 'penalties', repeat: value, window: -1 });

export function testWrapper(library) {
  const wrap = (options, settings) =>
    repliesOf(library, withSampling(toyModel(library, settings), options));
  const wrapDescending = (options, settings) => wrap(options, { next: descending, ...settings });

  /** The call draws what the reference draws with this chain, from the model's own rows. */
  async function assertChain(generate, call, chain) {
    for (const seed of [1, 2, 3]) {
      const rows = [];
      const [reply] = await generate({ ...call, seed, onStep: ({ logits }) => rows.push(logits) });
      assert.deepEqual(reply, expected({ chain, seed }), JSON.stringify(call));
      assert.deepEqual(rows, [PROMPT.at(-1), ...reply.slice(0, -1)].map(rowAfter));
    }
  }

  test("a call's options become the chain, wherever and in whatever order they stand", async () => {
    const keys = { do_sample: true, temperature: 2, top_p: 0.8, repetition_penalty: 1.5 };
    const chain = [repeat(1.5), temperature(2), topK(50), topP(0.8)];
    await assertChain(wrap(), keys, chain);
    await assertChain(wrap(), Object.fromEntries(Object.entries(keys).reverse()), chain);
    await assertChain(wrap(), { generation_config: { ...keys, top_p: 0.1 }, top_p: 0.8 }, chain);
    await assertChain(wrap(keys), {}, chain);
  });

  test("with no options it gives the stock model's reply, and leaves that model alone", async () => {
    const model = toyModel(library, { generation_config: { no_repeat_ngram_size: 2 } });
    const stock = await repliesOf(library, model)();
    assert.deepEqual(await repliesOf(library, withSampling(model))(), stock);
    const hot = withSampling(model, { temperature: 5, seed: 1 });
    assert.notDeepEqual(await repliesOf(library, hot)(), stock);
    assert.deepEqual(await repliesOf(library, model)(), stock);
    assert.deepEqual(await repliesOf(library, withSampling(hot))(), stock);
    assert.ok(hot instanceof library.PreTrainedModel);
  });

  test("the call overrides the wrapper, which overrides the model's config", async () => {
    const generation_config = {
      do_sample: true,
      temperature: 3,
      top_k: 9,
      top_p: 0.5,
      num_beams: 4,
    };
    const generate = wrap({ top_k: 20 }, { generation_config });
    await assertChain(generate, {}, [temperature(3), topK(20), topP(0.5)]);
    await assertChain(generate, { topK: 30, top_p: undefined }, [
      temperature(3),
      topK(30),
      topP(0.5),
    ]);
    await assertChain(generate, { top_k: null, top_p: null }, [
      temperature(3),
      topK(20),
      topP(0.5),
    ]);
    await assertChain(generate, { top_k: 0, top_p: 1 }, [temperature(3)]);
    await assertChain(generate, { do_sample: false }, [temperature(0)]);
  });

  test('a temperature or a cut implies do_sample, and a penalty does not', async () => {
    await assertChain(wrap(), { temperature: 1 }, [topK(50)]);
    await assertChain(wrap(), { min_p: 0.3 }, [topK(50), { type: 'minP', p: 0.3 }]);
    await assertChain(wrap(), { repetition_penalty: 2 }, [repeat(2), temperature(0)]);
  });

  test("a chain replaces the model's defaults, and the call's keys join it", async () => {
    const generation_config = { do_sample: false, temperature: 0.1, repetition_penalty: 3 };
    const generate = wrap({ chain: [topK(12), temperature(4)] }, { generation_config });
    await assertChain(generate, { do_sample: true }, [topK(12), temperature(4)]);
    await assertChain(generate, { top_k: 30, temperature: 1 }, [topK(30)]);
    await assertChain(generate, { top_p: 0.5, repetition_penalty: 2 }, [
      repeat(2),
      topK(12),
      temperature(4),
      topP(0.5),
    ]);
    await assertChain(generate, { do_sample: false }, [temperature(0)]);
    await assertChain(wrap({ top_p: 0.1 }), { chain: CHAIN }, CHAIN);
  });

  test('calls that overlap keep their own chains', async () => {
    const generate = wrap({ seed: 1 });
    const chains = [CHAIN, [temperature(3)]];
    assert.deepEqual(
      await Promise.all(chains.map((chain) => generate({ chain }))),
      chains.map((chain) => [expected({ chain, seed: 1 })]),
    );
  });

  test('without a seed, calls differ', async () => {
    const generate = wrap({ chain: CHAIN });
    assert.notDeepEqual(await generate(), await generate());
    const seeded = wrap({ chain: CHAIN, seed: 1 });
    assert.deepEqual(await seeded({ seed: null }), await seeded());
  });

  test("the runtime's own rules and the caller's processors run before the chain", async () => {
    const generate = wrapDescending(
      { chain: NO_REPEATS },
      { generation_config: { forced_bos_token_id: 30 } },
    );
    const banTwo = (_, logits) => ((logits.data[2] = -Infinity), logits);
    const logits_processor = [banTwo];
    const call = { bad_words_ids: [[0, 1]], suppress_tokens: [3], logits_processor };
    assert.deepEqual(await generate({ ...call, max_new_tokens: 4 }, [[9]]), [[30, 0, 4, 1]]);
    assert.deepEqual(logits_processor, [banTwo]);
    const short = { eos_token_id: 0, min_new_tokens: 2 };
    assert.deepEqual(await generate(short), [[1, 2, 0]]);
  });

  test('the attention mask keeps padding out of the history', async () => {
    const attention_mask = new library.Tensor('int64', BigInt64Array.of(0n, 1n, 1n, 1n), [2, 2]);
    const call = { chain: NO_REPEATS, attention_mask, max_new_tokens: 1 };
    assert.deepEqual(await wrapDescending()(call, Array(2).fill([0, 7])), [[0], [1]]);
  });

  test("the model's end tokens hold finished rows, and survive a phrase's ban", async () => {
    const generation_config = { eos_token_id: [60, 0] };
    const generate = wrapDescending(
      { tokenizer: TOKENS, banned_strings: ['end', 'a'] },
      { generation_config },
    );
    const allowed = ({ batchIndex, tokens }) =>
      tokens.length < 2 * batchIndex ? maskOf([1, 2]) : null;
    assert.deepEqual(await generate({ allowed }, [[9], [9]]), [
      [0, 0, 0],
      [2, 1, 0],
    ]);
  });

  test('num_return_sequences repeats each prompt, with draws of its own', async () => {
    const call = { chain: CHAIN, seed: 1, num_return_sequences: 2 };
    const other = [20, 21, 22];
    const replies = await wrap()(call, [PROMPT, other]);
    assert.deepEqual(
      replies,
      await wrap()({ chain: CHAIN, seed: 1 }, [PROMPT, PROMPT, other, other]),
    );
    assert.deepEqual(replies[0], expected({ seed: 1 }));
    assert.equal(new Set(replies.map(String)).size, 4);
  });

  test('eight tries find each of eight equal tokens', async () => {
    const generate = wrap({ top_k: 8, tries: true }, { next: () => new Float32Array(VOCAB) });
    const replies = await generate({ num_return_sequences: 8, max_new_tokens: 1 });
    assert.deepEqual(replies.flat().sort(), [0, 1, 2, 3, 4, 5, 6, 7]);
  });

  test('masks may be async, and share a buffer', async () => {
    const buffer = maskOf([]);
    async function allowed({ batchIndex, tokens }) {
      await new Promise(setImmediate);
      buffer.set(maskOf([(tokens.at(-1) ?? 10 * batchIndex) + 1]));
      return buffer;
    }
    assert.deepEqual(await wrap({ allowed })({ max_new_tokens: 3 }, [[9], [9]]), [
      [1, 2, 3],
      [11, 12, 13],
    ]);
    const failing = () => Promise.reject(new Error('no such rule'));
    await assert.rejects(wrap()({ allowed: failing }), /no such rule/);
  });

  test("a step's text is whole characters, or null with no tokenizer", async () => {
    const texts = [];
    const call = {
      allowed: ({ tokens }) => maskOf([[3, 62, 63][tokens.length]]),
      onStep: ({ text }) => texts.push(text),
      max_new_tokens: 3,
    };
    await wrap({ tokenizer: TOKENS })(call);
    await wrap()(call);
    assert.deepEqual(texts, ['c', '', 'é', null, null, null]);
  });

  test('ids that only pad the row are never drawn', async () => {
    const [reply] = await wrap({ tokenizer: TOKENS.slice(0, 3), temperature: 9 })();
    assert.equal(reply.filter((token) => token < 3).length, LENGTH);
  });

  test('f16 logits give the same tokens', async () => {
    const generate = wrap({ chain: CHAIN, seed: 1 }, { half: true });
    assert.deepEqual(await generate(), [expected({ seed: 1 })]);
  });

  test('what cannot be honoured is refused by name, and the next call works', async () => {
    const generate = wrap({ seed: 1 });
    const pixel_values = library.ones([1, 3]);
    for (const [call, message] of [
      [{ num_beams: 4, penalty_alpha: 0.6 }, /num_beams, penalty_alpha cannot be honoured/],
      [{ top_p: 2 }, /top_p/],
      [{ top_p: 0.5, topP: 0.6 }, /disagree/],
      [{ chain: CHAIN, top_p: 0.5 }, /top_p is set twice/],
      [{ chain: [{ type: 'topZ' }] }, /topZ/],
      [{ banned_strings: ['a'] }, /give withSampling the tokenizer/],
      [{ logprobs: 2 }, /logprobs needs onStep/],
      [{ num_return_sequences: 0 }, /num_return_sequences must be/],
      [{ num_return_sequences: 2, pixel_values }, /text prompts, without pixel_values/],
    ]) {
      await assert.rejects(generate(call), { name: 'SieveError', message });
    }
    const tries = { chain: CHAIN, tries: true, pixel_values };
    await assert.rejects(generate(tries, [PROMPT, PROMPT]), /tries needs text prompts/);
    assert.deepEqual(await generate(tries), [expected({ seed: 1 })]);
  });

  test("the wrapper's own options are checked", async () => {
    const model = toyModel(library);
    assert.throws(() => withSampling(Promise.resolve(model)), /pipeline or model.*not a Promise/);
    assert.throws(() => withSampling(), /pipeline or model/);
    assert.throws(() => withSampling(model, { chian: [] }), /chian is an unknown key/);
    assert.throws(() => withSampling(model, { min_p: 3 }), /min_p/);
    await assert.rejects(wrap({ maxHistory: -1 })(), /maxHistory/);
  });

  test('a pipeline whose tokenizer cannot be read serves all but the stages that read text', async () => {
    const { model } = withSampling({
      model: toyModel(library),
      tokenizer: { model: { vocab: {} } },
    });
    const generate = repliesOf(library, model);
    assert.deepEqual(await generate({ chain: CHAIN, seed: 1 }), [expected({ seed: 1 })]);
    await assert.rejects(generate({ bad_words: ['a'] }), /banPhrases needs .* no decoder/);
  });
}
