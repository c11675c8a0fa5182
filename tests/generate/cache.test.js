// The ready models' cache, on made-up sessions with the kinds of cache that real ones have.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { generate, onnxModel, transformersModel } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { randomStream } from '../support/arbitraries.js';
import { GREEDY, collect, hashedRows, plainReply } from './toys.js';

const SIZE = 12;
const [HEADS, WIDTH] = [3, 2];
const vocabulary = createVocabulary([...'$abcdefghijk']);
const hashed = hashedRows(SIZE, 2);
/** The row depends on the length and the last 20 tokens, so that a long reply stays quick. */
const rows = (tokens) => hashed([tokens.length, ...tokens.slice(-20)]);

class Tensor {
  constructor(type, data, dims, location = 'cpu') {
    assert.equal(
      data.length,
      dims.reduce((a, b) => a * b, 1),
    );
    Object.assign(this, { type, values: data, dims, location });
  }

  async getData() {
    assert.notEqual(this.location, 'none', 'used after dispose');
    this.location = 'cpu';
    return this.values;
  }

  dispose() {
    this.location = 'none';
  }
}

/** Head h holds 100 h + the token, twice. A recurrent state holds the length that made it. */
function sessionOf({ location = 'cpu', recurrent = false, extraInputs = [] } = {}) {
  const ids = (name) => ({ name, type: 'int64', shape: ['batch', 'length'] });
  const cache = (name, shape) => ({ name, type: 'float32', shape });
  const live = new Set();
  const session = {
    positions: 0,
    liveTensors() {
      for (const tensor of live) if (tensor.location === 'none') live.delete(tensor);
      return live.size;
    },
    inputMetadata: [
      ...['input_ids', 'attention_mask', 'position_ids'].map(ids),
      cache('past_key_values.0.key', ['batch', HEADS, 'past', WIDTH]),
      ...(recurrent ? [cache('past_conv.0', ['batch', 1])] : []),
      ...extraInputs,
    ],
    async run(feeds) {
      if (session.fails) throw new Error('device lost');
      for (const tensor of Object.values(feeds)) assert.notEqual(tensor.location, 'none');
      const { values, dims } = feeds['past_key_values.0.key'];
      const past = dims[2];
      const fresh = Array.from(feeds.input_ids.values, Number);
      const length = past + fresh.length;
      assert.equal(feeds.attention_mask.values.length, length);
      assert.equal(feeds.position_ids.values[0], BigInt(past));
      if (recurrent) assert.equal(feeds['past_conv.0'].values[0], past);
      session.positions += fresh.length;

      const keys = new Float32Array(HEADS * length * WIDTH);
      for (let head = 0; head < HEADS; head++) {
        keys.set(
          values.subarray(head * past * WIDTH, (head + 1) * past * WIDTH),
          head * length * WIDTH,
        );
        const added = fresh.flatMap((id) => Array(WIDTH).fill(100 * head + id));
        keys.set(added, (head * length + past) * WIDTH);
      }
      const rowAt = (end) => {
        const head = end % HEADS;
        const recent = Array.from({ length: Math.min(end, 20) }, (_, back) => end - 1 - back);
        const tokens = recent
          .reverse()
          .map((at) => keys[(head * length + at) * WIDTH] - 100 * head);
        return [...hashed([end, ...tokens])];
      };
      const count = Number(feeds.num_logits_to_keep?.values[0] ?? fresh.length);
      const logits = fresh
        .map((_, i) => past + i + 1)
        .slice(-count)
        .flatMap(rowAt);
      const outputs = {
        logits: new Tensor('float32', Float32Array.from(logits), [1, count, SIZE], location),
        'present.0.key': new Tensor('float32', keys, [1, HEADS, length, WIDTH], location),
        ...(recurrent && {
          'present_conv.0': new Tensor('float32', Float32Array.of(length), [1, 1]),
        }),
      };
      for (const tensor of Object.values(outputs)) live.add(tensor);
      return outputs;
    },
  };
  return session;
}

const KEEP = { name: 'num_logits_to_keep', type: 'int64', shape: [] };

for (const [name, kind, mostTensors, mostPositions] of [
  ['keys and values in memory', {}, 1, 1],
  ['keys and values on a GPU', { location: 'gpu-buffer', extraInputs: [KEEP] }, 2, 3],
  ['a recurrent state', { recurrent: true }, 8, 3],
]) {
  describe(name, () => {
    test('any reads and rewinds give the rows of the tokens held', async () => {
      const session = sessionOf(kind);
      const model = onnxModel(session, { Tensor, endTokens: [] });
      const random = randomStream(1);
      const below = (limit) => Math.floor(limit * random());
      let held = [];
      for (let step = 0; step < 400; step++) {
        const fresh = Array.from({ length: 1 + below(9) }, () => below(SIZE));
        const count = 1 + below(fresh.length);
        held = [...held, ...fresh];
        const expected = fresh.map((_, i) =>
          rows(held.slice(0, held.length - fresh.length + i + 1)),
        );
        assert.deepEqual(await model.read(fresh, count), expected.slice(-count));
        held.length -= Math.min(below(step % 40 === 39 ? 200 : 6), held.length);
        await model.rewind(held.length);
        assert.deepEqual(model.tokens, held);
      }
    });

    test('10,000 tokens leak no tensor, and few are read again', async () => {
      const session = sessionOf(kind);
      const model = onnxModel(session, { Tensor, endTokens: [] });
      const sampler = await createSampler({ vocabulary, chain: GREEDY, maxHistory: 8 });
      const allowed = () => Int32Array.of(~1);
      const options = { sampler, prompt: [1, 2, 3], maxTokens: 2500, allowed };
      const onPass = () => assert.ok(session.liveTensors() <= mostTensors);
      await model.prepare();
      let positions = (session.positions = 0);
      for (let reply = 0; reply < 4; reply++) {
        const { tokens, stats } = await collect(generate(model, { ...options, onPass }));
        const expected = plainReply(rows, { ...options, maxTokens: 300 });
        assert.deepEqual([tokens.length, tokens.slice(0, 300)], [2500, expected.tokens]);
        assert.ok(stats.kept > 0 && stats.kept < stats.guessed);
        positions += stats.positions;
      }
      assert.ok(session.positions <= mostPositions * positions, `${session.positions / positions}`);
      model.dispose();
      assert.equal(session.liveTensors(), 0);
    });

    test('a failed pass leaves the model as it was', async () => {
      const session = sessionOf(kind);
      const model = onnxModel(session, { Tensor, endTokens: [] });
      await model.read([1, 2], 1);
      session.fails = true;
      await assert.rejects(model.read([3], 1), /device lost/);
      session.fails = false;
      assert.deepEqual(await model.read([4], 1), [rows([1, 2, 4])]);
    });
  });
}

test('float16 logits are read as raw bits', async () => {
  const session = sessionOf();
  const { run } = session;
  // −1 and 1, of which the first is the greater integer.
  const logits = () => new Tensor('float16', Uint16Array.of(0xbc00, 0x3c00), [1, 1, 2]);
  session.run = async (feeds) => ({ ...(await run(feeds)), logits: logits() });
  const sampler = await createSampler({ vocabulary, chain: GREEDY });
  const model = onnxModel(session, { Tensor, endTokens: [0] });
  const { text } = await collect(generate(model, { sampler, prompt: [1], maxTokens: 1 }));
  assert.equal(text, 'a');
});

test('misuse is named', async () => {
  const options = { Tensor, endTokens: [0] };
  const images = { name: 'pixel_values', type: 'float32' };
  assert.throws(() => onnxModel({}, options), /session must be an InferenceSession/);
  assert.throws(() => onnxModel(sessionOf(), { endTokens: [0] }), /Tensor must be/);
  assert.throws(() => onnxModel(sessionOf(), { Tensor }), /endTokens must be/);
  assert.throws(() => onnxModel(sessionOf({ extraInputs: [images] }), options), /pixel_values/);
  assert.throws(() => transformersModel({ forward() {} }), /pipeline, or { model, tokenizer }/);
  const t5 = { forward() {}, config: { model_type: 't5', is_encoder_decoder: true } };
  assert.throws(() => transformersModel({ model: t5, tokenizer: { encode() {} } }), /t5 is no/);

  const model = onnxModel(sessionOf(), options);
  await assert.rejects(model.read([1], 2), /count must be/);
  await assert.rejects(model.rewind(1), /length must be/);
  await assert.rejects(Promise.all([model.read([1], 1), model.rewind(0)]), { code: 'BAD_STATE' });
  const cacheless = { ...sessionOf(), run: async () => ({ scores: new Tensor('', [0], []) }) };
  await assert.rejects(onnxModel(cacheless, options).read([1], 1), /present.* not scores/);
});
