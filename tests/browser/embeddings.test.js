// cachedEmbeddings, on caches that the runtimes' own code has filled.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, openAsBlob, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { loadMlcEmbeddings, loadOnnxEmbeddings } from 'logit-sieve/embeddings';
import { ensureFiles } from '../../tools/model/ensure.js';
import { asFiles, mlcModel, mlcQuantize, node, onnxModel, tensor } from '../embeddings/support.js';
import { ROOT, launchChromium, serve } from '../support/browser.js';

const MINI_LM = 'Xenova/all-MiniLM-L6-v2';
const miniLm = await ensureFiles(MINI_LM, ['config.json', 'onnx/model_quantized.onnx']);

const hub = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
after(() => rmSync(hub, { recursive: true }));
function publish(folder, files) {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(hub, folder, name)), { recursive: true });
    writeFileSync(join(hub, folder, name), bytes);
  }
}

// The bundle keeps its caches to itself, so the page imports a copy that exports them.
const webllm = readFileSync(new URL(import.meta.resolve('@mlc-ai/web-llm')), 'utf8');
const [, tvmjs] = webllm.match(/ ([\w$]+)\.createArtifactCache\("webllm\/config"/);
publish('.', { 'web-llm.js': `${webllm}\nexport { ${tvmjs} as tvmjs };` });

const site = await serve(ROOT, {
  mounts: { [`/hub/${MINI_LM}/resolve/main`]: miniLm, '/hub': hub },
});
after(site.close);
const browser = await launchChromium();
after(() => browser.close());

/** A page with empty caches. Its `cached(...)` gives the hash of a table's data, or the error. */
async function freshPage(t) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${site.url}/blank.html`);
  const cached = (...args) =>
    page.evaluate(async (args) => {
      const { cachedEmbeddings } = await import('/web/adapters/embeddings.js');
      globalThis.fetch = () => Promise.reject(new Error('a second download'));
      return cachedEmbeddings(...args).then(
        async ({ data }) => new Uint8Array(await crypto.subtle.digest('SHA-256', data)).join(),
        ({ code, message }) => `${code}: ${message}`,
      );
    }, args);
  return { page, cached };
}

const hashOf = ({ data }) => createHash('sha256').update(data).digest().join();

const values = Float32Array.from({ length: 640 }, (_, i) => Math.sin(i));
const MLC = mlcModel(mlcQuantize('model.embed_tokens', values, 64));
publish('org/toy-MLC/resolve/main', MLC);
const MLC_URL = `${site.url}/hub/org/toy-MLC`;

const fillWebllmCache = (page, cacheType, names) =>
  page.evaluate(
    async ([base, cacheType, names]) => {
      const { tvmjs } = await import('/hub/web-llm.js');
      const cache = tvmjs.createArtifactCache('webllm/model', { cacheType });
      for (const name of names) {
        await cache.fetchWithCache(base + name, name.endsWith('.json') ? 'json' : 'arraybuffer');
      }
    },
    [`${MLC_URL}/resolve/main/`, cacheType, names],
  );

for (const cacheType of ['cache', 'indexeddb', 'opfs']) {
  test(`WebLLM's ${cacheType} back end`, async (t) => {
    const { page, cached } = await freshPage(t);
    await fillWebllmCache(page, cacheType, Object.keys(MLC));
    const expected = hashOf(await loadMlcEmbeddings(asFiles(MLC)));
    for (const model of ['toy-MLC', 'toy-MLC-1k', MLC_URL, { model: `${MLC_URL}/` }]) {
      assert.equal(await cached(model), expected);
    }
    assert.match(await cached('oy-MLC'), /^INVALID_OPTION: "oy-MLC" is not in the cache/);
  });
}

test('an older build, whose index is ndarray-cache.json', async (t) => {
  const { page, cached } = await freshPage(t);
  await fillWebllmCache(page, 'cache', Object.keys(MLC));
  await page.evaluate(async (base) => {
    const cache = await caches.open('webllm/model');
    await cache.put(`${base}ndarray-cache.json`, await cache.match(`${base}tensor-cache.json`));
    await cache.delete(`${base}tensor-cache.json`);
  }, `${MLC_URL}/resolve/main/`);
  assert.equal(await cached('toy-MLC'), hashOf(await loadMlcEmbeddings(asFiles(MLC))));
});

test('a model that is half loaded is named as such', async (t) => {
  const { page, cached } = await freshPage(t);
  await fillWebllmCache(page, 'cache', ['tensor-cache.json']);
  assert.match(await cached('toy-MLC'), /params_shard_0.bin is not in the cache: wait/);
});

test('looking creates no store', async (t) => {
  const { page, cached } = await freshPage(t);
  assert.match(await cached('toy-MLC'), /is not in the cache/);
  const stores = await page.evaluate(async () => [
    await caches.keys(),
    await indexedDB.databases(),
    await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
  ]);
  assert.deepEqual(stores, [[], [], []]);
});

test('a model that Transformers.js has loaded', async (t) => {
  const { page, cached } = await freshPage(t);
  await page.evaluate(async (model) => {
    const { env, AutoModel } =
      await import('/node_modules/@huggingface/transformers/dist/transformers.min.js');
    env.remoteHost = `${location.origin}/hub/`;
    env.backends.onnx.wasm.wasmPaths = '/node_modules/onnxruntime-web/dist/';
    await AutoModel.from_pretrained(model, { dtype: 'q8', device: 'wasm' });
  }, MINI_LM);
  const file = await openAsBlob(join(miniLm, 'onnx/model_quantized.onnx'));
  assert.equal(await cached(MINI_LM), hashOf(await loadOnnxEmbeddings(file)));
});

test("of a model's ONNX files, the table's is taken, and two dtypes are not guessed between", async (t) => {
  const graph = (place) =>
    onnxModel([node('Gather', ['w', 'input_ids'], 'rows')], [tensor('w', 'f32', [1, 2], place)]);
  const [inside, outside] = [Float32Array.of(1, 2), Float32Array.of(3, 4)];
  const files = {
    'vision_encoder.onnx': 'unread',
    'decoder_model_merged.onnx': 'unread',
    'embed_tokens.onnx': graph({ raw: inside }),
    'embed_tokens_q4.onnx': graph({ external: { location: 'embed_tokens_q4.onnx_data' } }),
    'embed_tokens_q4.onnx_data': outside,
  };
  publish('org/vision/onnx', files);
  const { page, cached } = await freshPage(t);
  await page.evaluate(
    async (urls) => (await caches.open('mine')).addAll(urls),
    Object.keys(files).map((name) => `/hub/org/vision/onnx/${name}`),
  );
  const choose = (file) => cached('org/vision', { cacheKey: 'mine', file });
  assert.match(await choose(), /several files.*embed_tokens.onnx", ".*embed_tokens_q4.onnx"$/);
  assert.equal(await choose('embed_tokens.onnx'), hashOf({ data: inside }));
  assert.equal(await choose('_q4.onnx'), hashOf({ data: outside }));
  assert.match(await choose('_fp16.onnx'), /not in the cache with a file "_fp16.onnx"/);
});
