import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { openAsBlob, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadEmbeddings, loadOnnxEmbeddings } from 'logit-sieve/embeddings';
import { ONNX_FILES, ensureFiles, ensureModel } from '../../tools/model/ensure.js';
import { ensurePython } from '../../tools/python.js';
import { valuesOf } from '../embeddings/support.js';
import { launchChromium, serve, ROOT } from '../support/browser.js';

const folder = await ensureModel();
const path = join(folder, 'model.safetensors');
const config = JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8'));

const OFFICIAL_READER = `
import hashlib, sys, safetensors
tensors = dict(safetensors.deserialize(open(sys.argv[1], "rb").read()))
print(hashlib.sha256(tensors["model.embed_tokens.weight"]["data"]).hexdigest(), end="")`;

const expected = {
  dim: config.hidden_size,
  dtype: 'bf16',
  length: config.vocab_size * config.hidden_size,
  hash: execFileSync(await ensurePython(), ['-c', OFFICIAL_READER, path], { encoding: 'utf8' }),
};

function summary({ dim, dtype, data }) {
  return { dim, dtype, length: data.length, hash: createHash('sha256').update(data).digest('hex') };
}

test("the model's table is the one that the safetensors library reads", async (t) => {
  const site = await serve(folder);
  t.after(site.close);
  for (const source of [
    await openAsBlob(path),
    readFileSync(path),
    `${site.url}/model.safetensors`,
  ]) {
    assert.deepEqual(summary(await loadEmbeddings(source)), expected);
  }
});

test('and so it is in Chromium', async (t) => {
  const site = await serve(ROOT, { mounts: { '/model': folder } });
  t.after(site.close);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${site.url}/blank.html`);
  const { hash, ...rest } = await page.evaluate(async () => {
    const { loadEmbeddings } = await import('/web/adapters/embeddings.js');
    const { dim, dtype, data } = await loadEmbeddings('model/model.safetensors');
    const hash = [...new Uint8Array(await crypto.subtle.digest('SHA-256', data))];
    return { dim, dtype, length: data.length, hash };
  });
  assert.deepEqual({ ...rest, hash: Buffer.from(hash).toString('hex') }, expected);
});

async function assertRowsAgree(onnx, safetensors, dtype) {
  const table = await loadOnnxEmbeddings(await openAsBlob(onnx));
  const original = await loadEmbeddings(await openAsBlob(safetensors));
  assert.deepEqual([table.dtype, table.dim], [dtype, original.dim]);
  const [values, exact] = [valuesOf(table), valuesOf(original)];
  assert.equal(values.length, exact.length);
  // Rounding moves a value by half a step at most.
  const { scales = [0], dim } = table;
  const far = exact.findIndex((value, i) => {
    const step = scales[scales.length === 1 ? 0 : Math.floor(i / dim)];
    return !(Math.abs(values[i] - value) <= 0.5001 * step);
  });
  assert.equal(far, -1);
}

test("the ONNX files' rows are the safetensors': exactly in fp32, to half a step in q8", async () => {
  await assertRowsAgree(join(folder, ONNX_FILES.fp32), path, 'f32');
  await assertRowsAgree(join(folder, ONNX_FILES.q8), path, 'int8');
});

test("and so they are in the hub's quantised Whisper, a merged decoder", async () => {
  const file = 'onnx/decoder_model_merged_quantized.onnx';
  const onnx = join(await ensureFiles('Xenova/whisper-tiny', [file]), file);
  const weights = 'model.safetensors';
  const original = join(await ensureFiles('openai/whisper-tiny', [weights]), weights);
  await assertRowsAgree(onnx, original, 'uint8');
});

test('examples/embeddings.js shows a row on which geometry matters', () => {
  const example = join(ROOT, 'examples/embeddings.js');
  const output = execFileSync(process.execPath, [example, path], { encoding: 'utf8' });
  assert.ok(output.startsWith(`${config.vocab_size} tokens x ${config.hidden_size} bf16`));
  const counts = [...output.matchAll(/│ +(\d+) +│ +(\d+) +│$/gm)];
  assert.ok(counts.some(([, without, withIt]) => without !== withIt));
});
