// What one move of each of the demo's sliders costs in Chromium: node bench/demo-sliders.js
// "Answer" is the handler with the layout that it causes, which must fit in a frame. The sweep
// fills in its line over later frames, which "frames" counts.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT, launchChromium, serve } from '../tests/support/browser.js';

const VIEWS = ['start', 'cutoffs', 'chain', 'sweep', 'geometry', 'passk'];
const MOVES = 12;

/**
 * Runs in the page.
 * @type {(slider: HTMLInputElement, moves: number) => Promise<{ name: string, times: number[], frames: number }>}
 */
async function drag(slider, moves) {
  const frame = () => new Promise(requestAnimationFrame);
  const [start, min, max] = [slider.value, slider.min, slider.max].map(Number);
  /** @param {number} value */
  function moveTo(value) {
    slider.value = `${value}`;
    slider.dispatchEvent(new Event('input'));
    return document.body.offsetHeight;
  }
  const times = [];
  let frames = 0;
  for (let i = 0; i < moves; i++) {
    await frame();
    const began = performance.now();
    moveTo(min + ((max - min) * (i + 0.5)) / moves);
    times.push(performance.now() - began);
    let taken = 1;
    for (; document.querySelector('[aria-busy=true]'); taken++) await frame();
    frames = Math.max(frames, taken);
  }
  moveTo(start);
  const name = `${slider.closest('[role=group]')?.ariaLabel ?? ''} ${slider.labels?.[0].textContent}`;
  return { name: name.trim(), times: times.sort((a, b) => a - b), frames };
}

const outDir = mkdtempSync(join(tmpdir(), 'logit-sieve-demo-'));
await build({ root: join(ROOT, 'web/demo'), logLevel: 'warn', build: { outDir } });
const [site, browser] = [await serve(outDir), await launchChromium()];
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function cpuMs() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * Number(metrics.find(({ name }) => name === 'TaskDuration')?.value);
  }
  const rows = [];
  for (const view of VIEWS) {
    await page.goto(`${site.url}/#v=2&view=${view}`);
    await page.locator('main[aria-busy=false]').waitFor();
    for (const slider of await page.locator('[type=range]:visible').all()) {
      const before = await cpuMs();
      const { name, times, frames } = await slider.evaluate(drag, MOVES);
      rows.push({
        slider: `${view}: ${name}`,
        'answer, median ms': +times[MOVES / 2].toFixed(1),
        'answer, worst ms': +times[MOVES - 1].toFixed(1),
        'CPU ms in all': +(((await cpuMs()) - before) / (MOVES + 1)).toFixed(1),
        frames,
      });
    }
  }
  console.table(rows);
} finally {
  await browser.close();
  await site.close();
  rmSync(outDir, { recursive: true });
}
