// The packed tarball, under each tool's default settings.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { ENGINES, ROOT, serve } from '../support/browser.js';
import { installPacked } from '../support/package.js';
import { TABLE, safetensors } from '../support/safetensors.js';

const USED = {
  token: 1,
  nucleus: [0, 0.2689, 0.7311],
  forced: 2,
  wrapper: 'function',
  table: [1, 2, 3, 4],
  cached: [5, 6],
  bytes: [0xc3, 0xa9],
  allowed: [0b100],
  shared: 'UNSUPPORTED',
};
const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const { folder, write } = installPacked();
const APP = join(ROOT, 'tests/browser/app');
cpSync(APP, folder, { recursive: true });
const at = (path) => join(folder, path);
const table = safetensors({
  [TABLE]: { dtype: 'F32', shape: [2, 2], data: Float32Array.from(USED.table) },
});
write('public/table.safetensors', table);

/** Adds the page and the table to a folder of scripts. */
function finish(output) {
  cpSync(at('index.html'), at(`${output}/index.html`));
  cpSync(at('public'), at(output), { recursive: true });
}

const BUILDS = {
  vite: () => vite.build({ root: folder, logLevel: 'error', build: { outDir: 'vite' } }),

  async webpack() {
    const output = { path: at('webpack') };
    // This app takes every entry at once. tests/project/sizes.test.js holds the size of each.
    const performance = { maxAssetSize: 320_000, maxEntrypointSize: 320_000 };
    const config = { mode: 'production', context: folder, entry: './main.js', output, performance };
    const stats = await promisify(webpack)(config);
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    finish('webpack');
  },

  async esbuild() {
    const entryPoints = [at('main.js'), at('worker.js')];
    const options = { bundle: true, minify: true, outdir: at('esbuild') };
    const results = [
      await esbuild.build({ ...options, entryPoints, format: 'esm' }),
      await esbuild.build({ ...options, entryPoints: { classic: at('worker.js') } }),
    ];
    assert.deepEqual(
      results.flatMap(({ warnings }) => warnings),
      [],
    );
    finish('esbuild');
  },

  // Import maps do not reach workers, so with no bundler the files are named by path.
  bare() {
    cpSync(APP, at('bare'), { recursive: true });
    cpSync(at('node_modules/logit-sieve'), at('bare/logit-sieve'), { recursive: true });
    const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const source = readFileSync(at('use.js'), 'utf8').replace(
      /'logit-sieve(.*)'/g,
      (_, entry) => `'./logit-sieve/${exports[`.${entry}`].default}'`,
    );
    write('bare/use.js', source);
    finish('bare');
  },
};

for (const [name, build] of Object.entries(BUILDS))
  test(`${name} builds`, async () => void (await build()));

for (const [name, launch] of Object.entries(ENGINES)) {
  describe(name, { timeout: 600_000 }, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser?.close());

    async function visit(t, url) {
      const page = await browser.newPage();
      t.after(() => page.close());
      await page.goto(url);
      return { page, results: await page.evaluate(() => globalThis.results) };
    }

    async function visitBuild(t, output, policy) {
      const site = await serve(at(output), { headers: { 'Content-Security-Policy': policy } });
      t.after(site.close);
      return visit(t, site.url);
    }

    for (const output of Object.keys(BUILDS)) {
      test(`${output}, in a page and a worker, under a strict CSP`, async (t) => {
        const { results } = await visitBuild(t, output, STRICT);
        assert.deepEqual(results, { page: USED, worker: USED, violations: [] });
      });
    }

    test("Vite's dev server, in a page and a worker", async (t) => {
      const options = { host: '127.0.0.1', port: 0 };
      const server = await vite.createServer({ root: folder, logLevel: 'error', server: options });
      t.after(() => server.close());
      const { results } = await visit(t, (await server.listen()).resolvedUrls.local[0]);
      assert.deepEqual(results, { page: USED, worker: USED, violations: [] });
    });

    for (const [output, script, type] of [
      ['esbuild', 'classic.js', 'classic'],
      ['bare', 'worker.js', 'module'],
    ]) {
      test(`a ${type} service worker, under a strict CSP`, async (t) => {
        const { page } = await visitBuild(t, output, STRICT);
        const ask = (args) => globalThis.askServiceWorker(...args);
        assert.deepEqual(await page.evaluate(ask, [script, type]), USED);
      });
    }

    test("a CSP without 'wasm-unsafe-eval' gets an error that names it", async (t) => {
      const { results } = await visitBuild(t, 'bare', "default-src 'self'");
      for (const { code, message } of [results.page, results.worker]) {
        assert.equal(code, 'UNSUPPORTED');
        assert.match(message, /needs .*'wasm-unsafe-eval'/);
      }
    });

    test('shared memory without isolation gets an error that names the headers', async (t) => {
      const { page } = await visitBuild(t, 'bare', STRICT);
      const error = await page.evaluate(async () => {
        const { createSharedSampler } = await import('/logit-sieve/web/shared/index.js');
        return createSharedSampler({ vocabSize: 2 }).catch((e) => `${e.code}: ${e.message}`);
      });
      assert.match(
        error,
        /^UNSUPPORTED: .*Opener-Policy: same-origin.*Embedder-Policy: require-corp/,
      );
    });

    test('an import map, and the module option', async (t) => {
      const imports = { 'logit-sieve': '/node_modules/logit-sieve/web/index.js' };
      write(
        'mapped.html',
        `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
        <script type="module">
          import { createSampler } from 'logit-sieve';
          const wasm = fetch('/node_modules/logit-sieve/web/generated/sieve.wasm');
          globalThis.results = WebAssembly.compileStreaming(wasm)
            .then((module) => createSampler({ module, chain: [{ type: 'topK', k: 1 }] }))
            .then((sampler) => sampler.sample([0, 1, 5]));
        </script>`,
      );
      const site = await serve(folder);
      t.after(site.close);
      assert.equal((await visit(t, `${site.url}/mapped.html`)).results, 2);
    });
  });
}
