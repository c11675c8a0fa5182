import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { createServer } from 'vite';
import { ROOT, launchChromium } from '../support/browser.js';

const browser = await launchChromium();
after(() => browser.close());

/** What the example shows in the end. `transform` is a Vite plugin's, and may edit its files. */
async function outputOf(t, transform) {
  const server = await createServer({
    root: join(ROOT, 'examples/shared'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
    plugins: [{ name: 'edit', transform }],
  });
  t.after(() => server.close());
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  return page.locator('output', { hasText: /\. $|Error/ }).textContent();
}

test('examples/shared writes a sentence', async (t) => {
  assert.match(await outputOf(t), /^the( [a-z]+)* token \. $/);
});

test('and reports a worker that ends without an error', async (t) => {
  const edit = (code, id) =>
    id.includes('shared/worker.js') ? 'close();' : code.replace(/timeout: [\d_]+/, 'timeout: 100');
  assert.match(await outputOf(t, edit), /did not take its turn/);
});
