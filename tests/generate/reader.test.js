// What the reader asks of a model, and that it gives the right rows whatever the model held.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSampler } from 'logit-sieve';
import { generate, onnxModel } from 'logit-sieve/generate';
import { Guessing } from '../../web/generate/guessing/guessing.js';
import { Reader } from '../../web/generate/reading/reader.js';
import { randomStream } from '../support/arbitraries.js';
import { KEEP, SIZE, Tensor, rows, sessionOf, vocabulary } from './sessions.js';
import { collect, modelOf } from './toys.js';

const random = randomStream(3);
const below = (limit) => Math.floor(limit * random());
const textOf = (length, kinds = SIZE) => Array.from({ length }, () => below(kinds));
const builtIn = (session, options) => onnxModel(session, { Tensor, endTokens: [], ...options });

const rowsFor = ({ tokens, guesses = [], count = 1 }, rowAfter = rows) =>
  Array.from({ length: count + guesses.length }, (_, i) =>
    rowAfter([...tokens, ...guesses].slice(0, tokens.length - count + 1 + i)),
  );

async function run(model, options) {
  const sampler = await createSampler({ vocabulary, chain: [], seed: 1 });
  return collect(generate(model, { sampler, maxTokens: 40, ...options }));
}

for (const [name, create] of Object.entries({
  'a model with read and rewind': () => modelOf(rows),
  'one that gives two rows at most': () => modelOf(rows, { maxRows: 2 }),
  'a built-in model': () => builtIn(sessionOf()),
  'one with a recurrent state': () => builtIn(sessionOf({ recurrent: true })),
  'a copy of one': () => ({ ...builtIn(sessionOf()) }),
})) {
  test(`${name} gives the rows of any texts, to two readers at once`, async () => {
    const model = create();
    async function wander() {
      const reader = new Reader(model);
      let texts = [textOf(30)];
      for (let step = 0; step < 60; step++) {
        const parents = texts;
        const requests = Array.from({ length: 1 + below(step % 10 ? 5 : 70) }, (_, i) => {
          const tokens =
            parents[i] && below(3) ? parents[i] : parents[below(parents.length)].slice();
          return { tokens, count: 1 + below(3), guesses: textOf(below(3)) };
        });
        for (const request of requests) {
          const { tokens } = request;
          request.unchanged = tokens.length = Math.max(tokens.length - below(3), 3);
          tokens.push(...textOf(below(step % 7 ? 4 : 30), 2));
        }
        assert.deepEqual(
          await reader.readAll(requests),
          requests.map((request) => rowsFor(request)),
        );
        texts = requests.map(({ tokens }) => tokens);
      }
      reader.close();
    }
    await Promise.all([wander(), wander()]);
  });
}

test('equal texts are read once, until they part', async () => {
  const reader = new Reader(builtIn(sessionOf()));
  const prompt = textOf(30);
  const texts = Array.from({ length: 6 }, () => prompt.slice());
  await reader.readAll(texts.map((tokens) => ({ tokens })));
  for (const [next, different] of [
    [[1, 2, 1, 2, 1, 1], 2],
    [[3, 3, 3, 3, 4, 3], 3],
    [[1, 2, 3, 4, 5, 6], 6],
  ]) {
    const requests = texts.map((tokens, i) => ({ tokens, unchanged: tokens.push(next[i]) - 1 }));
    let positions = 0;
    const got = await reader.readAll(requests, ({ read }) => (positions += read));
    assert.deepEqual(
      got,
      requests.map((request) => rowsFor(request)),
    );
    assert.equal(positions, different);
  }
});

describe('texts that begin alike', () => {
  const prompt = textOf(300);
  const choices = [[1, 2, 3], [4], [1, 2, 5, 6], [7, 8]];
  const scored = choices.map((ids) => ({ tokens: [...prompt, ...ids], count: ids.length + 1 }));

  test('have their prompt read once, and the rest in one batch', async () => {
    const session = sessionOf();
    const model = builtIn(session);
    await new Reader(model).readAll(
      [
        [1, 2],
        [1, 3, 4],
        [1, 5, 6],
      ].map((tokens) => ({ tokens })),
    );
    session.passes = [];
    assert.deepEqual(
      await new Reader(model).readAll(scored),
      scored.map((one) => rowsFor(one)),
    );
    assert.deepEqual(
      session.passes.slice(-2).map(([batch]) => batch),
      [1, 3],
    );
    assert.equal(session.passes.length, 3);
  });

  test('have each position read once by a model that cannot fork', async () => {
    const model = modelOf(rows);
    await new Reader(model).readAll(scored);
    assert.equal(model.reads.flatMap(({ tokens }) => tokens).length, 300 + 8);
  });

  test('keep a bounded number of caches, and one when the loop has ended', async () => {
    const session = sessionOf({ refuses: (batch) => batch > 1 });
    const reader = new Reader(builtIn(session));
    const texts = Array.from({ length: 200 }, () => ({ tokens: [1, 2, ...textOf(4)] }));
    await reader.readAll(texts, () => assert.ok(session.liveTensors() <= 33));
    reader.close();
    assert.ok(session.liveTensors() <= 2);
  });
});

describe('a model that mixes positions', () => {
  const mark = (ids) => ids.reduce((sum, id) => sum + id + 1, 0) % 97;
  const prompt = textOf(600);

  test('is found out, and one that does not mix is too', async () => {
    for (const [options, expected] of [
      [{ mark }, true],
      [{}, false],
    ]) {
      const model = builtIn(sessionOf(options));
      await run(model, { prompt: [1], maxTokens: 1 });
      assert.equal(model.mixesPositions, expected);
    }
  });

  for (const [name, create] of Object.entries({
    'keys and values': () => builtIn(sessionOf({ mark })),
    'on a GPU': () => builtIn(sessionOf({ mark, location: 'gpu-buffer', extraInputs: [KEEP] })),
    'a recurrent state': () => builtIn(sessionOf({ mark, recurrent: true })),
    'a copy of the model': () => ({ ...builtIn(sessionOf({ mark })) }),
  })) {
    test(`${name}: a seed gives one reply, whatever ran before`, async () => {
      const fresh = await run(create(), { prompt, speculate: false });
      const model = create();
      for (const before of [
        () => run(model, { prompt }),
        () => run(model, { prompt: prompt.slice(0, 300) }),
        () => run(model, { prompt: [...prompt, ...fresh.tokens.slice(0, 9)] }),
        () => model.rewind(0).then(() => model.read(prompt.slice(0, 550), 1)),
      ]) {
        await before();
        const { tokens, stats } = await run(model, { prompt, speculate: fresh.tokens });
        assert.deepEqual(tokens, fresh.tokens);
        assert.match(stats.notSpeculating, /mixes positions/);
      }
    });
  }

  test('without a seed it guesses if told what to expect, or if it only rounds', async () => {
    const byLength = (ids) => ids.length;
    for (const [options, speculate, isOff] of [
      [{ mark }, [], true],
      [{ mark }, [1, 2], false],
      [{ mark: byLength }, [], false],
    ]) {
      const model = builtIn(sessionOf(options));
      const reader = new Reader(model);
      await reader.readAll([{ tokens: [1] }]);
      assert.equal(model.mixesPositions, true);
      assert.equal(/less accurate/.test(new Guessing(reader, { speculate }).whyNot), isOff);
    }
  });

  test('whole pieces of a prompt are still reused', async () => {
    const model = builtIn(sessionOf({ mark }));
    await run(model, { prompt });
    assert.equal((await run(model, { prompt: [...prompt, 1, 2] })).stats.reused, 512);
  });

  test('texts side by side get the rows that each gets alone', async () => {
    const options = { promptLength: 20, isRepeatable: true };
    const reader = new Reader(builtIn(sessionOf({ mark })), options);
    const texts = [0, 1, 2].map(() => ({ tokens: prompt.slice(0, 20) }));
    for (let step = 0; step < 6; step++) {
      for (const [i, together] of (await reader.readAll(texts)).entries()) {
        const alone = new Reader(builtIn(sessionOf({ mark })), options);
        assert.deepEqual([together], await alone.readAll([texts[i]]));
      }
      texts.forEach(({ tokens }, i) => tokens.push(step < 2 ? 1 : i));
    }
  });
});

describe('LongRoPE', () => {
  const shortContextLength = 600;
  const mark = (_, length) => Number(length > shortContextLength);
  /** As if all of the text were read in one pass. */
  const rowAfter = (tokens) => rows(tokens, tokens.length * mark(tokens, tokens.length));
  const text = textOf(1000);

  test('a long prompt is read once, with the long frequencies from its start', async () => {
    const session = sessionOf({ mark, extraInputs: [KEEP] });
    const model = builtIn(session, { shortContextLength });
    await model.prepare();
    session.positions = 0;
    assert.deepEqual(await new Reader(model).readAll([{ tokens: text }]), [[rowAfter(text)]]);
    assert.equal(session.positions, text.length);
  });

  test('texts may cross the limit in either direction, with guesses and side by side', async () => {
    const reader = new Reader(
      builtIn(sessionOf({ mark, extraInputs: [KEEP] }), { shortContextLength }),
    );
    for (let step = 0; step < 100; step++) {
      const requests = Array.from({ length: 1 + below(3) }, () => ({
        tokens: text.slice(0, 594 + below(12)),
        guesses: textOf(below(4)),
      }));
      const expected = requests.map((request) => rowsFor(request, rowAfter));
      assert.deepEqual(await reader.readAll(requests), expected);
    }
  });
});

describe('loops that share a model', () => {
  for (const [name, create] of Object.entries({
    'a model with read and rewind': () => modelOf(rows),
    'a built-in model': () => builtIn(sessionOf()),
  })) {
    test(`${name}: slow consumers do not make it read their prompts again`, async () => {
      const model = Object.assign(create(), { endTokens: [] });
      async function positionsFor(prompt) {
        const sampler = await createSampler({ vocabulary, chain: [], seed: 1 });
        let positions;
        for await (const { stats } of generate(model, {
          sampler,
          prompt,
          maxTokens: 8,
          speculate: false,
        })) {
          positions = stats.positions;
          await sleep(40);
        }
        return positions;
      }
      const prompts = [1, 2].map((first) => [first, ...textOf(999)]);
      assert.deepEqual(await Promise.all(prompts.map(positionsFor)), [1007, 1007]);
    });
  }

  test('a thousand are served in order, but for those that stop waiting', async () => {
    const model = modelOf(rows);
    const readers = Array.from({ length: 1000 }, () => new Reader(model));
    const order = [];
    const loops = readers.map(async (reader, i) => {
      if (await reader.readAll([{ tokens: [1] }])) order.push(i);
      reader.close();
    });
    readers.forEach((reader, i) => i % 3 === 0 && reader.close());
    await Promise.all(loops);
    assert.deepEqual(
      order,
      [...loops.keys()].filter((i) => i % 3 > 0),
    );
  });
});
