// A sampler on a quantised table, against one on the same values as floats.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from 'logit-sieve';

const ROWS = 64;
const DIM = 12;
const GROUP_SIZE = 8;
const GROUPS = 2;

const row = Float32Array.from({ length: ROWS }, (_, i) => -i / 16);
const CHAIN = [{ type: 'topW', geometry: 3, beta: 6, warmP: 0.3 }];
const keptWith = async (embeddings) =>
  (await createSampler({ chain: CHAIN, embeddings })).filter(row).ids.join();

function tables(dtype) {
  const bits = Number(dtype.at(-1));
  const lowest = dtype.startsWith('u') ? 0 : -(2 ** (bits - 1));
  const integerAt = (i) => lowest + (((i * i + 7 * i) % 257) % 2 ** bits);
  const scales = Float32Array.from({ length: ROWS * GROUPS }, (_, i) => 1 + ((i * i) % 13) / 4);
  const zeros = (lowest ? Int8Array : Uint8Array).from(scales, (_, i) => integerAt(5 * i));
  const data = new Uint8Array((ROWS * DIM * bits) / 8);
  const floats = Float32Array.from({ length: ROWS * DIM }, (_, i) => {
    data[(i * bits) >> 3] |= (integerAt(i) & (2 ** bits - 1)) << ((i * bits) % 8);
    const group = Math.floor(i / DIM) * GROUPS + Math.floor((i % DIM) / GROUP_SIZE);
    return (integerAt(i) - zeros[group]) * scales[group];
  });
  return {
    packed: { dim: DIM, data, dtype, groupSize: GROUP_SIZE, scales, zeros },
    plain: { dim: DIM, data: floats },
  };
}

test('every dtype keeps what its values keep as floats, also after postMessage', async () => {
  const outcomes = new Set();
  for (const dtype of ['int8', 'uint8', 'int4', 'uint4', 'uint2']) {
    const { packed, plain } = tables(dtype);
    const expected = await keptWith(plain);
    assert.equal(await keptWith(packed), expected, dtype);
    assert.equal(await keptWith(structuredClone(packed)), expected, dtype);
    outcomes.add(expected);
  }
  assert.equal(outcomes.size, 3, 'each width has other values, and they decide what is kept');
});

test('the same data with other scales is measured again', async () => {
  const { packed } = tables('uint4');
  const rescaled = { ...packed, scales: packed.scales.map((scale, i) => scale * (i % 2 ? 50 : 1)) };
  await keptWith(packed);
  assert.equal(await keptWith(rescaled), await keptWith(structuredClone(rescaled)));
});

test('a table that is transferred away gives an error', async () => {
  for (const part of ['data', 'scales', 'zeros']) {
    const { packed } = tables('int8');
    const sampler = await createSampler({ chain: CHAIN, embeddings: packed });
    structuredClone(packed[part], { transfer: [packed[part].buffer] });
    assert.throws(() => sampler.filter(row), { name: 'SieveError', message: /embedding/ });
  }
});

test('a table whose parts disagree is refused', async () => {
  const { packed } = tables('uint4');
  for (const [edit, message] of [
    [{ data: [1, 2] }, /data must be a Uint8Array/],
    [{ data: packed.data.subarray(1) }, /data.length must be a positive multiple of a row's bytes/],
    [{ dim: 3 }, /dim must be a multiple of 2/],
    [{ groupSize: 0 }, /groupSize must be a whole number/],
    [{ scales: undefined }, /scales must be a Float32Array/],
    [{ scales: packed.scales.subarray(1) }, /scales.length must be 1 or 128/],
    [{ scales: Float32Array.of(NaN) }, /NaN|embedding/],
    [{ zeros: 7 }, /zeros must be a Uint8Array or Int8Array/],
    [{ zero: 7 }, /unknown key "zero"/],
  ]) {
    await assert.rejects(keptWith({ ...packed, ...edit }), { name: 'SieveError', message });
  }
});
