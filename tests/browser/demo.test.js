// The demo's views, in its static build under a sub-path. Figures are checked against the reference.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { STAGES } from 'logit-sieve';
import { RUNTIME_FACTS, SNIPPETS } from '../../web/demo/data/snippets.js';
import { showBytes } from '../../web/demo/data/token-text.js';
import { DEFAULT_STATE } from '../../web/demo/state/state.js';
import { recordedRows, recordedVocabulary } from '../../recorded/index.js';
import { Reference } from '../reference/index.js';
import { npy } from '../demo/fuzz-cases.js';
import {
  alerts,
  card,
  copiedLink,
  demoSite,
  enter,
  link,
  press,
  reload,
  settled,
  tableOf,
} from './demo-page.js';

const open = demoSite();
const rows = Object.fromEntries(recordedRows().map((row) => [row.name, row]));
const vocabulary = recordedVocabulary();
const { logits } = rows[DEFAULT_STATE.step];

const number = (text) => parseFloat(text.replace(/[,<>]/g, ''));
const labelOf = (id) => showBytes(vocabulary[id]);
const barLabels = (page) => page.locator('.token-label').allTextContents();
const readout = (page) => page.locator('.readout').textContent();
const captions = (page) => page.locator('.band-label').allTextContents();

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
    const [name, kept, , , ...rest] = table[i];
    const shown = [kept, ...rest];
    assert.equal(name, STAGES[method.type].label);
    const slack = [0, 0.051, 0.0051, 0.0051];
    [ids.length, 100 * mass, entropy, heat * temperature].forEach((expected, column) => {
      const error = Math.abs(number(shown[column]) - expected);
      assert.ok(error <= slack[column], `${name} shows ${shown[column]}, not ${expected}`);
    });
  });
}

async function paste(page, text) {
  await press(page, 'Your own logits');
  await page.getByLabel('Logits', { exact: true }).fill(text);
  await press(page, 'See their cutoffs');
  await settled(page);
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
  const copied = await copiedLink(page);
  assert.equal(copied, page.url());
  await page.goBack();
  await assertCutoffs(page, logits, methods, 2);

  const other = (await open(t, new URL(copied).hash)).page;
  await press(other, 'Cutoffs');
  await settled(other);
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
  const { custom, ...offered } = STAGES;
  assert.equal(await page.getByRole('option', { name: custom.label, exact: true }).count(), 0);
  for (const [type, { label, params }] of Object.entries(offered)) {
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
  assert.match(await readout.textContent(), /“␣tall” \(#\d+\) survives/);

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
  assert.match(await alerts(page), /Mirostat must be the last stage/);
  await enter(page.getByLabel('tau, exactly'), '');
  assert.match(await alerts(page), /enter a number/);
  assert.doesNotMatch(await alerts(page), /chain\[|NaN/);
  assert.equal(await page.locator('.funnel').textContent(), before);
});

test('tokens and phrases are given as text, and any token can be found', async (t) => {
  const chain = [
    { type: 'logitBias' },
    { type: 'banPhrases', phrases: [] },
    { type: 'topK', k: 5 },
  ];
  const { page } = await open(t, link({ view: 'chain', chain }));
  const leaders = () => page.locator('.leaders code').allTextContents();
  const zebra = vocabulary.findIndex((bytes) => showBytes(bytes) === '␣zebra');
  await enter(page.getByLabel('Find'), 'zebra');
  await page.locator('.tile', { hasText: /^␣zebracut/ }).click();
  assert.match(await readout(page), RegExp(`“␣zebra” \\(#${zebra}\\) was cut by stage 3`));

  await enter(page.getByLabel('bias', { exact: true }), ' zebra');
  await enter(page.getByLabel('Bias of ␣zebra'), '99');
  assert.equal((await leaders())[0], '␣zebra');
  await enter(page.getByLabel('phrases', { exact: true }), 'ZEBR');
  assert.deepEqual((await leaders()).slice(0, 2), ['␣tall', '␣far']);
  await press(page, 'Remove ZEBR');
  assert.equal((await leaders())[0], '␣zebra');
  const linked = new URLSearchParams(new URL(await copiedLink(page)).hash).get('chain');
  assert.deepEqual(JSON.parse(linked)[0].bias, { [zebra]: 99 });
});

test('pasted settings become the chain, and llama.cpp’s default is a preset', async (t) => {
  const { page } = await open(t, link({ view: 'chain' }));
  const stages = () => page.locator('.stages h3').allTextContents();
  await press(page, 'llama.cpp’s default');
  assert.deepEqual(await stages(), ['1top-k', '2top-p', '3min-p', '4temperature']);
  await page.getByText('Paste a request').click();
  await page.getByLabel('Settings to paste').fill('PARAMETER tfs_z 0.5\nPARAMETER top_k 3');
  assert.match(await alerts(page), /tfs_z cannot be honoured/);
  assert.ok(await page.getByRole('button', { name: 'Use this chain' }).isDisabled());
  await page
    .getByLabel('Settings to paste')
    .fill(
      '# --top-k 3\n$ curl -H "A: ${KEY}" -d \'{"model": "m",\n"temperature": 0.7, "top_p": 0.5}\'',
    );
  assert.deepEqual(await tableOf(page), [
    ['temperature', '0.7', '3'],
    ['top_p', '0.5', '3'],
  ]);
  assert.match(await page.locator('.import [role=status]').textContent(), /Other keys: .*model/);
  await press(page, 'Use this chain');
  assert.deepEqual(await stages(), ['1temperature', '2top-p']);
  assert.equal(await page.getByLabel('p, exactly', { exact: true }).inputValue(), '0.5');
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
    page.getByRole('region', { name, exact: true }).locator(`.${fate} text`).allTextContents();
  assert.deepEqual(await words('As published', 'kept'), ['answer']);
  assert.deepEqual(await words('Exact', 'kept'), ['answer', 'solution', 'proof']);
  assert.deepEqual(await words('Exact', 'dropped'), ['reply', 'result', 'reason']);

  await press(page, 'The same on real tokens');
  await settled(page);
  assert.deepEqual(await words('Exact', 'kept'), ['␣said', '␣whispered', '␣mut', '␣mur']);
  assert.ok(await page.getByText('Lower warmP to let geometry in').isVisible());
  await press(page, 'Where the published form changes');
  await settled(page);
  const sets = page.getByRole('region', { name: 'As published, in words' }).locator('.chips');
  const blind = { type: 'topW', beta: 4, pool: 12, warmP: 0.5, geometry: 0 };
  const expected = Array.from(expectedStage(logits, blind).ids, labelOf);
  assert.deepEqual(await sets.last().locator('code').allTextContents(), expected);
  assert.notDeepEqual(await words('As published', 'kept'), expected);
  assert.ok(await page.getByText('Lower warmP to let geometry in').isHidden());

  await press(page, 'Undo');
  await settled(page);
  await enter(page.getByLabel('pool, exactly'), '1');
  assert.deepEqual(await words('Exact', 'kept'), ['␣said']);
});

test('pasted logits are used, and their tokens stay text', async (t) => {
  const { page } = await open(t, link({ view: 'own' }));
  const box = page.getByLabel('Logits', { exact: true });
  await box.fill('1 2');
  await page.getByText('Read 2 logits').waitFor();
  await box.fill('1,5 2,5');
  await page.getByText('the comma in “1,5”').waitFor();
  assert.equal(await page.getByRole('button', { name: 'See their cutoffs' }).count(), 0);
  await page.reload();
  assert.equal(await box.inputValue(), '1,5 2,5');

  const own = { logits: [3, 2, 1, -1e31], tokens: ['<img>', ' a\n', '</svg>', 'masked'] };
  await paste(page, JSON.stringify(own));
  await reload(page);
  await assertCutoffs(page, own.logits, DEFAULT_STATE.methods);
  const labels = ['<img>', '␣a↵', '</svg>'];
  assert.deepEqual(await page.locator('.token-label').allTextContents(), labels);
  await press(page, 'Chain builder');
  assert.deepEqual(await page.locator('.tile code').allTextContents(), labels);
  assert.equal(await page.locator('main img').count(), 0);
});

test('a response is previewed by position, and its rescaling is told', async (t) => {
  const { page } = await open(t, link({ view: 'own' }));
  const position = (...tokens) => ({
    token: tokens[1],
    top_logprobs: tokens.map((token, i) => ({ token, logprob: Math.log([0.5, 0.25][i]) })),
  });
  const response = {
    choices: [{ logprobs: { content: [position('a', 'b'), position(' c', 'd')] } }],
  };
  await page.getByLabel('Logits', { exact: true }).fill(JSON.stringify(response));
  await page.getByLabel('Position, of 2').selectOption({ label: '2: d' });
  assert.deepEqual(await tableOf(page), [
    ['␣c', '-0.693147'],
    ['d', '-1.38629'],
  ]);
  await press(page, 'See their cutoffs');
  await settled(page);
  assert.match(await page.locator('.context').textContent(), /add up to 75\.0%.*rescaled/);
  assert.match(await readout(page), /“␣c” \(#0\), logit −0\.69, 66\.7%/);
});

test('Back shows the row that was there, even after a reload, and undoes no edit', async (t) => {
  const { page } = await open(t, link({ view: 'generate' }));
  const long = (name) => JSON.stringify(Array.from({ length: 300 }, (_, i) => [`${name}${i}`, -i]));
  await paste(page, long('first'));
  await paste(page, long('second'));
  await enter(page.getByLabel(/^k, exactly/), '7');
  await press(page, 'Generate');
  await page.getByLabel('Prompt').fill('An edit');
  await reload(page);

  const back = async (steps) => {
    for (let i = 0; i < steps; i++) await page.goBack();
    await settled(page);
  };
  await back(1);
  assert.equal((await barLabels(page))[0], 'second0');
  await back(2);
  assert.equal((await barLabels(page))[0], 'first0');
  assert.equal(await page.getByLabel(/^k, exactly/).inputValue(), '7');
  await back(2);
  assert.equal(await page.getByLabel('Prompt').inputValue(), 'An edit');

  await page.goto(page.url().split('#')[0] + link({ view: 'generate', prompt: 'A friend’s' }));
  assert.equal(await page.getByLabel('Prompt').inputValue(), 'A friend’s');
  await back(1);
  assert.equal(await page.getByLabel('Prompt').inputValue(), 'An edit');
});

test('a browser that refuses storage says so, and still shows the row', async (t) => {
  const prepare = (page) => page.addInitScript(() => (IDBFactory.prototype.open = undefined));
  const { page } = await open(t, '', { prepare });
  await paste(page, '{"a": 2, "b": 0}');
  assert.deepEqual(await barLabels(page), ['a', 'b']);
  assert.match(await alerts(page), /a reload loses them/);
});

test('while a step loads, or after it fails to, the old chart is not shown', async (t) => {
  const { page } = await open(t);
  const held = new Promise((resolve) => page.route(/story-door.*f32/, resolve, { times: 1 }));
  await page.getByLabel('Step').selectOption('story-door');
  const route = await held;
  const shown = page.locator('.chart, tbody').filter({ visible: true });
  assert.deepEqual(
    [await shown.count(), await page.locator('.context').textContent()],
    [0, 'Loading the step…'],
  );
  await route.fulfill({ status: 503 });
  await settled(page);
  assert.match(await alerts(page), /could not be loaded.*503/);
  assert.equal(await shown.count(), 0);
  await press(page, 'Try again');
  await settled(page);
  await assertCutoffs(page, rows['story-door'].logits, DEFAULT_STATE.methods);
});

test('each method’s last token is named, and keyboard, touch and search reach any rank', async (t) => {
  const { page } = await open(t, link({}), {
    viewport: { width: 375, height: 667 },
    hasTouch: true,
  });
  const lasts = DEFAULT_STATE.methods.map((method) =>
    labelOf(expectedStage(logits, method).ids.at(-1)),
  );
  assert.deepEqual(
    (await tableOf(page)).map((cells) => cells[2]),
    lasts,
  );
  (await captions(page)).forEach((caption, i) =>
    assert.ok(caption.includes(`to ${lasts[i]}`), caption),
  );

  const ranked = [...logits.keys()].sort((a, b) => logits[b] - logits[a]);
  async function assertAt(rank, keepers) {
    const id = ranked[rank - 1];
    const text = await readout(page);
    assert.ok(
      text.startsWith(`Rank ${rank.toLocaleString('en')}: “${labelOf(id)}” (#${id})`),
      text,
    );
    if (keepers) assert.ok(text.includes(`Kept by ${keepers}.`), text);
    assert.ok(
      (await barLabels(page)).some((shown) => labelOf(id).startsWith(shown.replace('…', ''))),
    );
  }
  await press(page, lasts[2]);
  await assertAt(40, 'top-p');
  await page.keyboard.press('ArrowRight');
  await assertAt(41, 'none');
  await page.keyboard.press('End');
  await assertAt(logits.length);
  await enter(page.getByLabel('Rank, exactly'), '1234');
  await assertAt(1234);
  await enter(page.getByLabel('Find'), `#${ranked[4999]}`);
  await assertAt(5000);
  await page.getByRole('slider', { name: 'Rank' }).press('Home');
  const box = await page
    .locator('.bar')
    .nth(2)
    .evaluate((bar) => bar.getBoundingClientRect().toJSON());
  await page.touchscreen.tap(box.x + box.width / 2, box.bottom - 2);
  await assertAt(3, 'entro-p (at 7.7%), min-p, top-p, top-k, Top-H');
});

test('a method that reweights shows the new chances', async (t) => {
  const { page } = await open(t);
  await press(page, 'A penalty spoils a sum');
  await settled(page);
  const { promptIds, logits: row } = rows['sum-close'];
  const seen = new Set(promptIds.slice(-64));
  const weights = Array.from(row, (x, id) => Math.exp(!seen.has(id) ? x : x > 0 ? x / 2 : x * 2));
  const five = weights[rows['sum-close'].contrast.wrong.id] / weights.reduce((a, b) => a + b);
  assert.match(
    await page.locator('.verdict').textContent(),
    RegExp(`“7”.*at <0.01%.*“5”.*at ${(100 * five).toFixed(1)}%`),
  );

  const [bar, dashes] = [
    await page.locator('.bar').first().getAttribute('d'),
    await page.locator('.chances').getAttribute('d'),
  ];
  const [, bottom, top] = /,([\d.]+)V([\d.]+)/.exec(bar).map(Number);
  const heights = [...dashes.matchAll(/,([\d.]+)H/g)].map(
    ([, y]) => (0.85 * (bottom - y)) / (bottom - top),
  );
  assert.ok(heights[0] < 0.01 && Math.abs(heights[1] - five) < 0.01, `${heights}`);
});

test('XTC is shown as it fires, at any probability and in any place', async (t) => {
  const xtc = { type: 'xtc', probability: 0.01 };
  const { page } = await open(
    t,
    link({ methods: [xtc], chain: [{ type: 'temperature', value: 1 }, xtc] }),
  );
  // "tall" and "far" are above 10%, and the less likely of them stays.
  assert.deepEqual(await captions(page), ['XTC: drops 1, on 1.0% of steps']);
  await press(page, 'Chain builder');
  const first = () => page.locator('.tile').first().textContent();
  assert.equal(await first(), '␣tallcut by 2');
  await press(page, 'Move XTC up');
  assert.equal(await first(), '␣tallcut by 1');
  await page.getByText('XTC is shown as it fires, which it does on 1.0% of steps').waitFor();
});

test('removing a method moves and recolours nothing, and presets can be undone', async (t) => {
  const { page } = await open(t);
  await enter(page.getByLabel(/^k, exactly/), '7');
  const colours = () =>
    page.locator('.method').evaluateAll((all) => all.map(({ style }) => style.color));
  const places = () => page.evaluate(() => [scrollY, document.querySelector('.tools').offsetTop]);
  await page.getByLabel('Remove min-p').focus();
  const [before, placed] = [await colours(), await places()];
  await page.keyboard.press('Enter');
  assert.deepEqual([await colours(), await places()], [before.toSpliced(1, 1), placed]);
  await reload(page);
  assert.deepEqual(await colours(), before.toSpliced(1, 1));

  for (const name of ['A penalty spoils a sum', 'top-p under heat', 'Undo', 'Undo'])
    await press(page, name);
  await settled(page);
  await assertCutoffs(
    page,
    logits,
    DEFAULT_STATE.methods.with(3, { type: 'topK', k: 7 }).toSpliced(1, 1),
  );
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
  const labels = {
    webllm: 'WebLLM',
    transformers: 'Transformers.js',
    generate: 'Our loop',
    loop: 'A plain loop',
  };
  for (const [runtime, label] of Object.entries(labels)) {
    await page.getByLabel(label).check();
    assert.equal(await page.locator('.install').textContent(), RUNTIME_FACTS[runtime].install);
    assert.match(await page.locator('.where').textContent(), /Save it as (reply\.mjs|main\.js)/);
    await press(page, 'Copy code');
    await page.getByText('Copied.').waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(
      copied,
      SNIPPETS[runtime]({ ...DEFAULT_STATE, chain, schema: undefined, tries: 0 }),
    );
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

test('the study is ranked for the chosen k, with its ties and its conclusion', async (t) => {
  const { page } = await open(t, link({ view: 'passk' }));
  const study = page.getByRole('region', { name: 'On a real model' });
  const verdict = () => study.locator('.verdict').textContent();
  assert.match(
    await verdict(),
    /^At k = 100, \d+ of 11 methods tie for first, at 69.6%. No cut is clearly ahead of plain sampling/,
  );
  assert.equal(await study.locator('tbody .range').count(), 11);
  assert.match(await verdict(), / took pass@100 from 69.2% to 74.7%/);
  await study.getByRole('group', { name: 'Samples, k' }).getByLabel('1', { exact: true }).check();
  assert.match(await verdict(), /^At k = 1, .* tie for first.*No cut is clearly ahead of greedy/);

  await page.getByLabel('1.5', { exact: true }).check();
  const { curves } = JSON.parse(
    readFileSync(new URL('../../studies/data/study-curves.json', import.meta.url)),
  );
  const expected = curves
    .filter(({ temperature, tunedFor }) => temperature === 1.5 && tunedFor === 1)
    .sort((a, b) => b.passAtK[0] - a.passAtK[0]);
  assert.deepEqual(
    await study.locator('tbody .series').allTextContents(),
    expected.map(({ label }) => label),
  );
  (await study.locator('tbody b').allTextContents()).forEach((shown, i) =>
    assert.ok(Math.abs(number(shown) - 100 * expected[i].passAtK[0]) <= 0.051),
  );
});

test('a method that cannot run says so on its card and in the chart, and the others go on', async (t) => {
  const methods = [
    { type: 'logitBias', bias: { 50000: -5 } },
    { type: 'topK', k: 3 },
  ];
  const { page } = await open(t, link({ methods }));
  await enter(page.getByLabel(/^k, exactly/), '2');
  assert.deepEqual(await captions(page), [
    'logit bias cannot run on this step',
    'top-k keeps 2, to ␣far',
  ]);
  assert.match(await alerts(card(page, 'logit bias')), /Cannot run on this step.*50000/);
  await press(page, 'Temperature sweep');
  await settled(page);
  assert.deepEqual(
    (await tableOf(page)).map((cells) => cells[1]),
    ['–', '2'],
  );
  assert.match(await alerts(card(page, 'logit bias')), /50000/);
  await press(page, 'Remove #50000');
  assert.equal(await alerts(page), '');
});

test('the links that version 0.1.0 wrote open', async (t) => {
  const [, changed, own] = JSON.parse(
    readFileSync(new URL('../demo/links-1.json', import.meta.url)),
  );
  const { page } = await open(t, own.hash);
  assert.deepEqual(await barLabels(page), ['␣cat', '<b>']);
  await page.goto(page.url().split('#')[0] + changed.hash);
  await press(page, 'Chain builder');
  await settled(page);
  assert.deepEqual(await page.locator('.stages h3').allTextContents(), [
    '1logit bias',
    '2DRY',
    '3Mirostat',
  ]);
  assert.equal(await page.locator('.context p').textContent(), '20 + 7 = 2?');
  assert.equal(await alerts(page), '');
});

test('numbers that look like probabilities are charted only once the user says what they are', async (t) => {
  const { page } = await open(t, link({ view: 'own' }));
  const box = page.getByLabel('Logits', { exact: true });
  await box.fill('>>> top\nToken String,score,logit\n a,9,2\n b,8,1\nTotal,17,3');
  await page.getByText('The column read is “logit”. The last line sums up').waitFor();
  assert.deepEqual(await tableOf(page), [
    ['␣a', '2'],
    ['␣b', '1'],
  ]);
  await box.fill('{" the": 0.62, " a": 0.11}');
  await press(page, 'They are probabilities');
  await settled(page);
  // 0.62 / 0.73
  assert.match(await readout(page), /“␣the”.*84\.9%/);
});

test('Back returns to each step that was chosen, and Find takes the likeliest match', async (t) => {
  const { page } = await open(t);
  const menu = page.getByLabel('Step', { exact: true });
  for (const step of ['story-door', 'sum-close']) await menu.selectOption(step);
  await page.goBack();
  await settled(page);
  assert.equal(await menu.inputValue(), 'story-door');
  await enter(page.getByLabel('Find'), 'figure');
  assert.match(await readout(page), /“␣figure”/);
});

test('a double click removes one method, and Undo keeps what was edited since', async (t) => {
  const { page } = await open(t);
  const k = page.getByLabel(/^k, exactly/);
  await page.getByLabel('Remove entro-p').dblclick();
  assert.equal(await page.locator('.method').count(), 5);
  await enter(k, '7');
  await press(page, 'Undo');
  await assertCutoffs(page, logits, DEFAULT_STATE.methods.with(3, { type: 'topK', k: 7 }));

  await press(page, 'top-p under heat');
  await enter(k, '9');
  await press(page, 'Temperature sweep');
  await press(page, 'Undo');
  const values = [await k.inputValue()];
  for (const name of ['Undo them too', 'Undo']) {
    await press(page, name);
    values.push(await k.inputValue());
  }
  assert.deepEqual(values, ['9', '7', '9']);
  assert.equal(await page.locator('nav [aria-current]').textContent(), 'Temperature sweep');
});

test('a new penalty comes before the cuts and acts, and a new ban is empty', async (t) => {
  const { page } = await open(
    t,
    link({ view: 'chain', step: 'sum-close', chain: [{ type: 'topK', k: 5 }] }),
  );
  const before = await page.locator('.leaders').textContent();
  for (const type of ['penalties', 'banPhrases']) {
    await page.getByLabel('The stage to add').selectOption(type);
    await press(page, 'Add stage');
  }
  assert.equal((await page.locator('.stages h3').allTextContents())[2], '3top-k');
  assert.notEqual(await page.locator('.leaders').textContent(), before);
  assert.equal(await page.locator('.chip').count(), 0);
});

test('each tab keeps its own draft, and sees the other’s rows', async (t) => {
  const { page } = await open(t, link({ view: 'own' }));
  const other = await page.context().newPage();
  await other.goto(page.url());
  await page.getByLabel('Logits', { exact: true }).fill('1 2 3');
  await page.getByText('Read 3 logits').waitFor();
  await paste(other, '4 5');
  await page.getByRole('button', { name: /^2 logits/ }).waitFor();
  await page.reload();
  assert.equal(await page.getByLabel('Logits', { exact: true }).inputValue(), '1 2 3');
});
