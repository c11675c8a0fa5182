// A smoke test of the built site in the other engines. WebKit's driver has only `goto` and
// `evaluate`, so the visit is made from inside the page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEW_NAMES } from '../../web/demo/state/state.js';
import { launchFirefox, launchWebKit } from '../support/browser.js';
import { HUB_FILES, standInModel } from './demo-model.js';
import { builtSite, link } from './demo-page.js';

const site = builtSite({ '/stand-in': (await standInModel()).folder });

/** Runs in the page. With `hub`, it also writes a reply, from files that are redirected there. */
async function visit(hub) {
  const faults = [];
  addEventListener('error', ({ message }) => faults.push(message));
  addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map(({ textContent }) => textContent);
  async function until(isReady) {
    while (!isReady()) {
      if (texts('[role=alert]').join('')) throw new Error(texts('[role=alert]').join(''));
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
  const isSettled = () => all('main').length > 0 && all('[aria-busy=true]').length === 0;
  const press = (name) =>
    all('main button')
      .find((x) => x.textContent === name)
      .click();
  await until(isSettled);

  if (hub) {
    const script = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
    const redirect = script(`const real = fetch;
      self.fetch = (url, init) => real(String(url).replace('${hub.from}', '${hub.to}'), init);`);
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(script(`import '${redirect}'; import '${url}';`), options);
      }
    };
    press('Generate');
    await until(() => texts('#writing')[0] === 'Done.');
  }
  const reply = texts('.reply').join('');
  all('.reply [role=button]')[1].click();
  await until(() => all('tbody tr').length > 0);
  const [candidate] = texts('tbody th');

  const titles = new Set();
  let captions;
  for (const tab of hub ? all('nav button') : []) {
    tab.click();
    await until(isSettled);
    titles.add(texts('h2')[0]);
    if (tab.textContent === 'Cutoffs') captions = texts('.band-label');
    if (document.documentElement.scrollWidth > innerWidth)
      faults.push(`${tab.textContent} is too wide`);
  }
  all('nav button')
    .find(({ textContent }) => textContent === 'Generate')
    .click();
  return { reply, candidate, views: titles.size, captions, faults, hash: location.hash };
}

for (const [name, launch] of Object.entries({ Firefox: launchFirefox, WebKit: launchWebKit })) {
  test(
    `in ${name}, every view opens, and a reply is written and survives a reload`,
    { timeout: 600_000 },
    async (t) => {
      const browser = await launch();
      t.after(() => browser.close());
      const page = await browser.newPage();
      const chain = [
        { type: 'banPhrases', phrases: ['cat sat'] },
        { type: 'topK', k: 1 },
      ];
      const methods = [{ type: 'topK', k: 2 }];
      await page.goto(site.home + link({ view: 'generate', chain, methods, maxTokens: 4 }));
      const { hash, ...first } = await page.evaluate(visit, {
        from: HUB_FILES,
        to: `${site.url}/stand-in`,
      });
      assert.deepEqual(first, {
        reply: ' The cat sat dog sat.',
        candidate: '␣cat',
        views: VIEW_NAMES.length,
        captions: ['top-k keeps 2, to ␣far'],
        faults: [],
      });

      await page.goto(`${site.url}/blank.html`);
      await page.goto(site.home + hash);
      const { reply, candidate } = await page.evaluate(visit, null);
      assert.deepEqual([reply, candidate], [first.reply, first.candidate]);
    },
  );
}
