// WebLLM apps in Chromium, bundled against the packed tarball. Only the GPU and the model are stood in for.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import { mlcFloats, mlcModel } from '../embeddings/support.js';
import { Reference } from '../reference/index.js';
import { textOf } from '../support/byte-level.js';
import { ROOT, launchChromium, listen, serve } from '../support/browser.js';
import { installPacked } from '../support/package.js';
import { LENGTH, MESSAGES, expectedTexts } from '../support/webllm-replies.js';
import { MODEL, TOKEN_COUNT, modelAt, rowAt, sourceWithRuntime } from '../support/webllm.js';

const project = installPacked();

const rows = Array.from({ length: 4 }, (_, position) => [...rowAt(position)]);
const FILES = {
  'node_modules/@mlc-ai/web-llm/real.js': sourceWithRuntime(),
  'node_modules/@mlc-ai/web-llm/model.json': JSON.stringify({ ...modelAt(MODEL), rows }),
  'node_modules/@mlc-ai/web-llm/index.js': `
    import { standIn } from ${JSON.stringify(join(ROOT, 'tests/support/webllm-gpu.js'))};
    import model from './model.json';
    import { tvmjs } from './real.js';
    export * from './real.js';
    const rowAt = (position) => Float32Array.from(model.rows[position % model.rows.length]);
    standIn(tvmjs, () => ({ ...model, rowAt }));`,
  'app.js': `
    export * from '@mlc-ai/web-llm';
    export { cachedEmbeddings } from 'logit-sieve/embeddings';
    export { withSampling } from 'logit-sieve/webllm';`,
  'service-worker.js': `
    import { ServiceWorkerMLCEngineHandler } from '@mlc-ai/web-llm';
    import { withSampling } from 'logit-sieve/webllm';
    withSampling(new ServiceWorkerMLCEngineHandler());
    self.addEventListener('activate', (event) => event.waitUntil(clients.claim()));`,
};
const example = (name) => readFileSync(join(ROOT, 'examples/webllm', name), 'utf8');
for (const name of ['main.js', 'worker.js']) FILES[name] = example(name);
FILES['site/index.html'] = example('index.html');
for (const [name, text] of Object.entries(FILES)) project.write(name, text);

buildSync({
  absWorkingDir: project.folder,
  entryPoints: ['app.js', 'service-worker.js', 'main.js', 'worker.js'],
  outdir: 'site',
  bundle: true,
  splitting: true,
  format: 'esm',
  logLevel: 'error',
  external: ['fs', 'path', 'url', 'module', 'perf_hooks', 'ws'],
});

// Playwright's own pages are private ones, which cannot store a service worker as large as WebLLM.
// The browser's ordinary profile is reached through a debugging port.
const spare = await listen(() => {});
await spare.close();
const browser = await launchChromium({
  args: [`--remote-debugging-port=${new URL(spare.url).port}`],
});
const site = await serve(join(project.folder, 'site'));
after(() => browser.close().then(site.close));
const [profile] = (await browser.browserType().connectOverCDP(spare.url)).contexts();

async function open(t, path) {
  const page = await profile.newPage();
  t.after(() => page.close());
  await page.goto(site.url + path);
  return page;
}

/** Two streams at once from the page's `engine`, each as its text and its log-probabilities' tokens. */
const chat = (page) =>
  page.evaluate(
    (request) =>
      Promise.all(
        [1, 2n ** 63n].map(async (seed) => {
          const reply = { text: '', tokens: '' };
          const stream = await globalThis.engine.chat.completions.create({ ...request, seed });
          for await (const {
            choices: [{ delta, logprobs }],
          } of stream) {
            reply.text += delta.content ?? '';
            reply.tokens += logprobs?.content[0].token ?? '';
          }
          return reply;
        }),
      ),
    {
      messages: MESSAGES,
      max_tokens: LENGTH,
      stream: true,
      logprobs: true,
      temperature: 1.5,
      min_p: 0.1,
    },
  );

/** The request's keys, between the model's defaults. */
const chain = [
  { type: 'penalties', repeat: 1.1 },
  { type: 'temperature', value: 1.5 },
  { type: 'minP', p: 0.1 },
  { type: 'topP', p: 0.8 },
];
const EXPECTED = [1, 2n ** 63n]
  .flatMap((seed) => expectedTexts({ chain, seed }))
  .map((text) => ({ text, tokens: text }));

test('on the main thread', async (t) => {
  const page = await open(t, '/blank.html');
  await page.evaluate(async (model) => {
    const { CreateMLCEngine, withSampling } = await import('/app.js');
    globalThis.engine = withSampling(await CreateMLCEngine(model));
  }, MODEL);
  assert.deepEqual(await chat(page), EXPECTED);
});

test("Top-W gets its table from WebLLM's cache", async (t) => {
  const dim = 4;
  const data = Float32Array.from({ length: TOKEN_COUNT * dim }, (_, i) =>
    Math.round(99 * Math.sin(i * i)),
  );
  const files = mlcModel({ 'model.embed_tokens.weight': mlcFloats([TOKEN_COUNT, dim], data) });
  for (const [name, bytes] of Object.entries(files)) project.write(`site/${MODEL}/${name}`, bytes);
  const stage = { type: 'topWExact', lambda: 1, beta: 0.5, geometry: 3, pool: 6 };
  const kept = (geometry) => {
    const reference = new Reference({ chain: [{ ...stage, geometry }], embeddings: { dim, data } });
    return Array.from(reference.filter(rowAt(0)).ids, (id) => textOf([id]));
  };
  assert.notDeepEqual(kept(stage.geometry), kept(0));

  const page = await open(t, '/blank.html');
  const { choices } = await page.evaluate(
    async ({ model, names, chain }) => {
      const { CreateMLCEngine, cachedEmbeddings, withSampling } = await import('/app.js');
      await (await caches.open('webllm/model')).addAll(names.map((name) => `/${model}/${name}`));
      const engine = withSampling(await CreateMLCEngine(model), async (id) => ({
        chain,
        embeddings: await cachedEmbeddings(id),
      }));
      return engine.completions.create({
        prompt: 'a',
        max_tokens: 1,
        logprobs: true,
        top_logprobs: 9,
        logprobs_of: 'chain',
      });
    },
    { model: MODEL, names: Object.keys(files), chain: [stage] },
  );
  assert.deepEqual(
    choices[0].logprobs.content[0].top_logprobs.map(({ token }) => token),
    kept(stage.geometry),
  );
});

test('in a service worker, which the browser stops between requests', async (t) => {
  const page = await open(t, '/blank.html');
  await page.evaluate(async (model) => {
    const { CreateServiceWorkerMLCEngine, withSampling } = await import('/app.js');
    await new Promise((resolve, reject) => {
      navigator.serviceWorker.oncontrollerchange = resolve;
      navigator.serviceWorker.register('/service-worker.js', { type: 'module' }).catch(reject);
    });
    globalThis.engine = withSampling(await CreateServiceWorkerMLCEngine(model));
  }, MODEL);
  assert.deepEqual(await chat(page), EXPECTED);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send('ServiceWorker.enable');
  await devtools.send('ServiceWorker.stopAllWorkers');
  await assert.rejects(
    page.evaluate(() => globalThis.engine.getMessage()),
    /ModelNotLoadedError/,
  );
  // WebLLM loads the model again for each request that finds none, so the first goes alone.
  await page.evaluate(() => globalThis.engine.completions.create({ prompt: 'a', max_tokens: 1 }));
  assert.deepEqual(await chat(page), EXPECTED);
});

test('examples/webllm streams a reply from its worker', async (t) => {
  const page = await open(t, '/');
  await page.getByRole('button').click();
  await page.locator('button:enabled').waitFor();
  const text = await page.locator('output').textContent();
  assert.doesNotMatch(text, /Error|Finish loading/);
  assert.ok(text.length >= 128, text);
});
