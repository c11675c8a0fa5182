// Each layout's expected values are what ONNX Runtime gives when it runs the same file.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import fc from 'fast-check';
import { SieveError } from 'logit-sieve';
import { loadOnnxEmbeddings } from 'logit-sieve/embeddings';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { listen, serve } from '../support/browser.js';
import { TYPE, asFiles, node, onnxModel, subgraph, tensor, valuesOf } from './support.js';

const ROWS = 7;
const DIM = 48;
const BLOCK = 16;
const GROUPS = DIM / BLOCK;

const noise = (length) => Uint8Array.from({ length }, (_, i) => (i * i * 31 + i * 101 + 77) % 256);
const floats = (length) => Float32Array.from(noise(length), (byte) => (byte - 100) / 64);
const halves = (length) => Uint16Array.from(noise(length), (byte) => 0x3000 + 16 * byte);
const shape = (name, dims) =>
  tensor(name, 'int64', [dims.length], { raw: BigInt64Array.from(dims, BigInt) });

const GATHER = node('Gather', ['table', 'input_ids'], 'rows');
const FLOATS = tensor('table', 'f32', [ROWS, DIM], { raw: floats(ROWS * DIM) });
const integers = (name, type) => tensor(name, type, [ROWS, DIM], { raw: noise(ROWS * DIM) });
const rowScales = (dims) => tensor('scale', 'f32', dims, { raw: floats(ROWS) });

const scaledRows = (type, zero) =>
  onnxModel(
    [
      node('Gather', ['table', 'input_ids'], 'picked'),
      node('DequantizeLinear', ['picked', 'scale', 'zero'], 'rows'),
    ],
    [
      tensor('scale', 'f32', [], { floats: Float32Array.of(0.03) }),
      tensor('zero', type, [], { integers: [zero] }),
      integers('table', type),
    ],
  );

function blocks(type, bits, { zeros, dim = DIM, attributes } = {}) {
  const groups = Math.ceil(dim / BLOCK);
  const packed = (name, columns) => {
    if (type !== 'uint8') {
      return tensor(name, type, [ROWS, columns], { raw: noise(Math.ceil((ROWS * columns) / 2)) });
    }
    const bytes = Math.ceil((columns * bits) / 8);
    return tensor(name, type, [ROWS, bytes], { raw: noise(ROWS * bytes) });
  };
  const inputs = ['table', 'input_ids', 'scale', ...(zeros ? ['zero'] : [])];
  return onnxModel(
    [node('GatherBlockQuantized', inputs, 'rows', { block_size: BLOCK, bits, ...attributes })],
    [
      packed('table', dim),
      tensor('scale', 'f32', [ROWS, groups], { raw: floats(ROWS * groups) }),
      ...(zeros ? [packed('zero', groups)] : []),
    ],
  );
}

const branch = (name) =>
  subgraph(
    [
      node('Identity', ['input_ids'], `${name}_ids`),
      node('Gather', ['table', `${name}_ids`], name),
    ],
    name,
  );

const LAYOUTS = {
  float32: ['f32', onnxModel([GATHER], [FLOATS])],
  float16: [
    'f16',
    onnxModel([GATHER], [tensor('table', 'f16', [ROWS, DIM], { raw: halves(ROWS * DIM) })]),
  ],
  'float16 kept as integers': [
    'f16',
    onnxModel(
      [GATHER],
      [tensor('table', 'f16', [ROWS, DIM], { integers: [...halves(ROWS * DIM)] })],
    ),
  ],
  'a merged decoder': [
    'f32',
    onnxModel(
      [
        node('Cast', ['one'], 'cached', { to: 9 }),
        node('If', ['cached'], 'rows', { then_branch: branch('a'), else_branch: branch('b') }),
      ],
      [shape('one', [1]), FLOATS],
    ),
  ],
  'uint8 with one scale': ['uint8', scaledRows('uint8', 131)],
  'int8 with one scale': ['int8', scaledRows('int8', -5)],
  'int8 times a scale for each row': [
    'int8',
    onnxModel(
      [
        node('Cast', ['bytes'], 'whole', { to: TYPE.f32 }),
        node('Mul', ['whole', 'scale'], 'table'),
        GATHER,
      ],
      [integers('bytes', 'int8'), rowScales([ROWS, 1])],
    ),
  ],
  'uint8 dequantised by rows': [
    'uint8',
    onnxModel(
      [node('DequantizeLinear', ['bytes', 'scale', 'zero'], 'table', { axis: 0 }), GATHER],
      [
        integers('bytes', 'uint8'),
        rowScales([ROWS]),
        tensor('zero', 'uint8', [ROWS], { raw: noise(ROWS) }),
      ],
    ),
  ],
  'blocks shared with the output layer': [
    'uint4',
    onnxModel(
      [
        node('Reshape', ['head', 'flat'], 'table'),
        node('GatherBlockQuantized', ['table', 'input_ids', 'scale'], 'rows', {
          block_size: BLOCK,
        }),
      ],
      [
        tensor('head', 'uint8', [ROWS, GROUPS, BLOCK / 2], { raw: noise((ROWS * DIM) / 2) }),
        shape('flat', [ROWS, DIM / 2]),
        tensor('scale', 'f32', [ROWS, GROUPS], { raw: floats(ROWS * GROUPS) }),
      ],
    ),
  ],
  'a short last block': ['uint4', blocks('uint8', 4, { zeros: true, dim: 40 })],
};
for (const [type, bits, dtype] of [
  ['uint8', 8, 'uint8'],
  ['uint8', 4, 'uint4'],
  ['uint8', 2, 'uint2'],
  ['uint4', 4, 'uint4'],
  ['int4', 4, 'int4'],
]) {
  const name = `blocks of ${bits} bits in ${type}`;
  LAYOUTS[name] = [dtype, blocks(type, bits)];
  LAYOUTS[`${name}, with zero points`] = [dtype, blocks(type, bits, { zeros: true })];
}

async function runtimeRows(model) {
  const session = await InferenceSession.create(model, {
    intraOpNumThreads: 1,
    logSeverityLevel: 3,
  });
  const ids = new Tensor('int64', [...Array(ROWS).keys()], [ROWS]);
  const { output } = await session.run({ input_ids: ids });
  await session.release();
  return output.data;
}

for (const [name, [dtype, model]] of Object.entries(LAYOUTS)) {
  test(name, async () => {
    const table = await loadOnnxEmbeddings(model);
    assert.equal(table.dtype, dtype);
    assert.deepEqual(valuesOf(table), await runtimeRows(model));
    assert.deepEqual(await loadOnnxEmbeddings(new Blob([model])), table);
  });
}

const folder = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
after(() => rmSync(folder, { recursive: true }));

const refuses = (source, message, options) =>
  assert.rejects(loadOnnxEmbeddings(source, options), { code: 'INVALID_OPTION', message });

const externalTable = (external) =>
  onnxModel([GATHER], [tensor('table', 'f32', [ROWS, DIM], { external })]);

test('external data is found beside a URL, or by its name in an array', async (t) => {
  const location = 'model.onnx_data_1';
  const files = {
    'model.onnx': externalTable({ location, offset: 4096, length: 4 * ROWS * DIM }),
    'model.onnx_data': noise(10_000),
    [location]: Buffer.concat([noise(4096), Buffer.from(floats(ROWS * DIM).buffer)]),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  const site = await serve(folder);
  t.after(site.close);
  const expected = await runtimeRows(join(folder, 'model.onnx'));
  assert.deepEqual((await loadOnnxEmbeddings(`${site.url}/model.onnx`)).data, expected);
  assert.deepEqual((await loadOnnxEmbeddings(asFiles(files))).data, expected);
  await refuses(files['model.onnx'], /keeps the table in model.onnx_data_1: pass an array/);
  await refuses(externalTable({ location: '../other' }), /must be a file beside it/);
});

test('a server without ranges is read again from the start, if the walk has passed the table', async (t) => {
  const padding = tensor('padding', 'uint8', [300_000], { raw: noise(300_000) });
  const model = onnxModel(
    [node('DequantizeLinear', ['bytes', 'scale'], 'table', { axis: 0 }), GATHER],
    [integers('bytes', 'int8'), padding, rowScales([ROWS])],
  );
  const site = await listen((_, response) => response.end(model));
  t.after(site.close);
  assert.deepEqual(valuesOf(await loadOnnxEmbeddings(site.url)), await runtimeRows(model));
});

test('the table is the one that input_ids index, and two are not guessed between', async () => {
  const other = tensor('embed_other', 'f32', [1, 2], { raw: floats(2) });
  const withOther = (index) =>
    onnxModel([node('Gather', ['embed_other', index], 'more'), GATHER], [other, FLOATS]);
  assert.equal((await loadOnnxEmbeddings(withOther('position_ids'))).dim, DIM);
  await refuses(withOther('input_ids'), /several tables.*"embed_other", "table"/);
  assert.equal(
    (await loadOnnxEmbeddings(withOther('input_ids'), { tensor: 'embed_other' })).dim,
    2,
  );
  await refuses(withOther('input_ids'), /has no tensor "absent"/, { tensor: 'absent' });
});

test('what cannot be read is refused, with the cause', async () => {
  const columns = tensor('scale', 'f32', [DIM], { raw: floats(DIM) });
  const byColumns = [node('DequantizeLinear', ['bytes', 'scale'], 'table'), GATHER];
  for (const [source, message] of [
    [Buffer.from('<!doctype html>'), /not an ONNX file: it starts with "<!doctyp"/],
    [LAYOUTS.float32[1].subarray(0, 500), /truncated/],
    [onnxModel([node('Identity', ['inputs_embeds'], 'rows')], []), /embed_tokens file/],
    [onnxModel([node('Transpose', ['head'], 'table'), GATHER], []), /computes "table"/],
    [onnxModel([GATHER], [integers('table', 'uint8')]), /scaled in a way that is not supported/],
    [onnxModel([GATHER], [shape('table', [1])]), /has dtype 7/],
    [onnxModel([GATHER], [tensor('table', 'f32', [2, 2], { raw: floats(3) })]), /wrong size/],
    [onnxModel(byColumns, [integers('bytes', 'int8'), columns]), /not scaled as a whole, by rows/],
    [blocks('uint8', 4, { attributes: { quantize_axis: 0 } }), /with quantize_axis 0/],
  ]) {
    await refuses(source, message);
  }
});

test('a damaged file gives a table that can be read, or a SieveError', async () => {
  const models = fc.constantFrom(...Object.values(LAYOUTS).map(([, model]) => model));
  const changes = fc.array(fc.tuple(fc.nat(), fc.boolean(), fc.nat(255)), { maxLength: 3 });
  const property = fc.asyncProperty(models, changes, fc.nat(), async (model, edits, cut) => {
    const bytes = Buffer.from(edits.length ? model : model.subarray(0, cut % model.length));
    // Most of the structure is near the start.
    for (const [at, early, value] of edits) bytes[at % (early ? 200 : bytes.length)] = value;
    try {
      valuesOf(await loadOnnxEmbeddings(bytes));
    } catch (error) {
      if (!(error instanceof SieveError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
