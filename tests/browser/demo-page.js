// Builds the demo, serves it under a sub-path, and opens it in a browser.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import AxeBuilder from '@axe-core/playwright';
import { build } from 'vite';
import { ROOT, launchChromium, serve } from '../support/browser.js';

const SUB_PATH = '/some/where';
const HUB = 'https://huggingface.co/';

/** A link's fragment. Values that are not strings are written as JSON. */
export function link(fields) {
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  const entries = Object.entries({ v: 3, ...fields }).map(([key, value]) => [key, text(value)]);
  return `#${new URLSearchParams(entries)}`;
}

/** The text of each cell in the page's table. */
export const tableOf = (page) =>
  page
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

export async function settled(page) {
  await page.locator('main[aria-busy=false]').waitFor();
  await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
}

export const alerts = async (page) => (await page.getByRole('alert').allTextContents()).join('');

export const card = (page, name) => page.getByRole('group', { name, exact: true });

export async function enter(input, text) {
  await input.fill(text);
  await input.press('Enter');
}

export async function copiedLink(page) {
  await press(page, 'Copy link');
  await page.getByText('Copied.').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The address lags a little behind quick changes. */
export async function reload(page) {
  await page.waitForURL(await copiedLink(page));
  await page.reload();
  await settled(page);
}

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

export async function assertAccessible(page, name) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], `${name}: ${found.join('\n')}`);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${name} is ${overflow} pixels too wide`);
}

/**
 * Builds and serves the site for the tests in one file. The result is filled in before they run.
 * @param {Record<string, string>} [mounts] more folders to serve
 */
export function builtSite(mounts = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'logit-sieve-demo-'));
  const outDir = join(folder, 'site');
  const site = {};
  before(async () => {
    await build({ root: join(ROOT, 'web/demo'), logLevel: 'warn', build: { outDir } });
    const served = await serve(join(folder, 'nothing'), {
      mounts: { [SUB_PATH]: outDir, ...mounts },
      headers: { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': '*' },
    });
    Object.assign(site, served, { home: `${served.url}${SUB_PATH}/` });
  });
  after(async () => {
    await site.close?.();
    rmSync(folder, { recursive: true });
  });
  return site;
}

/** The same, with Chromium. */
export function demoSite(mounts = {}) {
  const site = builtSite(mounts);
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser?.close());

  /**
   * Requests for the hub go to `onHub`. An uncaught error, or a request for anything else outside
   * the site, fails the test.
   */
  return async function open(t, hash = link({}), { onHub, url, prepare, ...options } = {}) {
    const home = url ?? site.home;
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    context.setDefaultTimeout(120_000);
    const faults = [];
    const requests = [];
    context.on('request', (request) => requests.push(request.url()));
    await context.route(
      ({ href }) => ![home, `${site.url}/`].some((allowed) => href.startsWith(allowed)),
      (route) => {
        const wanted = route.request().url();
        if (onHub && wanted.startsWith(HUB)) return onHub(route, site.url);
        faults.push(`a request for ${wanted}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.stack));
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await prepare?.(page);
    await page.goto(home + hash);
    await settled(page);
    return { page, requests };
  };
}
