// The same results in each browser as in Node.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { expectedResults as grammarResults } from '../golden/grammar-replay.js';
import { expectedResults } from '../golden/replay.js';
import { ENGINES, ISOLATED, ROOT, listen, serve } from '../support/browser.js';
import { TABLE, safetensors } from '../support/safetensors.js';
import { expectedTokens } from '../support/shared-threads.js';

const steps = 100;
const tokens = await expectedTokens(steps);

const VALUES = Array.from({ length: 400 }, (_, i) => i % 7);
const MODEL = safetensors({
  [TABLE]: { dtype: 'F32', shape: [4, 100], data: Float32Array.from(VALUES) },
});

function sendRange(request, response, file) {
  if (!request.headers.range) return response.end(file);
  const [start, last] = request.headers.range.match(/\d+/g).map(Number);
  const range = `bytes ${start}-${Math.min(last, file.length - 1)}/${file.length}`;
  response.writeHead(206, { 'Content-Range': range }).end(file.subarray(start, last + 1));
}

for (const [name, launch] of Object.entries(ENGINES)) {
  describe(name, { timeout: 600_000 }, () => {
    let browser;
    before(async () => (browser = await launch({ sharedMemory: true })));
    after(() => browser?.close());

    async function blankPage(t, headers) {
      const site = await serve(ROOT, { headers });
      t.after(site.close);
      const page = await browser.newPage();
      t.after(() => page.close());
      await page.goto(`${site.url}/blank.html`);
      return page;
    }

    test('the golden vectors', async (t) => {
      const script = readFileSync(join(ROOT, 'tests/golden/vectors.txt'), 'utf8');
      const page = await blankPage(t);
      const results = await page.evaluate(async (script) => {
        const { replay } = await import('/tests/golden/replay.js');
        const recordedRow = async (name) =>
          new Float32Array(await (await fetch(`/recorded/rows/${name}.f32`)).arrayBuffer());
        return replay(script, await import('/web/index.js'), recordedRow);
      }, script);
      assert.ok(results.length > 0);
      assert.deepEqual(results, expectedResults(script));
    });

    test("the grammars' golden vectors", async (t) => {
      const script = readFileSync(join(ROOT, 'tests/golden/grammars.txt'), 'utf8');
      const page = await blankPage(t);
      const results = await page.evaluate(
        async (script) => (await import('/tests/golden/grammar-replay.js')).replay(script),
        script,
      );
      assert.deepEqual(results, grammarResults(script));
    });

    const share = (page, ...args) =>
      page.evaluate(async ([layout, ...jobs]) => {
        return (await import('/tests/browser/shared-page.js'))[layout](...jobs);
      }, args);

    for (const hasWaitAsync of [true, false]) {
      test(`shared memory, ${hasWaitAsync ? 'as it is' : 'without waitAsync'}`, async (t) => {
        const page = await blankPage(t, ISOLATED);
        if (!hasWaitAsync) await page.evaluate(() => delete Atomics.waitAsync);
        for (const [layout, next, sample] of [
          ['samplerInPage', 'next', 'sampleSync'],
          ['samplerInPage', 'next', 'sample'],
          ['modelInPage', 'nextSync', 'sample'],
          ['bothInWorkers', 'nextSync', 'sampleSync'],
        ]) {
          const results = await share(page, layout, { method: next }, { method: sample, steps });
          assert.deepEqual(results, { sampler: { tokens }, model: { tokens } });
        }
      });
    }

    test('errors cross between the page and a worker', async (t) => {
      const page = await blankPage(t, ISOLATED);
      const run = (job) =>
        share(page, 'samplerInPage', { method: 'next' }, { method: 'sampleSync', ...job });
      assert.match((await run({ failAt: 2 })).sampler.error, /^BAD_STATE: .*device lost$/);
      assert.match((await run({ nanAt: 2 })).model.error, /^NAN_LOGIT: .*logit 3 is NaN/);
    });

    test('a page that tries to block is told so, and can go on', async (t) => {
      const page = await blankPage(t, ISOLATED);
      const results = await page.evaluate(async () => {
        const { connect, createSharedSampler } = await import('/web/shared/index.js');
        const sampler = await createSharedSampler({ vocabSize: 2 });
        const model = connect(sampler.handle);
        const write = (row) => row.set([-Infinity, 0]);
        const codeOf = (call) =>
          Promise.resolve()
            .then(call)
            .catch(({ code }) => code);
        return [
          await codeOf(() => sampler.nextSync()),
          await codeOf(() => model.sampleSync(write)),
          ...(await Promise.all([sampler.next(), model.sample(write)])),
        ];
      });
      assert.deepEqual(results, ['UNSUPPORTED', 'UNSUPPORTED', 1, 1]);
    });

    test('embeddings from another origin that redirects and exposes no headers', async (t) => {
      const other = await listen((request, response) => {
        if (request.url !== '/private') response.setHeader('Access-Control-Allow-Origin', '*');
        response.setHeader('Access-Control-Allow-Headers', 'Range');
        if (request.method === 'OPTIONS') return response.end();
        if (request.url === '/model') return response.writeHead(302, { Location: '/store' }).end();
        sendRange(request, response, MODEL);
      });
      t.after(other.close);
      const page = await blankPage(t, ISOLATED);
      const [refusal, ...tables] = await page.evaluate(async (url) => {
        const { loadEmbeddings } = await import('/web/adapters/embeddings.js');
        const load = (source) => loadEmbeddings(source).then(({ data }) => [...data], String);
        const blob = await (
          await fetch(`${url}/store`, { headers: { Range: 'bytes=0-9999' } })
        ).blob();
        const shared = new Uint8Array(new SharedArrayBuffer(blob.size));
        shared.set(new Uint8Array(await blob.arrayBuffer()));
        return Promise.all([`${url}/private`, `${url}/model`, blob, shared].map(load));
      }, other.url);
      assert.match(refusal, /private could not be downloaded .*CORS/);
      assert.deepEqual(tables, Array(3).fill(VALUES));
    });

    /** A server on another origin. */
    async function otherOrigin(t, handler) {
      const { url, close } = await listen((request, response) =>
        handler(request, response.setHeader('Access-Control-Allow-Origin', '*')),
      );
      t.after(close);
      return url;
    }

    const load = (page, url, headers) =>
      page.evaluate(
        async ({ url, headers }) => {
          const { loadEmbeddings } = await import('/web/adapters/embeddings.js');
          return loadEmbeddings(url, { headers }).then(({ data }) => [...data], String);
        },
        { url, headers },
      );

    test('embeddings with Authorization, from a hub that redirects to a store', async (t) => {
      const store = await otherOrigin(t, (request, response) => {
        if (request.method !== 'OPTIONS') return sendRange(request, response, MODEL);
        if (request.url.endsWith('no-preflight')) return response.writeHead(403).end();
        response.setHeader('Access-Control-Allow-Headers', 'Authorization').end();
      });
      const hub = await otherOrigin(t, ({ method, url, headers }, response) => {
        response.setHeader('Access-Control-Allow-Headers', 'Authorization');
        if (method === 'OPTIONS') return response.end();
        const isAllowed = url.startsWith('/public') || headers.authorization === 'Bearer test';
        response.writeHead(isAllowed ? 302 : 401, { Location: store + url }).end();
      });
      const page = await blankPage(t);
      const loadFromHub = (path) => load(page, hub + path, { Authorization: 'Bearer test' });
      assert.deepEqual(await loadFromHub('/gated'), VALUES);
      assert.deepEqual(await loadFromHub('/public/no-preflight'), VALUES);
      // Only Chromium sends the store no preflight.
      const outcome = await loadFromHub('/gated/no-preflight');
      if (name === 'Chromium') assert.deepEqual(outcome, VALUES);
      else assert.match(outcome, /any host that it redirects to, must allow Authorization/);
    });

    test('embeddings from a server that takes ranges of the compressed file', async (t) => {
      const url = await otherOrigin(t, (request, response) =>
        sendRange(request, response.setHeader('Content-Encoding', 'gzip'), gzipSync(MODEL)),
      );
      assert.deepEqual(await load(await blankPage(t), url), VALUES);
    });
  });
}
