// examples/chat, as a user would run it: built by Vite on the packed tarball, with the real model.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'vite';
import { DEFAULT_MODEL, ensureModel } from '../../tools/model/ensure.js';
import { ROOT, launchChromium, serve } from '../support/browser.js';
import { installPacked } from '../support/package.js';

const { folder, write } = installPacked();
cpSync(join(ROOT, 'examples/chat'), folder, { recursive: true });
symlinkSync(join(ROOT, 'node_modules/@huggingface'), join(folder, 'node_modules/@huggingface'));

// The model and the runtime come from this site, in place of the hub and a CDN.
write(
  'worker.js',
  `import { env } from '@huggingface/transformers';
   Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: '/' });
   Object.assign(env, { useBrowserCache: false, useWasmCache: false });
   env.backends.onnx.wasm.wasmPaths = '/runtime/';
   ${readFileSync(join(folder, 'worker.js'), 'utf8')}`,
);
await build({ root: folder, logLevel: 'error' });
const site = await serve(join(folder, 'dist'), {
  mounts: {
    [`/${DEFAULT_MODEL}`]: await ensureModel({ dtypes: ['q8'] }),
    '/runtime': join(ROOT, 'node_modules/onnxruntime-web/dist'),
  },
});
const browser = await launchChromium();
after(() => Promise.all([browser.close(), site.close()]));

test('the chat fills a schema, and its stop button ends a reply', async () => {
  const page = await browser.newPage();
  page.setDefaultTimeout(240_000);
  await page.goto(site.url);
  const reply = page.locator('li.assistant').last();
  const nextStatus = () =>
    page
      .getByRole('status')
      .filter({ hasNotText: /Loading|Writing/ })
      .textContent();
  async function send(message, asJson) {
    await page.getByLabel('Message').fill(message);
    await page.getByRole('checkbox').setChecked(asJson);
    await page.getByRole('button', { name: 'Send' }).click();
  }
  assert.equal(await nextStatus(), 'Ready');

  await send('Write a long story about <b>a lighthouse</b>.', false);
  await reply.filter({ hasText: /\w+ \w+/ }).waitFor();
  await page.getByRole('button', { name: 'Stop' }).click();
  assert.equal(await nextStatus(), 'Stopped');
  assert.equal(await page.locator('li b').count(), 0);

  await send('Maria is 34 years old and lives in Lisbon.', true);
  assert.equal(await nextStatus(), 'Done');
  const card = JSON.parse(await reply.textContent());
  assert.deepEqual(Object.keys(card), ['name', 'age', 'city']);
  assert.ok(Number.isInteger(card.age) && card.age >= 0 && card.age <= 120);
});
