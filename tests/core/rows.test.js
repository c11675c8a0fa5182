// The forms that a row, a mask and an embedding table may take.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { createSampler } from 'logit-sieve';
import { rowByRule } from '../golden/replay.js';
import { close, softmax } from '../support/numbers.js';

const VALUES = [1, -2, 0.5, -Infinity, 3, 0, 2];
const F16 = [0x3c00, 0xc000, 0x3800, 0xfc00, 0x4200, 0, 0x4000];
const BF16 = [0x3f80, 0xc000, 0x3f00, 0xff80, 0x4040, 0, 0x4000];

test('every form of a row gives the same distribution', async () => {
  const sampler = await createSampler();
  const expected = sampler.filter(VALUES);
  assert.deepEqual([...expected.ids], [4, 6, 0, 2, 5, 1]);
  close([...expected.probs], softmax([3, 2, 1, 0.5, 0, -2]));

  const tensor = Float32Array.from([9, ...VALUES, 9]);
  const forms = [
    [Float32Array.from(VALUES)],
    [Float32Array.from(VALUES), { dtype: 'f32' }],
    [Float64Array.from(VALUES)],
    [tensor.subarray(1, 8)],
    [runInNewContext(`Float32Array.of(${VALUES})`)],
    [Uint16Array.from([7, ...F16]).subarray(1), { dtype: 'f16' }],
    [Uint16Array.from(BF16), { dtype: 'bf16' }],
  ];
  for (const [row, options] of forms) {
    const before = row.slice();
    assert.deepEqual(sampler.filter(row, options), expected);
    assert.deepEqual(row, before);
  }
  sampler.logits.set(VALUES);
  assert.deepEqual(sampler.filter(), expected);
});

test('process writes ln p into a row of any form, padding included', async () => {
  const sampler = await createSampler({ tokenCount: 6, chain: [{ type: 'topK', k: 2 }] });
  const [first, second] = softmax([3, 1]).map(Math.log);
  for (const row of [[...VALUES], Float32Array.from(VALUES), Float64Array.from(VALUES)]) {
    assert.equal(sampler.process(row), row);
    close([row[4], row[0]], [first, second]);
    assert.equal(row.filter((value) => value === -Infinity).length, 5);
  }
  // -2.1269 and -0.12693, each to the nearest value of its type.
  const f16 = sampler.process(Uint16Array.from(F16), { dtype: 'f16' });
  assert.deepEqual([...f16], [0xc041, 0xfc00, 0xfc00, 0xfc00, 0xb010, 0xfc00, 0xfc00]);
  const bf16 = sampler.process(Uint16Array.from(BF16), { dtype: 'bf16' });
  assert.deepEqual([...bf16], [0xc008, 0xff80, 0xff80, 0xff80, 0xbe02, 0xff80, 0xff80]);
  sampler.logits.set(VALUES);
  assert.equal(sampler.process(), sampler.logits);
  close(sampler.logits[4], first);
});

test('a mask may cover the real tokens or the whole row, with spare bits set', async () => {
  const sampler = await createSampler({ vocabSize: 70, tokenCount: 34 });
  for (const allowed of [Int32Array.of(1 << 31, -2), Uint32Array.of(2 ** 31, 2 ** 32 - 2, 255)]) {
    assert.deepEqual([...sampler.filter(undefined, { allowed }).ids], [31, 33]);
  }
});

test('a table gives the same geometry in every dtype', async () => {
  const picks = rowByRule('ties', 3, 12 * 5).map((level) => [0, 1, 2, 4, 6][level]);
  const tables = [
    { data: Array.from(picks, (i) => VALUES[i]) },
    { data: Float32Array.from(picks, (i) => VALUES[i]) },
    { data: Uint16Array.from(picks, (i) => F16[i]), dtype: 'f16' },
    { data: Uint16Array.from(picks, (i) => BF16[i]), dtype: 'bf16' },
  ];
  const kept = async (table, geometry) => {
    const chain = [{ type: 'topWExact', lambda: 2, beta: 0.1, geometry }];
    const sampler = await createSampler({ chain, embeddings: { dim: 5, ...table } });
    return [...sampler.filter(rowByRule('flat', 1, 12)).ids];
  };
  const expected = await kept(tables[0], 5);
  assert.notDeepEqual(await kept(tables[0], 0), expected);
  // The second round finds each table's statistics already measured.
  for (const table of [...tables, ...tables]) assert.deepEqual(await kept(table, 5), expected);
});

test('an array that is refilled with another table is measured again', async () => {
  const chain = [{ type: 'topWExact', lambda: 2, beta: 0.1, geometry: 5 }];
  const kept = async (data) =>
    (await createSampler({ chain, embeddings: { dim: 5, data } })).filter(rowByRule('flat', 1, 12));
  const data = rowByRule('offset', 1, 60);
  await kept(data);
  data.set(rowByRule('broad', 2, 60));
  assert.deepEqual(await kept(data), await kept(data.slice()));
});
