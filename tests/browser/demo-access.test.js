import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEW_NAMES } from '../../web/demo/state/state.js';
import { assertAccessible, demoSite, link, press, settled } from './demo-page.js';

const open = demoSite();

const SCREENS = {
  'a light desktop': { colorScheme: 'light' },
  'a dark phone': { colorScheme: 'dark', viewport: { width: 320, height: 640 } },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`on ${screen}, every view is reached by keyboard, fits, and passes axe`, async (t) => {
    const { page } = await open(t, link({}), options);
    const titles = new Set();
    await page.getByRole('button', { name: 'Copy link' }).focus();
    for (const view of VIEW_NAMES) {
      await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
      await settled(page);
      titles.add(await page.locator('h2').textContent());
      await assertAccessible(page, view);
    }
    assert.equal(titles.size, VIEW_NAMES.length);
  });
}

const SIZES = { laptop: { width: 1366, height: 657 }, phone: { width: 375, height: 667 } };

for (const [screen, viewport] of Object.entries(SIZES)) {
  test(`on a ${screen}, the figure is in sight from every slider`, async (t) => {
    const { page } = await open(t, '', { viewport });
    for (const view of [
      'Cutoffs',
      'Chain builder',
      'Temperature sweep',
      'Top-W’s geometry',
      'pass@k',
      'Take it away',
    ]) {
      await press(page, view);
      await settled(page);
      const shares = await page.evaluate(() => {
        const figure = document.querySelector('.figure');
        figure.scrollIntoView();
        const sliders = [...document.querySelectorAll('.workbench [type=range]')];
        return sliders
          .filter((slider) => slider.checkVisibility())
          .map((slider) => {
            slider.scrollIntoView({ block: 'nearest' });
            const [own, { top, bottom, height }] = [slider, figure].map((x) =>
              x.getBoundingClientRect(),
            );
            const isUncovered =
              document.elementFromPoint(own.x + 5, own.y + own.height / 2) === slider;
            return isUncovered ? (Math.min(bottom, innerHeight) - Math.max(top, 0)) / height : 0;
          });
      });
      assert.ok(shares.length >= 3 && shares.every((share) => share > 0.95), `${view}: ${shares}`);
    }
  });
}

test('on a laptop, the first page has one slider, and the charts’ tokens need no scrolling', async (t) => {
  const { page } = await open(t, '', { viewport: SIZES.laptop });
  const lowest = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) =>
        Math.max(...all.map((x) => x.getBoundingClientRect().bottom + scrollY)),
      );
  assert.match(await page.locator('h2').textContent(), /^Which words could come next/);
  assert.equal(await page.locator('[type=range]').count(), 1);
  const kept = () => page.locator('.band-label').nth(1).textContent();
  assert.match(await kept(), /^top-p .* keeps \d\d,/);
  await page.locator('[type=range]').fill('2');
  assert.match(await kept(), /^top-p .* keeps \d+,\d{3},/);
  assert.ok((await lowest('.token-label, [type=range]')) <= 657);
  await page.getByRole('button', { name: 'Compare every rule' }).click();
  await settled(page);
  assert.ok((await lowest('.token-label, .side > .card [type=range]')) <= 657);
});

test('on a phone, Undo covers neither the controls nor the chart', async (t) => {
  const { page } = await open(t, link({}), { viewport: SIZES.phone });
  await press(page, 'Remove top-p');
  const [undo, figure] = [
    await page.locator('.undo').boundingBox(),
    await page.locator('.figure').boundingBox(),
  ];
  assert.ok(undo.y >= 0 && undo.y + undo.height <= figure.y + 1, JSON.stringify([undo, figure]));
});

test('on a narrow screen, no label leaves the chart or meets another, and pass@100 is whole', async (t) => {
  const methods = [
    ...['entroP', 'topH', 'topW', 'pLess', 'topWExact'].map((type) => ({ type })),
    { type: 'dynamicTemperature', value: 1, range: 0.5 },
    { type: 'xtc', probability: 0.5 },
    { type: 'topP', p: 0.999 },
  ];
  const { page } = await open(t);
  for (const width of [320, 375, 720, 1000]) {
    await page.setViewportSize({ width, height: 700 });
    for (const fields of [{ span: 'top' }, { span: 'all' }, { view: 'sweep' }, { view: 'passk' }]) {
      await page.goto(page.url().split('#')[0] + link({ methods, ...fields }));
      await settled(page);
      const faults = await page
        .locator('.chart')
        .first()
        .evaluate((chart) => {
          const frame = chart.closest('.card').getBoundingClientRect();
          const labels = [
            ...chart.querySelectorAll('text'),
            ...document.querySelectorAll('.pair thead th'),
          ]
            .map((label) => ({ label, box: label.getBoundingClientRect() }))
            .filter(({ box }) => box.width > 0);
          const level = labels.filter(
            ({ label }) => !/rotate/.test(label.getAttribute('transform')),
          );
          const meet = (a, b) =>
            a.left < b.right - 1 &&
            b.left < a.right - 1 &&
            a.top < b.bottom - 3 &&
            b.top < a.bottom - 3;
          return [
            ...labels.filter(({ box }) => box.left < frame.left || box.right > frame.right),
            ...level.filter((one) =>
              level.some((other) => other !== one && meet(one.box, other.box)),
            ),
          ].map(({ label }) => label.textContent);
        });
      assert.deepEqual(faults, [], `${JSON.stringify(fields)} at ${width}: ${faults}`);
    }
  }
});
