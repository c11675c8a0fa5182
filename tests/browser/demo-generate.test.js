// Live generation. The hub's addresses are answered from a folder: a stand-in's, or the real model's.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import Ajv from 'ajv';
import { createSampler } from 'logit-sieve';
import { createServer } from 'vite';
import { SNIPPETS } from '../../web/demo/data/snippets.js';
import { ensureModel } from '../../tools/model/ensure.js';
import { ROOT } from '../support/browser.js';
import { HUB_FILES, TEXTS, rowAfter, standInModel } from './demo-model.js';
import {
  alerts,
  assertAccessible,
  copiedLink,
  demoSite,
  enter,
  link,
  press,
  reload,
  settled,
  tableOf,
} from './demo-page.js';

const { models, folder, realFolder } = await standInModel();
const open = demoSite({ '/real': realFolder, '/stand-in': folder });
const CORS = { 'access-control-allow-origin': '*' };

const from =
  (mount, graph = 'model_quantized') =>
  (route, siteUrl) => {
    const location = route
      .request()
      .url()
      .replace(HUB_FILES, siteUrl + mount)
      .replace('model_quantized', graph);
    return route.fulfill({ status: 302, headers: { location, ...CORS } });
  };
const standIn = from('/stand-in');
const openGenerate = (t, fields, options) =>
  open(t, link({ view: 'generate', maxTokens: 8, ...fields }), { onHub: standIn, ...options });

const start = (page) => press(page.locator('main'), 'Generate');
const tokensOf = (page) => page.locator('.reply [role=button]');
const textOf = async (page) => (await tokensOf(page).allTextContents()).join('');

async function ended(page, status = 'Done.') {
  const outcome = page.locator('#writing', { hasText: status });
  await outcome.or(page.locator('main [role=alert]:not(:empty)')).waitFor();
  assert.equal(await alerts(page), '');
}

async function run(page, name) {
  await press(page.locator('main'), name);
  await ended(page);
}

async function inspect(page, index) {
  await tokensOf(page).nth(index).click();
  await page.getByRole('heading', { name: `Step ${index + 1}:` }).waitFor();
  return tableOf(page);
}

/** What one plain loop, never interrupted, draws from the stand-in. */
function plainLoop(sampler, length, picks = {}) {
  const ids = [];
  while (ids.length < length) {
    const row = rowAfter(ids.at(-1) ?? 0);
    const picked = TEXTS.indexOf(picks[ids.length]);
    if (picked < 0) ids.push(sampler.sample(row));
    else {
      sampler.filter(row);
      sampler.commit(picked);
      ids.push(picked);
    }
  }
  return ids.map((id) => TEXTS[id]).join('');
}

const offline = `import { env } from '@huggingface/transformers';
  env.allowRemoteModels = false;
  env.localModelPath = ${JSON.stringify(models)};\n`;
const output = (program) =>
  execFileSync(process.execPath, ['--input-type=module'], {
    input: offline + program,
    cwd: ROOT,
    encoding: 'utf8',
  });

/** What the program for the open view prints. */
async function takeAway(page) {
  await press(page, 'Take it away');
  return output(await page.locator('.program').textContent());
}

test('replies form a tree that lasts', async (t) => {
  // With a coin and a stage that learns, only the saved state can continue a reply exactly.
  const chain = [
    { type: 'topK', k: 3 },
    { type: 'xtc', probability: 0.5 },
    { type: 'mirostat', tau: 1, eta: 0.5 },
  ];
  const expected = async (...rest) => plainLoop(await createSampler({ chain, seed: 4 }), ...rest);
  const { page } = await openGenerate(t, { chain, seed: 4 });
  const tree = page.getByRole('region', { name: 'Your replies' });
  await run(page, 'Generate');
  assert.equal(await textOf(page), await expected(8));

  await t.test(
    'a changed chain or prompt is pointed out, and does not reach the reply',
    async () => {
      await page.getByLabel('Prompt').fill('Something else');
      await press(page, 'Remove top-k');
      assert.match(await page.locator('.stale').textContent(), /another prompt and chain/);
      assert.deepEqual((await inspect(page, 1))[3].slice(2), ['10.0%', 'cut by stage 1, top-k']);
      await assertAccessible(page, 'a reply');
      await reload(page);
      await run(page, 'Continue');
      assert.equal(await textOf(page), await expected(16));
    },
  );

  const [original, branched] = [await expected(16), await expected(10, { 1: ' hen' })];
  await t.test('picking the drawn token changes nothing, and another makes a branch', async () => {
    const [drawn] = (await inspect(page, 1)).find(([name]) => name.endsWith(' drawn'));
    const pickDrawn = () => press(page, `Continue with ${drawn.replace(' drawn', '')}`);
    await pickDrawn();
    assert.equal(await textOf(page), original);
    await run(page, 'Continue with ␣hen');
    assert.equal(await textOf(page), branched);
    await inspect(page, 1);
    await pickDrawn();
    assert.equal(await textOf(page), original);
    await tree.getByRole('button', { name: 'From step 2' }).click();
    assert.equal(await textOf(page), branched);
  });

  await t.test('each step’s cutoffs keep their place in the history', async () => {
    for (const index of [1, 2]) {
      await inspect(page, index);
      await press(page, 'See this step’s cutoffs');
      await press(page.locator('nav'), 'Generate');
    }
    await reload(page);
    for (const [steps, text, first] of [
      [1, ' The hen?', '␣sat'],
      [2, ' The?', '␣cat'],
    ]) {
      for (let i = 0; i < steps; i++) await page.goBack();
      await settled(page);
      assert.equal(await page.locator('.context p').textContent(), text);
      assert.equal(await page.locator('.token-label').first().textContent(), first);
    }
    await page.goBack();
  });

  await t.test('its link has another browser write it again, with the pick', async (t) => {
    const { hash } = new URL(await copiedLink(page));
    const other = (await open(t, hash, { onHub: standIn })).page;
    assert.match(
      await other.locator('.origin').textContent(),
      /Not written in this browser.*1 pick/,
    );
    await run(other, 'Write it here');
    assert.equal(await textOf(other), branched);
  });

  await t.test('a tree is deleted only on request, and for good', async () => {
    page.once('dialog', (dialog) => dialog.accept());
    await tree.getByRole('button', { name: 'Delete' }).click();
    await reload(page);
    assert.ok(await tree.isHidden());
  });
});

test('one loaded model serves a ban, guesses, tries, Top-W and Stop', async (t) => {
  const { page } = await openGenerate(t, {});
  async function generate(fields) {
    await page.goto(page.url().split('#')[0] + link({ view: 'generate', ...fields }));
    await run(page, 'Generate');
  }
  const greedy = { type: 'topK', k: 1 };

  await t.test('a banned phrase is struck out, and the reply goes another way', async () => {
    await generate({ chain: [{ type: 'banPhrases', phrases: ['cat sat'] }, greedy], maxTokens: 4 });
    assert.equal(await textOf(page), ' The dog sat.');
    assert.deepEqual(await page.locator('.reply del').allTextContents(), [' cat sat']);
    assert.equal((await inspect(page, 1))[0][3], 'began a banned phrase');
  });

  await t.test('guessed tokens are marked, and each saves a pass', async () => {
    await generate({ chain: [greedy], maxTokens: 40 });
    assert.equal(await textOf(page), ' The cat sat.'.repeat(10));
    // A guess saves the next token's pass, so the last token's saves none.
    const guessed = await page.locator('.reply .guessed:not(:last-child)').count();
    assert.ok(guessed > 0);
    assert.match(
      await page.locator('.tally').textContent(),
      RegExp(`^40 tokens in ${40 - guessed} passes`),
    );
  });

  await t.test(
    'distinct tries stand beside independent ones, and the check marks them',
    async () => {
      // " The" and one of four animals are all the replies that there are.
      await generate({
        task: 'tries',
        tries: 6,
        chain: [{ type: 'minP', p: 0.01 }],
        seed: 2,
        maxTokens: 2,
        check: 'HEN',
      });
      const texts = async (name, kind = 'li') =>
        new Set(
          await page
            .getByRole('region', { name, exact: true })
            .locator(`${kind} span`)
            .allTextContents(),
        );
      assert.deepEqual(
        await texts('Distinct'),
        new Set(['cat', 'dog', 'fox', 'hen'].map((x) => ` The ${x}…`)),
      );
      assert.deepEqual(await texts('Distinct', '.right'), new Set([' The hen…']));
      const sampler = await createSampler({ chain: [{ type: 'minP', p: 0.01 }], seed: 2 });
      const samplers = [sampler, ...Array.from({ length: 5 }, () => sampler.fork())];
      const independent = samplers.map((one) => `${plainLoop(one, 2)}…`);
      assert.deepEqual(await texts('Independent'), new Set(independent));
      await assertAccessible(page, 'tries');
      assert.equal(await takeAway(page), 'true  The hen\n');
    },
  );

  await t.test('Top-W gets the model’s embeddings', async () => {
    await generate({ chain: [{ type: 'topWExact', geometry: 6 }], maxTokens: 2 });
    const [, , , chance] = (await inspect(page, 1)).find(([name]) => name.endsWith(' drawn'));
    assert.match(chance, /%$/);
  });

  await t.test('Stop answers in the same task, and destroys nothing', async () => {
    const before = await textOf(page);
    await enter(page.getByLabel('Seed', { exact: true }), '9');
    const status = await page.evaluate(() => {
      const buttons = [...document.querySelectorAll('main button')];
      for (const name of ['Generate', 'Stop']) buttons.find((x) => x.textContent === name).click();
      return document.querySelector('#writing').textContent;
    });
    assert.equal(status, 'Stopped.');
    await page.goBack();
    assert.equal(await textOf(page), before);
    await run(page, 'Continue');
    assert.equal(await tokensOf(page).count(), 4);
  });

  await t.test('a reply that is stopped midway goes on as if it had not been', async () => {
    await page.goto(
      page.url().split('#')[0] + link({ view: 'generate', chain: [], maxTokens: 30 }),
    );
    await page.locator('.reply').evaluate((reply) => {
      const stop = [...document.querySelectorAll('button')].find((x) => x.textContent === 'Stop');
      new MutationObserver(() => reply.children.length === 3 && stop.click()).observe(reply, {
        childList: true,
      });
    });
    await start(page);
    await ended(page, 'Stopped.');
    assert.equal(await tokensOf(page).count(), 3);
    await run(page, 'Continue');
    assert.equal(await textOf(page), plainLoop(await createSampler({ seed: 1 }), 33));
  });
});

const BAN = [
  { type: 'banPhrases', phrases: ['cat sat'] },
  { type: 'topK', k: 1 },
];

test('a reply is the same however it was continued, and no tab or link shortens it', async (t) => {
  const { page } = await openGenerate(t, { chain: BAN, maxTokens: 2 });
  const tab = await page.context().newPage();
  // This tab hears nothing from the other, as one that the browser has frozen.
  await tab.addInitScript(
    () =>
      (window.BroadcastChannel = class {
        postMessage() {}
      }),
  );
  await tab.goto(page.url());
  await run(page, 'Generate');
  await run(page, 'Continue');
  await reload(page);
  await run(page, 'Continue');
  const whole = ' The dog sat. The dog';
  assert.equal(await textOf(page), whole);

  await run(tab, 'Generate');
  await reload(page);
  assert.equal(await textOf(page), whole);

  const other = (await open(t, new URL(await copiedLink(page)).hash, { onHub: standIn })).page;
  await run(other, 'Write it here');
  assert.equal(await textOf(other), whole);
  assert.equal(await takeAway(other), `${whole}\n`);
});

test('database 1 and the links of format 2 open whole, and their replies go on', async (t) => {
  const fixture = (name) => readFileSync(new URL(`../demo/${name}`, import.meta.url));
  const [own, reply, pick, banned, tries] = JSON.parse(fixture('links-2.json'));
  const { page } = await openGenerate(t, {});
  const visit = (hash) => page.goto(page.url().split('#')[0] + hash);
  await page.evaluate(
    async (text) => {
      const revive = (_, x) => (x?.typed ? window[x.typed].from(x.values) : x);
      const done = (request, event) => new Promise((resolve) => (request[event] = resolve));
      const { target } = await done(indexedDB.open('logit-sieve-demo-1'), 'onsuccess');
      const store = target.result.transaction('values', 'readwrite').objectStore('values');
      for (const [key, value] of JSON.parse(text, revive)) store.put(value, key);
      await done(store.transaction, 'oncomplete');
    },
    gunzipSync(fixture('database-1.json.gz')).toString(),
  );
  await page.reload();
  await visit(own.hash);
  await settled(page);
  assert.deepEqual(await page.locator('.token-label').allTextContents(), ['␣cat', '␣dog']);
  await visit(tries.hash);
  assert.deepEqual(
    (await page.locator('.texts li').allTextContents()).sort(),
    tries.texts.toSorted(),
  );

  const chain = JSON.parse(new URLSearchParams(reply.hash).get('chain'));
  for (const [{ hash, text }, longer] of [
    [reply, plainLoop(await createSampler({ chain, seed: 4 }), 8)],
    [pick, plainLoop(await createSampler({ chain, seed: 4 }), 10, { 1: ' hen' })],
    [banned, ' The cat ran. The dog'],
  ]) {
    await visit(hash);
    assert.equal(await textOf(page), text);
    assert.ok((await inspect(page, 1)).length >= 10);
    await run(page, 'Continue');
    assert.equal(await textOf(page), longer);
  }
  await press(page, 'Copy link');
  await page.getByText('the link gives other text').waitFor();
});

test('a typed schema is filled in, or refused before any download, and can be taken away', async (t) => {
  const { page, requests } = await open(t, link({ view: 'structure' }), { onHub: standIn });
  const runText = (name) =>
    page.getByRole('region', { name, exact: true }).locator('.reply').textContent();
  for (const example of ['A review', 'A list', 'A person']) {
    await press(page, example);
    const isValid = new Ajv().compile(
      JSON.parse(await page.getByLabel('JSON Schema').inputValue()),
    );
    const [held, short] = [await runText('With the schema'), await runText('With a short limit')];
    assert.ok(
      isValid(JSON.parse(held)) && isValid(JSON.parse(short)) && short.length < held.length,
      example,
    );
  }
  await page.getByLabel('JSON Schema').fill('{"type": ');
  assert.match(await alerts(page), /not JSON yet/);
  await page.getByLabel('JSON Schema').fill('{"$ref": "#/nowhere"}');
  await press(page, 'Fill it in');
  await page.getByText(/cannot be filled in.*nowhere/).waitFor();
  assert.deepEqual(
    requests.filter((url) => /worker|huggingface/.test(url)),
    [],
  );

  await page.getByLabel('JSON Schema').fill('{"enum": ["A: The fox ran", "A: The hen ran"]}');
  await run(page, 'Fill it in');
  await reload(page);
  assert.equal(await runText('With the schema'), '"A: The fox ran"');
  assert.match(await runText('With no schema'), /^ The cat sat\. The cat/);
  const held = page.getByRole('region', { name: 'With the schema', exact: true });
  assert.match((await held.locator('.forced').allTextContents()).join(''), /^"A: The ran"$/);
  await held.getByRole('button', { name: '␣fox' }).click();
  assert.deepEqual((await tableOf(page)).slice(0, 4), [
    ['␣cat', '40.0%', 'ruled\u00a0out'],
    ['␣dog', '30.0%', 'ruled\u00a0out'],
    ['␣fox', '20.0%', 'taken'],
    ['␣hen', '10.0%', 'allowed'],
  ]);
  await assertAccessible(page, 'a schema');
  assert.equal(await takeAway(page), '"A: The fox ran"\n');
  await page.getByLabel('Our loop').check();
  assert.equal(await takeAway(page), 'A: The fox ran\n');
});

test('on a graph that quantises its activations, a link gives the reply that was continued', async (t) => {
  await ensureModel({ dtypes: ['int8'] });
  const onHub = (route, url) => from('/real', 'model_int8')(route, url);
  const fields = { prompt: 'Hi', chain: [{ type: 'temperature', value: 1.5 }], maxTokens: 4 };
  const { page } = await openGenerate(t, fields, { onHub });
  page.setDefaultTimeout(900_000);
  await run(page, 'Next seed');
  await run(page, 'Next seed');
  await run(page, 'Continue');
  const other = (await open(t, new URL(await copiedLink(page)).hash, { onHub })).page;
  other.setDefaultTimeout(900_000);
  await run(other, 'Write it here');
  assert.equal(await textOf(other), await textOf(page));
  assert.match(
    await page.locator('.tally').textContent(),
    /8 tokens in 8 passes.*Nothing was guessed/,
  );
  assert.deepEqual(await inspect(other, 7), await inspect(page, 7));
});

test('each way that a download fails is named, and none outlasts its cause', async (t) => {
  let [file, fault] = [];
  const onHub = (route, url) =>
    (route.request().url().endsWith(file) ? fault : standIn)(route, url);
  const prepare = (page) => page.clock.install();
  const { page, requests } = await openGenerate(
    t,
    { chain: [{ type: 'topK', k: 1 }], maxTokens: 2 },
    { onHub, prepare },
  );
  const answer = (response) => (route) => route.fulfill({ headers: CORS, ...response });
  const portal = '<!doctype html>Sign in';

  for (const [name, how, message] of [
    ['tokenizer_config.json', answer({ status: 404 }), /tokenizer_config\.json.*HTTP 404/],
    [
      'tokenizer.json',
      answer({ contentType: 'text/plain', body: portal }),
      /tokenizer\.json.*a web page/,
    ],
    ['.onnx', (route) => route.abort(), /\.onnx.*the connection failed/],
    ['.onnx', answer({ body: 'damaged' }), /could not be started.*afresh/],
  ]) {
    [file, fault] = [name, how];
    await start(page);
    await page.locator('main [role=alert]:not(:empty)').waitFor();
    assert.match(await alerts(page), message);
  }

  const stalled = new Promise((resolve) => (fault = resolve));
  await start(page);
  await stalled;
  await page.getByText('Downloading model_quantized.onnx').waitFor();
  const workers = () => requests.filter((url) => url.includes('/worker-')).length;
  const started = workers();
  await press(page, 'Next seed');
  await page.clock.fastForward(21_000);
  await page.getByText('The download has stalled').waitFor();
  assert.equal(workers(), started, 'a second request started the download again');
  await press(page, 'Stop');
  await ended(page, 'Stopped.');

  // As version 0.1.0 could leave the cache.
  await page.evaluate(
    async ([url, body]) => {
      const response = new Response(body, { headers: { 'content-type': 'text/html' } });
      await (await caches.open('transformers-cache')).put(url, response);
    },
    [`${HUB_FILES}/config.json`, portal],
  );
  file = 'nothing';
  await run(page, 'Generate');
  assert.equal(await textOf(page), ' The cat');
});

test('the showcases open with no download, and the real model writes what was recorded', async (t) => {
  const { page, requests } = await open(t, '', { onHub: from('/real') });
  await page.getByRole('button', { name: 'Edit in fewer passes' }).click();
  assert.ok((await page.locator('.reply .guessed').count()) > (await tokensOf(page).count()) / 2);
  await press(page, 'Never try the same twice');
  assert.deepEqual(await page.locator('.texts .right').allTextContents(), [
    'The capital of Switzerland is Bern.',
  ]);
  await press(page, 'Ban a phrase');
  assert.match(await page.locator('.origin').textContent(), /^Recorded/);
  const recorded = await page.locator('.reply').textContent();
  assert.deepEqual(
    requests.filter((url) => /worker|huggingface/.test(url)),
    [],
  );

  page.setDefaultTimeout(900_000);
  await enter(page.getByLabel('Tokens, exactly'), '6');
  await run(page, 'Write it here');
  assert.doesNotMatch(await page.locator('.origin').textContent(), /^Recorded/);
  assert.equal(await tokensOf(page).count(), 6);
  assert.ok((await page.locator('.reply del').count()) > 0);
  const written = await page.locator('.reply').textContent();
  assert.equal(written, recorded.slice(0, written.length));
});

test("`npm start`'s server runs the page and the model", async (t) => {
  const server = await createServer({
    root: join(ROOT, 'web/demo'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  t.after(() => server.close());
  const [url] = (await server.listen()).resolvedUrls.local;
  const { page } = await openGenerate(
    t,
    { chain: [{ type: 'topK', k: 1 }], maxTokens: 2 },
    { url },
  );
  await run(page, 'Generate');
  assert.equal(await textOf(page), ' The cat');
});

test('the programs for Transformers.js run, and their chain decides', () => {
  const chain = [
    { type: 'banPhrases', phrases: ['cat sat'] },
    { type: 'topK', k: 1 },
  ];
  // A mask can only refuse the phrase's last token; the loop goes back to its first.
  for (const [runtime, text] of [
    ['transformers', 'The cat ran'],
    ['generate', 'The dog sat'],
  ]) {
    const program = SNIPPETS[runtime]({ prompt: 'Hi', maxTokens: 3, chain, seed: 1 });
    assert.equal(output(program).trim(), text);
  }
});
