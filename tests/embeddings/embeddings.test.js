import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, openAsBlob, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { createSampler } from 'logit-sieve';
import { loadEmbeddings } from 'logit-sieve/embeddings';
import { listen } from '../support/browser.js';
import { TABLE, bytesOf, frame, safetensors } from '../support/safetensors.js';

const ROWS = 64;
const DIM = 8;

// Small whole numbers are exact in all three dtypes.
const values = Float32Array.from({ length: ROWS * DIM }, (_, i) => ((i * i) % 31) + 1);
const bits = new Uint32Array(values.buffer);
const DATA = {
  F32: values,
  F16: Uint16Array.from(bits, (word) => (word >> 13) - (112 << 10)),
  BF16: Uint16Array.from(bits, (word) => word >> 16),
};

const table = (dtype = 'BF16') => ({ dtype, shape: [ROWS, DIM], data: DATA[dtype] });
const filler = (size = 100_000) => ({ dtype: 'U8', shape: [size], data: new Uint8Array(size) });
const MODEL = safetensors({ before: filler(), [TABLE]: table(), after: filler() });
const TABLE_END = MODEL.length - filler().data.length;
const LOADED = { dim: DIM, data: DATA.BF16, dtype: 'bf16' };

const refuses = (source, message, options) =>
  assert.rejects(loadEmbeddings(source, options), {
    name: 'SieveError',
    code: 'INVALID_OPTION',
    message,
  });

describe('buffers and Blobs', () => {
  for (const dtype of Object.keys(DATA)) {
    test(`${dtype} keeps its dtype, at any alignment`, async () => {
      for (const misalign of [0, 1, 2, 3]) {
        const file = safetensors({ bias: filler(8), [TABLE]: table(dtype) }, misalign);
        const shared = new SharedArrayBuffer(file.length);
        new Uint8Array(shared).set(file);
        const { buffer } = new Uint8Array(file);
        for (const source of [file, buffer, new DataView(buffer), shared, new Blob([file])]) {
          const expected = { dim: DIM, data: DATA[dtype], dtype: dtype.toLowerCase() };
          assert.deepEqual(await loadEmbeddings(source), expected);
        }
      }
    });
  }

  test('a buffer is read in place', async () => {
    const { buffer } = new Uint8Array(MODEL);
    assert.equal((await loadEmbeddings(buffer)).data.buffer, buffer);
  });

  test('samplers share one table, and every dtype gives the same geometry', async () => {
    const row = Float32Array.from({ length: ROWS }, (_, i) => -i / 16);
    const keptWith = async (embeddings, geometry = 10) =>
      (
        await createSampler({
          chain: [{ type: 'topW', geometry, beta: 4, warmP: 0.5 }],
          embeddings,
        })
      )
        .filter(row)
        .ids.join();
    const expected = await keptWith({ dim: DIM, data: values });
    assert.notEqual(expected, await keptWith(undefined, 0));
    for (const dtype of Object.keys(DATA)) {
      const embeddings = await loadEmbeddings(safetensors({ [TABLE]: table(dtype) }));
      assert.equal(await keptWith(embeddings), expected);
      assert.equal(await keptWith(embeddings), expected);
    }
  });

  test("another model's table is refused by the sampler", async () => {
    const options = { vocabSize: 100, embeddings: await loadEmbeddings(MODEL) };
    await assert.rejects(createSampler(options), /64 rows of dim 8, but there are 100 tokens/);
  });

  test('a large Blob reports progress, and can be aborted half way', async () => {
    const data = Uint16Array.from({ length: 5 << 20 }, (_, i) => i % 65521);
    const blob = new Blob([safetensors({ [TABLE]: { dtype: 'F16', shape: [5120, 1024], data } })]);
    const seen = [];
    const loaded = await loadEmbeddings(blob, { onProgress: (p) => seen.push(p.loaded / p.total) });
    assert.ok(bytesOf(loaded.data).equals(bytesOf(data)));
    assert.deepEqual(seen, [0, 0.4, 0.8, 1]);

    const stop = new AbortController();
    const onProgress = ({ loaded }) => loaded > 0 && stop.abort();
    await assert.rejects(loadEmbeddings(blob, { signal: stop.signal, onProgress }), {
      name: 'AbortError',
    });
  });

  test("Node's openAsBlob works on a file over 4 GiB, whose size it gets wrong", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'model.safetensors');
    // The size wraps round to a point inside the table. The file is sparse.
    const end = 2 ** 32 + 100;
    const rest = { ...filler(0), data_offsets: [1024, end] };
    const opening = safetensors({ [TABLE]: table(), rest });
    const size = opening.length - 1024 + end;
    writeFileSync(path, opening);
    truncateSync(path, size);
    assert.deepEqual(await loadEmbeddings(await openAsBlob(path)), LOADED);

    truncateSync(path, size - 2 ** 32);
    await refuses(await openAsBlob(path), /is truncated.* Or it is over 4 GiB/);
  });

  test('an array of shards is searched, with or without its index', async () => {
    const shards = [new Blob([safetensors({ 'lm_head.weight': table('F32') })]), MODEL];
    const index = new Blob([JSON.stringify({ weight_map: { [TABLE]: 'b.safetensors' } })]);
    assert.deepEqual(await loadEmbeddings(shards), LOADED);
    assert.deepEqual(await loadEmbeddings([index, ...shards]), LOADED);
    await refuses(index, /only an index: pass its shard b\.safetensors/);
    await refuses([], /has no tensor/);
  });
});

describe('names', () => {
  const decoys = { 'wpe.weight': table('F32'), 'lm_head.weight': table('F32') };

  test('the usual ones are found', async () => {
    for (const name of [
      'wte.weight',
      'transformer.wte.weight',
      'gpt_neox.embed_in.weight',
      'transformer.word_embeddings.weight',
      'model.decoder.embed_tokens.weight',
      'language_model.model.embed_tokens.weight',
      'tok_embeddings.weight',
      'backbone.embeddings.weight',
      'shared.weight',
      'model.shared.weight',
      'transformer.token_embeddings.weight',
    ]) {
      assert.deepEqual(await loadEmbeddings(safetensors({ ...decoys, [name]: table() })), LOADED);
    }
  });

  test("of an encoder-decoder's tables, the decoder's is taken", async () => {
    const file = safetensors({
      'model.shared.weight': table('F32'),
      'model.encoder.embed_tokens.weight': table('F32'),
      'model.decoder.embed_tokens.weight': table(),
    });
    assert.deepEqual(await loadEmbeddings(file), LOADED);
  });

  test('a missing tensor is named, with the likely ones', async () => {
    const file = safetensors({ ...decoys, mine: table() });
    await refuses(file, /no tensor of a usual name.*tensor option\. It has "lm_head.weight"$/);
    await refuses(file, /no tensor "toString"/, { tensor: 'toString' });
    await refuses(file, /no tensor "__metadata__"/, { tensor: '__metadata__' });
    assert.deepEqual(await loadEmbeddings(file, { tensor: 'mine' }), LOADED);
  });

  test('two candidates are not guessed between', async () => {
    const file = safetensors({ 'a.wte.weight': table(), 'b.wte.weight': table() });
    await refuses(file, /several tables.*"a.wte.weight", "b.wte.weight"/);
  });
});

describe('bad input', () => {
  const withEntry = (entry) => safetensors({ [TABLE]: { ...table(), ...entry } });
  const detached = new Uint8Array(MODEL);
  structuredClone(detached, { transfer: [detached.buffer] });

  for (const [name, source, message] of [
    ['no bytes', new Blob([]), /truncated: it has only 0 bytes/],
    ['a cut header', MODEL.subarray(0, 40), /truncated.*it has 40$/],
    ['a cut table', MODEL.subarray(0, TABLE_END - 1), RegExp(`truncated.* ${TABLE_END} bytes`)],
    ['a wrong size', withEntry({ shape: [ROWS, 9] }), /wrong size: 1024 bytes.*take 1152/],
    ['a vector', withEntry({ shape: [512] }), /shape \[512\]; it must be \[tokens, dim\]/],
    ['a quantised table', withEntry({ dtype: 'U32' }), /"U32"; it must be F32, F16 or BF16/],
    ['negative offsets', withEntry({ data_offsets: [-8, 1016] }), /no valid data_offsets/],
    ['a damaged header', frame('{"a":'), /damaged or truncated/],
    ['a web page', new Blob(['<!doctype html>']), /not a safetensors file.*"<!doctyp"/],
    ['a Git LFS pointer', new Blob(['version https://git-lfs']), /not a safetensors file/],
    ['a config.json', new Blob(['{"vocab_size": 4}']), /no weight_map/],
    ['a transferred buffer', detached, /empty, or has been transferred/],
    ['a path in Node', 'models/model.safetensors', /openAsBlob/],
    ['a file: URL', new URL(import.meta.url), /openAsBlob/],
    ['a promise', Promise.resolve(MODEL), /source must be a URL.*not a Promise/],
  ]) {
    test(name, () => refuses(source, message));
  }

  test('bad options', async () => {
    await refuses(MODEL, /unknown key "name"/, { name: TABLE });
    await refuses(MODEL, /tensor must be a name/, { tensor: 1 });
    await refuses(MODEL, /onProgress must be a function/, { onProgress: true });
    await refuses(MODEL, /signal must be an AbortSignal/, { signal: new AbortController() });
    await refuses(MODEL, /^headers must be valid HTTP headers, not a String$/, { headers: 'key' });
  });
});

describe('URLs', () => {
  /** Serves `files`, a path's bytes or handler, until the test ends. */
  async function site(t, files) {
    const log = [];
    const { url, close } = await listen((request, response) => {
      log.push(request);
      const file = files[request.url.split('?')[0]];
      if (!file) response.writeHead(404).end('Not found');
      else (typeof file === 'function' ? file : ranged(file))(request, response);
    });
    t.after(close);
    return { url, log };
  }

  const rangeOf = (request) => request.headers.range.match(/\d+/g).map(Number);

  const ranged =
    (file, { hidden = false, most = Infinity } = {}) =>
    (request, response) => {
      if (!request.headers.range) return response.end(file);
      const [start, last] = rangeOf(request);
      if (start >= file.length) return response.writeHead(416).end('Out of range');
      const part = file.subarray(start, Math.min(last + 1, start + most));
      const range = `bytes ${start}-${start + part.length - 1}/${file.length}`;
      response.writeHead(206, hidden ? {} : { 'Content-Range': range }).end(part);
    };

  const whole = (file) => (_, response) => response.end(file);
  const redirect = (Location) => (_, response) => response.writeHead(302, { Location }).end();

  const SERVERS = {
    'serves ranges': ranged,
    'hides Content-Range': (file) => ranged(file, { hidden: true }),
    'shortens ranges': (file) => ranged(file, { hidden: true, most: 100 }),
    'ignores Range': whole,
    'ignores Range and compresses': (file) => (_, response) =>
      response.setHeader('Content-Encoding', 'gzip').end(gzipSync(file)),
    'serves ranges of the compressed file': (file) => (request, response) =>
      ranged(gzipSync(file))(request, response.setHeader('Content-Encoding', 'gzip')),
    'compresses each range': (file) => (request, response) => {
      const end = response.end.bind(response);
      response.setHeader('Content-Encoding', 'gzip').end = (body) => end(gzipSync(body));
      ranged(file)(request, response);
    },
    'serves only the first range': (file) => (request, response) =>
      (rangeOf(request)[0] === 0 ? ranged : whole)(file)(request, response),
  };

  for (const [habit, server] of Object.entries(SERVERS)) {
    test(`a server that ${habit}`, async (t) => {
      // Saved by a Windows editor.
      const index = `\uFEFF\r\n{\r\n"weight_map": {"x": "absent", "${TABLE}": "model"}\r\n}\r\n`;
      const { url } = await site(t, {
        '/model': server(MODEL),
        '/index.json': server(Buffer.from(index)),
        '/cut-table': server(MODEL.subarray(0, TABLE_END - 1)),
        '/cut-early': server(MODEL.subarray(0, 1000)),
        '/cut-header': server(MODEL.subarray(0, 20)),
      });
      const seen = [];
      const onProgress = (progress) => seen.push(progress);
      assert.deepEqual(await loadEmbeddings(`${url}/model`, { onProgress }), LOADED);
      assert.deepEqual(seen[0], { loaded: 0, total: 1024 });
      assert.deepEqual(seen.at(-1), { loaded: 1024, total: 1024 });
      assert.ok(seen.slice(1).every(({ loaded }, i) => loaded > seen[i].loaded));

      assert.deepEqual(await loadEmbeddings(new URL('/index.json', url)), LOADED);
      for (const cut of ['table', 'early', 'header']) {
        await refuses(`${url}/cut-${cut}`, /cut-\w+ is truncated/);
      }
    });
  }

  test('only the header and the table are requested, with the headers given', async (t) => {
    const { url, log } = await site(t, { '/model': MODEL });
    await loadEmbeddings(`${url}/model`, { headers: { Authorization: 'Bearer test' } });
    const headerEnd = 8 + MODEL.readUInt32LE(0);
    assert.deepEqual(log.map(rangeOf), [
      [0, 7],
      [8, headerEnd - 1],
      [TABLE_END - 1024, TABLE_END - 1],
    ]);
    assert.ok(log.every(({ headers }) => headers.authorization === 'Bearer test'));
  });

  test('without ranges, one request is made and dropped after the table', async (t) => {
    let dropped;
    const { url, log } = await site(t, {
      '/model'(_, response) {
        dropped = once(response, 'close');
        response.write(MODEL.subarray(0, TABLE_END));
      },
    });
    assert.deepEqual(await loadEmbeddings(`${url}/model`), LOADED);
    await dropped;
    assert.equal(log.length, 1);
  });

  test('a shard is found beside its index, through redirects to a store', async (t) => {
    const index = JSON.stringify({ weight_map: { 'wte.weight': 'model-2-of-2.safetensors' } });
    const store = await site(t, {
      '/a1': Buffer.from(index),
      '/b2': safetensors({ 'wte.weight': table() }),
    });
    const { url } = await site(t, {
      '/main/index.json': redirect(`${store.url}/a1`),
      '/main/model-2-of-2.safetensors': redirect(`${store.url}/b2`),
    });
    assert.deepEqual(await loadEmbeddings(`${url}/main/index.json?download=true`), LOADED);
  });

  test('an index cannot send the request elsewhere', async (t) => {
    const other = await site(t, { '/model': MODEL });
    for (const shard of [`${other.url}/model`, `${other.url.slice(5)}/model`, '../model', 7]) {
      const index = Buffer.from(JSON.stringify({ weight_map: { [TABLE]: shard } }));
      const { url } = await site(t, { '/index.json': index });
      await refuses(`${url}/index.json`, /must be a file beside it/);
    }
    assert.equal(other.log.length, 0);
  });

  test('failures name the file, without its query', async (t) => {
    const { url } = await site(t, {
      '/reset': (request) => request.socket.destroy(),
      '/dropped'(_, response) {
        response.write(MODEL.subarray(0, TABLE_END - 9), () => response.destroy());
      },
      '/misplaced'(request, response) {
        request.headers.range = 'bytes=0-7';
        ranged(MODEL)(request, response);
      },
      '/changing': (request, response) =>
        ranged(MODEL.subarray(0, MODEL.length - rangeOf(request)[0]))(request, response),
    });
    await refuses(`${url}/absent?key=1`, /absent could not be downloaded \(HTTP 404\)$/);
    await refuses(`${url}/reset`, /reset could not be downloaded/);
    await refuses(`${url}/dropped`, /dropped could not be downloaded/);
    await refuses(`${url}/misplaced`, /sent from byte 0, not from 8/);
    await refuses(`${url}/changing`, /changed while it was being read/);
  });

  test('abort rejects with its reason, before a download or in a stalled one', async (t) => {
    const { url, log } = await site(t, {
      '/model': (_, response) => response.write(MODEL.subarray(0, TABLE_END - 9)),
    });
    const reason = new Error('cancelled');
    const isReason = (error) => error === reason;
    const signal = AbortSignal.abort(reason);
    await assert.rejects(loadEmbeddings(`${url}/model`, { signal }), isReason);
    assert.equal(log.length, 0);

    const stop = new AbortController();
    const onProgress = ({ loaded }) => loaded > 0 && setImmediate(() => stop.abort(reason));
    const loading = loadEmbeddings(`${url}/model`, { signal: stop.signal, onProgress });
    await assert.rejects(loading, isReason);
  });
});
