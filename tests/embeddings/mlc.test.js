import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cachedEmbeddings, loadMlcEmbeddings } from 'logit-sieve/embeddings';
import { listen } from '../support/browser.js';
import { asFiles, halfValue, mlcFloats, mlcModel, mlcQuantize, valuesOf } from './support.js';

const ROWS = 5;
const DIM = 64;
const NAME = 'model.embed_tokens';
const [WEIGHT, SCALE, NORM] = [`${NAME}.q_weight`, `${NAME}.q_scale`, 'model.norm.weight'];

// Every group holds all of −7 to 7 times a power of two, so q4 and bf16 are exact.
const values = Float32Array.from(
  { length: ROWS * DIM },
  (_, i) => (((i * 4) % 15) - 7) * 2 ** -(i >> 5),
);
const Q4 = mlcQuantize(NAME, values, DIM);

const load = (...shards) => loadMlcEmbeddings(asFiles(mlcModel(...shards)));
const refuses = (loading, message) => assert.rejects(loading, { code: 'INVALID_OPTION', message });

test('q4 stays packed, whichever shards hold its parts', async () => {
  const table = await load({ [NORM]: Q4[NORM], [SCALE]: Q4[SCALE] }, { [WEIGHT]: Q4[WEIGHT] });
  assert.equal(table.data.byteLength, (ROWS * DIM) / 2);
  assert.deepEqual(valuesOf(table), values);
});

test('the first value of a word is its lowest four bits, less 7', async () => {
  const data = Uint32Array.from(Q4[WEIGHT].data).fill(0x76543e10);
  const table = await load({ ...Q4, [WEIGHT]: { ...Q4[WEIGHT], data } });
  assert.deepEqual([...valuesOf(table).subarray(0, 8)], [-7, -6, 7, -4, -3, -2, -1, 0]);
});

test('float16 scales are read as such, though their format says f32-to-bf16', async () => {
  const data = Uint16Array.of(0, 1, 0x3ff, 0x400, 0x2e66, 0x3c00, 0x7bff, 0x8001, 0xbc00, 0x5555);
  const table = await load({ ...Q4, [SCALE]: { ...Q4[SCALE], dtype: 'float16', data } });
  assert.deepEqual(table.scales, Float32Array.from(data, halfValue));
});

test('q0 keeps its dtype, under each usual name', async () => {
  const bf16 = mlcFloats([ROWS, DIM], values);
  for (const [name, record, dtype] of [
    [NAME, bf16, 'bf16'],
    ['transformer.embd', { ...bf16, dtype: 'float16' }, 'f16'],
    ['language_model.model.embed_tokens', { ...bf16, dtype: 'bfloat16' }, 'bf16'],
    ['gpt_neox.embed_in', { ...bf16, format: 'raw', data: values }, 'f32'],
  ]) {
    const table = await load({ [NORM]: Q4[NORM], [`${name}.weight`]: record });
    assert.deepEqual(table, { dim: DIM, data: record.data, dtype });
  }
});

test("a URL fetches the index and the table's shard, and no other", async (t) => {
  const files = mlcModel({ 'lm_head.weight': mlcFloats([ROWS, DIM], values) }, Q4);
  const asked = new Set();
  const site = await listen(({ url }, response) => {
    asked.add(url);
    response.end(files[url.replace('/main/', '')]);
  });
  t.after(site.close);
  const seen = [];
  const options = { tensor: WEIGHT, onProgress: (progress) => seen.push(progress) };
  const table = await loadMlcEmbeddings(`${site.url}/main/tensor-cache.json`, options);
  assert.deepEqual(valuesOf(table), values);
  assert.deepEqual([...asked], ['/main/tensor-cache.json', '/main/params_shard_1.bin']);
  assert.deepEqual(seen.at(-1), { loaded: 160, total: 160 });
});

test('q3, whose tensors have the shapes of q4, is refused', async () => {
  const norm = mlcFloats([80], new Float32Array(80));
  await refuses(load({ ...Q4, [NORM]: norm }), /only q0 and q4/);
});

test('bad files are refused, with the cause', async () => {
  const edited = (name, edit) => load({ ...Q4, [name]: { ...Q4[name], ...edit } });
  const [index, shard] = asFiles(mlcModel(Q4));
  await refuses(loadMlcEmbeddings(index), /keeps the table in params_shard_0.bin/);
  await refuses(
    loadMlcEmbeddings([index, new File([shard.slice(0, 99)], shard.name)]),
    /truncated/,
  );
  await refuses(loadMlcEmbeddings(shard), /no JSON object/);
  await refuses(loadMlcEmbeddings(Buffer.from('{"vocab_size":5}')), /no tensor-cache.json/);
  await refuses(load({ [WEIGHT]: Q4[WEIGHT] }), /no q_scale/);
  await refuses(load({ [NORM]: Q4[NORM] }), /no tensor of a usual name/);
  await refuses(edited(WEIGHT, { nbytes: 8 }), /wrong size: 8 bytes, not 160/);
  await refuses(edited(WEIGHT, { byteOffset: -4 }), /no valid byteOffset/);
  await refuses(edited(WEIGHT, { shape: null }), /has shape null/);
  await refuses(edited(SCALE, { dtype: 'e4m3_float8' }), /has dtype "e4m3_float8"/);
});

test('cachedEmbeddings checks its arguments, and says what to do in Node', async () => {
  await refuses(cachedEmbeddings('org/model'), /no Cache Storage here.*loadOnnxEmbeddings/);
  await refuses(cachedEmbeddings({}), /model must be a model's id or URL/);
  await refuses(cachedEmbeddings('org/model', { file: 4 }), /file must be a name/);
  await refuses(cachedEmbeddings('org/model', { headers: {} }), /unknown key "headers"/);
});
