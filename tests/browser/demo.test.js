// The demo's views, in its static build under a sub-path. Figures are checked against the reference.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { STAGES } from 'logit-sieve';
import { SNIPPETS } from '../../web/demo/data/snippets.js';
import { DEFAULT_STATE } from '../../web/demo/state/state.js';
import { recordedRows } from '../../recorded/index.js';
import { Reference } from '../reference/index.js';
import { npy } from '../support/demo-fuzz.js';
import { demoSite, link, press, settled, tableOf } from './demo-page.js';

const open = demoSite();
const rows = Object.fromEntries(recordedRows().map((row) => [row.name, row]));
const { logits } = rows[DEFAULT_STATE.step];

const number = (text) => parseFloat(text.replace(/[,<>]/g, ''));
const card = (page, name) => page.getByRole('group', { name, exact: true });
const alerts = async (page) => (await page.getByRole('alert').allTextContents()).join('');

/** On these rows Top-W's answer at its defaults does not depend on the embeddings. */
function expectedStage(row, method, value = 1) {
  const stage = method.type === 'topW' ? { ...method, geometry: 0 } : method;
  return new Reference({ chain: [{ type: 'temperature', value }, stage] }).filter(row).stages[1];
}

async function assertCutoffs(page, row, methods, heat = 1) {
  const table = await tableOf(page);
  assert.equal(table.length, methods.length);
  methods.forEach((method, i) => {
    const { ids, mass, entropy, temperature } = expectedStage(row, method, heat);
    const [name, ...shown] = table[i];
    assert.equal(name, STAGES[method.type].label);
    const slack = [0, 0.051, 0.0051, 0.0051];
    [ids.length, 100 * mass, entropy, heat * temperature].forEach((expected, column) => {
      const error = Math.abs(number(shown[column]) - expected);
      assert.ok(error <= slack[column], `${name} shows ${shown[column]}, not ${expected}`);
    });
  });
}

async function enter(input, text) {
  await input.fill(text);
  await input.press('Enter');
}

test('it opens on recorded logits with no model, and each cut lies after its last token', async (t) => {
  const { page, requests } = await open(t);
  await assertCutoffs(page, logits, DEFAULT_STATE.methods);
  assert.deepEqual(
    requests.filter((url) => /worker|ort-wasm|onnx/.test(url)),
    [],
  );

  const lefts = (selector) =>
    page.locator(selector).evaluateAll((paths) => paths.map((path) => path.getBBox().x));
  const [bars, cuts] = [await lefts('.bar'), await lefts('.cut.faint')];
  const kept = DEFAULT_STATE.methods.map((method) => expectedStage(logits, method).ids.length);
  assert.deepEqual(
    cuts.map((cut) => bars.filter((bar) => bar < cut).length),
    kept.filter((count) => count <= bars.length),
  );
  assert.ok(cuts.length >= 4);
});

test('a slider moves by keyboard, and the address and Back button follow', async (t) => {
  const { page } = await open(t, link({ methods: [{ type: 'minP', p: 0.1 }] }));
  await card(page, 'min-p').getByRole('slider').press('ArrowRight');
  await enter(page.getByLabel('Temperature, exactly'), '2');
  await page.getByLabel('Whole tail').press('Space');
  const methods = [{ type: 'minP', p: 0.105 }];
  await assertCutoffs(page, logits, methods, 2);
  assert.match(await page.locator('.chart').textContent(), /10k/);

  await press(page, 'Take it away');
  await press(page, 'Copy link');
  await page.getByText('Copied.').waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, page.url());
  await page.goBack();
  await assertCutoffs(page, logits, methods, 2);

  const other = (await open(t, new URL(copied).hash)).page;
  await press(other, 'Cutoffs');
  await assertCutoffs(other, logits, methods, 2);
  assert.ok(await other.getByLabel('Whole tail').isChecked());
});

test('a preset shows entro-p dropping a wrong token that min-p keeps', async (t) => {
  const { page } = await open(t);
  await press(page, 'entro-p drops a wrong digit');
  await settled(page);
  const { answer, contrast } = rows['sum-close'];
  assert.equal(
    await page.locator('.verdict').textContent(),
    `The right token, “${answer.text}”, is kept by entro-p, min-p. ` +
      `The likeliest other, “${contrast.wrong.text}”, is kept by min-p. ` +
      'We searched for this step: it shows what can happen, not how often.',
  );
});

test('every stage can be added, with a control for each parameter', async (t) => {
  const { page } = await open(t, link({ view: 'chain', chain: [] }));
  for (const [type, { label, params }] of Object.entries(STAGES)) {
    await page.getByLabel('The stage to add').selectOption(type);
    await page.getByRole('button', { name: 'Add stage' }).press('Enter');
    assert.deepEqual(
      await card(page, label).locator('label').allTextContents(),
      Object.keys(params),
    );
    assert.equal(await alerts(page), '');
    assert.equal(await page.locator('.funnel li').count(), 2);
    await page.getByLabel(`Remove ${label}`).press('Enter');
  }
});

test('the chain builder reorders stages, and tells which one cut a token', async (t) => {
  const chain = [
    { type: 'topK', k: 10 },
    { type: 'topP', p: 0.7 },
  ];
  const { page } = await open(t, link({ view: 'chain', chain }));
  const kept = async () => (await page.locator('.funnel b').allTextContents()).map(number);
  const expected = (chain) => [
    logits.length,
    ...new Reference({ chain }).filter(logits).stages.map(({ ids }) => ids.length),
  ];
  assert.deepEqual(await kept(), expected(chain));

  const [tiles, readout] = [page.locator('.tile'), page.locator('.readout')];
  await tiles.nth(10).hover();
  assert.match(await readout.textContent(), /cut by stage 1, top-k\. The model ranks it 11,/);
  await page.mouse.move(0, 0);
  await tiles.nth(10).press('ArrowLeft');
  assert.match(await readout.textContent(), /cut by stage 2, top-p\. The model ranks it 10,/);
  await page.keyboard.press('Home');
  assert.match(await readout.textContent(), /“␣tall” survives/);

  await page.getByLabel('Move top-p up').press('Enter');
  assert.deepEqual(await kept(), expected(chain.toReversed()));
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Move top-p down');
});

test('a bad setting is refused with its cause, and changes nothing', async (t) => {
  const chain = [{ type: 'logitBias' }, { type: 'topP', p: 0.5 }, { type: 'mirostat' }];
  const { page } = await open(t, link({ view: 'chain', chain, axis: 'sideways' }));
  assert.match(await alerts(page), /“axis” was left out/);
  const before = await page.locator('.funnel').textContent();
  await enter(page.getByLabel('p, exactly', { exact: true }), '7');
  assert.match(await alerts(page), /p must be a finite number from 0 to 1/);
  await press(page, 'Move Mirostat up');
  assert.match(await alerts(page), /must be the last stage/);
  assert.equal(await page.locator('.funnel').textContent(), before);

  await enter(page.getByLabel('bias', { exact: true }), '{"50000": 1}');
  assert.match(await alerts(page), /cannot run on this step.*50000/);
  await enter(page.getByLabel('bias', { exact: true }), '{"17": 99}');
  assert.match(await page.locator('.tile:not(.cut)').ariaSnapshot(), /“!” survives/);
});

test("the sweep shows top-p's collapse", async (t) => {
  const methods = [
    { type: 'topP', p: 0.9 },
    { type: 'minP', p: 0.1 },
  ];
  const { page } = await open(t, link({ view: 'sweep', methods }));
  const shown = (await tableOf(page)).map((cells) => cells.slice(1).map(number));
  methods.forEach((method, i) =>
    [0.5, 1, 1.5, 2, 3].forEach((heat, column) => {
      const { ids, close } = expectedStage(logits, method, heat);
      assert.ok(Math.abs(shown[i][column] - ids.length) <= (close ? 1 : 0));
    }),
  );
  assert.ok(shown[0][3] > 100 * shown[1][3]);
});

test('the maps show exact Top-W keeping a distant token over a likelier one', async (t) => {
  const { page } = await open(t, link({ view: 'geometry' }));
  const words = (name, fate) =>
    page.getByRole('region', { name }).locator(`.${fate} text`).allTextContents();
  assert.deepEqual(await words('As published', 'kept'), ['answer']);
  assert.deepEqual(await words('Exact', 'kept'), ['answer', 'solution', 'proof']);
  assert.deepEqual(await words('Exact', 'dropped'), ['reply', 'result', 'reason']);

  await press(page, 'The same on real tokens');
  await settled(page);
  assert.deepEqual(await words('Exact', 'kept'), ['␣said', '␣whispered', '␣mut', '␣mur']);
  await enter(page.getByLabel('pool, exactly'), '1');
  assert.deepEqual(await words('Exact', 'kept'), ['␣said']);
});

test('pasted logits are used, and their tokens stay text', async (t) => {
  const { page } = await open(t, link({ view: 'own' }));
  const box = page.getByLabel('Logits', { exact: true });
  await box.fill('1,5 2,5');
  await press(page, 'Use these');
  assert.match(await alerts(page), /the comma in “1,5”/);
  assert.equal(await box.inputValue(), '1,5 2,5');

  const own = { logits: [3, 2, 1, -1e31], tokens: ['<img>', ' a\n', '</svg>', 'masked'] };
  await box.fill(JSON.stringify(own));
  await press(page, 'Use these');
  await press(page, 'See their cutoffs');
  await page.reload();
  await settled(page);
  await assertCutoffs(page, own.logits, DEFAULT_STATE.methods);
  const labels = ['<img>', '␣a↵', '</svg>'];
  assert.deepEqual(await page.locator('.token-label').allTextContents(), labels);
  await press(page, 'Chain builder');
  assert.deepEqual(await page.locator('.tile code').allTextContents(), labels);
  assert.equal(await page.locator('main img').count(), 0);
});

test('a chosen .f32 file and a dropped .npy file are used', async (t) => {
  const methods = [{ type: 'entroP' }];
  const { page } = await open(t, link({ view: 'own', methods }));
  const whole = rows['story-door'].logits;
  const file = {
    name: 'a.f32',
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(whole.buffer),
  };
  await page.getByLabel('Or drop a file here').setInputFiles(file);
  await page.getByText('Read 49,152 logits').waitFor();
  await press(page, 'See their cutoffs');
  await settled(page);
  await assertCutoffs(page, whole, methods);
  await press(page, 'Copy link');
  await page.getByText('too many for a link').waitFor();

  await page.goBack();
  const short = Float64Array.of(1, 0.5, -2);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'b.npy'));
      return transfer;
    },
    [...npy('<f8', '(3,)', short)],
  );
  await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
  await page.getByText('Read 3 logits').waitFor();
  await press(page, 'See their cutoffs');
  await settled(page);
  await assertCutoffs(page, short, methods);
});

test('rows of one token, of equal logits and of huge range can be drawn', async (t) => {
  const { page } = await open(t);
  for (const own of ['5', '0 0 0 0', '3e38 0 -1e29']) {
    for (const [axis, span] of [
      ['logit', 'top'],
      ['logit', 'all'],
      ['probability', 'top'],
      ['probability', 'all'],
    ]) {
      await page.goto(page.url().split('#')[0] + link({ step: 'own', own, axis, span }));
      await settled(page);
      assert.equal(await alerts(page), '');
      assert.equal(await page.locator('.method').count(), 6);
      assert.doesNotMatch(await page.locator('.chart').innerHTML(), /NaN|Infinity|undefined/);
    }
  }
});

test("the copy button gives each runtime's program for the chain", async (t) => {
  const chain = [{ type: 'topH', alpha: 0.3 }];
  const { page } = await open(t, link({ view: 'code', chain }));
  const labels = { webllm: 'WebLLM', transformers: 'Transformers.js', loop: 'A plain loop' };
  for (const [runtime, label] of Object.entries(labels)) {
    await page.getByLabel(label).check();
    await press(page, 'Copy code');
    await page.getByText('Copied.').waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, SNIPPETS[runtime]({ ...DEFAULT_STATE, chain }));
  }
});

test('the toy model finds where not cutting overtakes', async (t) => {
  const { page } = await open(t, link({ view: 'passk', toyP: 0.5, toyM: 1, toyQ: 0.1 }));
  const verdict = page.getByRole('region', { name: 'A toy model' }).locator('.verdict');
  // 1 - 0.9^k passes 0.5 between k = 6 and k = 7.
  assert.equal(await verdict.textContent(), 'Cutting leads up to k = 6; then not cutting wins.');
  await page.getByRole('slider', { name: 'p', exact: true }).press('End');
  assert.match(await verdict.textContent(), /Cutting is never behind/);
});

test("the study's curves are shown for the chosen temperature and k", async (t) => {
  const { ks, curves } = JSON.parse(
    readFileSync(new URL('../../docs/data/study-curves.json', import.meta.url)),
  );
  const { page } = await open(t, link({ view: 'passk' }));
  await page.getByLabel('1.5', { exact: true }).check();
  await page.getByLabel('k = 1', { exact: true }).check();
  const expected = curves.filter(
    ({ temperature, tunedFor }) => temperature === 1.5 && tunedFor === 1,
  );
  const table = await tableOf(page);
  assert.ok(expected.length >= 9);
  assert.deepEqual(
    table.map(([name]) => name),
    expected.map(({ label }) => label),
  );
  expected.forEach(({ passAtK }, i) => {
    assert.ok(Math.abs(number(table[i][1]) - 100 * passAtK[0]) <= 0.051);
    assert.ok(Math.abs(number(table[i][2]) - 100 * passAtK[ks.indexOf(100)]) <= 0.051);
  });
});

test('a method that cannot run on a step says so, and can be removed', async (t) => {
  const methods = [{ type: 'logitBias', ban: [0, 1] }, { type: 'pLess' }];
  const { page } = await open(t, link({ step: 'own', own: '1 2', methods }));
  assert.match(await alerts(page), /cannot run on this step/);
  await press(page, 'Remove logit bias');
  assert.equal(await alerts(page), '');
  await assertCutoffs(page, [1, 2], methods.slice(1));
});
