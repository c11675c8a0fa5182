// The ready models' cache, on made-up sessions with the kinds of cache that real ones have.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSampler } from 'logit-sieve';
import { generate, onnxModel, transformersModel } from 'logit-sieve/generate';
import { randomStream } from '../support/arbitraries.js';
import { KEEP, SIZE, Tensor, rows, sessionOf, vocabulary } from './sessions.js';
import { GREEDY, collect, plainReply } from './toys.js';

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

    test('4,000 tokens leak no tensor, and few are read again', async () => {
      const session = sessionOf(kind);
      const model = onnxModel(session, { Tensor, endTokens: [] });
      const sampler = await createSampler({ vocabulary, chain: GREEDY, maxHistory: 8 });
      const allowed = () => Int32Array.of(~1);
      const options = { sampler, prompt: [1, 2, 3], maxTokens: 1000, allowed };
      const onPass = () => assert.ok(session.liveTensors() <= mostTensors);
      await model.prepare();
      let positions = (session.positions = 0);
      for (let reply = 0; reply < 4; reply++) {
        const { tokens, stats } = await collect(generate(model, { ...options, onPass }));
        const expected = plainReply(rows, { ...options, maxTokens: 300 });
        assert.deepEqual([tokens.length, tokens.slice(0, 300)], [1000, expected.tokens]);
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

for (const [name, kind, largestBatch, isPadded] of [
  ['keys and values in memory', {}, 5, true],
  ['keys and values on a GPU', { location: 'gpu-buffer', extraInputs: [KEEP] }, 5, true],
  ['a recurrent state', { recurrent: true }, 5, false],
  ['a graph that ignores its mask', { ignoresMask: true }, 5, false],
  ['a graph that batches single tokens', { refuses: (n, added) => n > 1 && added > 1 }, 5, false],
  ['a graph that takes no batch', { refuses: (n) => n > 1 }, 1, false],
]) {
  test(`${name}: batches of forks give the rows of each one's tokens`, async () => {
    const session = sessionOf(kind);
    const model = onnxModel(session, { Tensor, endTokens: [] });
    const random = randomStream(2);
    const below = (limit) => Math.floor(limit * random());
    await model.read([1, 2, 3], 1);
    let sequences = [model];
    let passes = 0;
    for (let step = 0; step < 200; step++) {
      if (step % 5 === 0) {
        const parents = step % 10 === 0 ? [sequences[0]] : sequences;
        const forks = Array.from({ length: 5 }, () => parents[below(parents.length)].fork());
        for (const sequence of sequences) if (sequence !== model) sequence.dispose();
        sequences = forks;
      }
      const reads = sequences.map((sequence) => {
        const tokens = Array.from({ length: step % 10 < 3 ? 1 : 1 + below(4) }, () => below(SIZE));
        return { sequence, tokens, count: 1 + below(tokens.length) };
      });
      const expected = reads.map(({ sequence, tokens, count }) =>
        tokens.map((_, i) => rows([...sequence.tokens, ...tokens.slice(0, i + 1)])).slice(-count),
      );
      assert.deepEqual(await model.readBatch(reads), expected);
      if (step === 3) passes = session.passes.length;
      const sequence = sequences[below(5)];
      if (step % 10 >= 3) await sequence.rewind(Math.max(sequence.tokens.length - below(6), 1));
    }
    assert.equal(Math.max(...session.passes.map(([batch]) => batch)), largestBatch);
    if (isPadded) assert.equal(session.passes.length - passes, 196);
    model.dispose();
    assert.equal(session.liveTensors(), 0);
  });
}

test('a batch that fails halfway leaves every sequence as it was', async () => {
  const model = onnxModel(sessionOf({ refuses: (n, added) => n > 1 || added === 2 }), {
    Tensor,
    endTokens: [],
  });
  await model.read([1], 1);
  const reads = [
    [2, 3, 4],
    [5, 6],
  ].map((tokens) => ({ sequence: model.fork(), tokens, count: 1 }));
  await assert.rejects(model.readBatch(reads), /device lost/);
  for (const { sequence } of reads) assert.deepEqual(await sequence.read([7], 1), [rows([1, 7])]);
});

test('after an abort amid a pass, the model can be disposed of and used at once', async () => {
  const session = sessionOf();
  const model = onnxModel(session, { Tensor, endTokens: [], vocabulary });
  await model.prepare();
  const controller = new AbortController();
  const { run } = session;
  session.run = (feeds) => {
    controller.abort();
    return sleep(5).then(() => run(feeds));
  };
  const { finish } = await collect(generate(model, { prompt: [1, 2], signal: controller.signal }));
  assert.equal(finish, 'abort');
  model.dispose();
  assert.deepEqual(await model.read([3], 1), [rows([3])]);
  assert.equal(session.liveTensors(), 1);
});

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
  const read = { sequence: model, tokens: [1], count: 1 };
  await assert.rejects(model.readBatch([read, read]), /names a sequence twice/);
  await assert.rejects(model.readBatch([{ ...read, sequence: {} }]), /one of its forks/);
  await assert.rejects(model.rewind(1), /length must be/);
  const reading = model.read([1], 1);
  assert.throws(() => model.fork(), { code: 'BAD_STATE' });
  await reading;
  const cacheless = { ...sessionOf(), run: async () => ({ scores: new Tensor('', [0], []) }) };
  await assert.rejects(onnxModel(cacheless, options).read([1], 1), /present.* not scores/);
});
