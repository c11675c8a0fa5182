// The packed loop on the real model, in Chromium on wasm.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ensureModel } from '../../tools/model/ensure.js';
import { ROOT, launchChromium, serve } from '../support/browser.js';
import { installPacked } from '../support/package.js';

const COPY = [{ role: 'user', content: 'Repeat this: The ferry leaves the harbour at seven.' }];

const VERSIONS = {
  4: ['@huggingface/transformers/dist/transformers.min.js', 'onnxruntime-web/dist/'],
  3: ['transformers-v3/dist/transformers.min.js', 'transformers-v3/dist/'],
};

const site = await serve(ROOT, {
  mounts: {
    '/model': await ensureModel({ dtypes: ['q8'] }),
    '/packed': join(installPacked().folder, 'node_modules/logit-sieve/web'),
  },
});
after(() => site.close());

async function inPage({ bundle, wasm, prompt }) {
  const { env, pipeline } = await import(`/node_modules/${bundle}`);
  const { createSampler } = await import('/packed/index.js');
  const { createVocabulary } = await import('/packed/text/index.js');
  const { generate, transformersModel } = await import('/packed/generate/index.js');
  Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: '/' });
  Object.assign(env, { useBrowserCache: false, useWasmCache: false });
  env.backends.onnx.wasm.wasmPaths = `/node_modules/${wasm}`;
  const generator = await pipeline('text-generation', 'model', { dtype: 'q8', device: 'wasm' });
  const model = transformersModel(generator);
  const vocabulary = createVocabulary(generator.tokenizer);
  const sampler = await createSampler({ vocabulary, chain: [{ type: 'temperature', value: 0 }] });

  async function run(options) {
    const all = { sampler, prompt, maxTokens: 12, ...options };
    const pieces = await Array.fromAsync(generate(model, all));
    return { ...pieces.at(-1), text: pieces.map(({ text }) => text).join('') };
  }
  const [{ generated_text }] = await generator(prompt, { max_new_tokens: 12 });
  // How much the loop guesses depends on its timings.
  performance.now = () => 0;
  const looked = await run();
  const wrong = await run({ speculate: () => [500, 500], maxTokens: 5 });
  delete performance.now;
  const aborted = await run({ speculate: false, signal: AbortSignal.timeout(1) });
  return { stock: generated_text.at(-1).content, looked, wrong, aborted };
}

for (const [version, [bundle, wasm]] of Object.entries(VERSIONS)) {
  test(`on Transformers.js ${version}, the loop gives the stock reply in fewer passes`, async (t) => {
    const browser = await launchChromium();
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${site.url}/blank.html`);
    const job = { bundle, wasm, prompt: COPY };
    const { stock, looked, wrong, aborted } = await page.evaluate(inPage, job);
    assert.equal(looked.text, stock);
    assert.ok(looked.stats.kept > 2, JSON.stringify(looked));
    assert.ok(wrong.text && stock.startsWith(wrong.text), wrong.text);
    assert.ok(wrong.stats.guessed > 0 && wrong.stats.reused > 0, JSON.stringify(wrong));
    assert.equal(aborted.finish, 'abort');
  });
}
