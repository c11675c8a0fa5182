// A step of each chain: on real rows against every peer, on hard rows, and in browsers.
import * as library from 'logit-sieve';
import { BROWSERS, ISOLATED, ROOT, serve } from '../../tests/support/browser.js';
import { formatTable } from '../../tools/eval/table.js';
import { realSteps } from '../../tools/model/real-rows.js';
import { CASES } from '../cases.js';
import { chart } from '../chart.js';
import { figure, floors, meanAndP99, ratio } from '../figures.js';
import { floorOf } from '../floor.js';
import { plainContender, race, sieveContender } from '../measure.js';
import { ROWS_FILE, buildNativeBench, shareRows, startNative } from '../native.js';
import { HARD_ROWS, hardSteps } from '../rows.js';
import { transformersContender } from '../transformers.js';

/** @import { Results } from '../measure.js' */
/** @import { Step } from '../rows.js' */
/** @typedef {Record<string, Results>} ByCase */

const OURS = ['floor', 'in place', 'with copy'];
const ALL = [...OURS, 'native', 'llama.cpp', 'plain JS', 'Transformers.js'];

/** @type {ReturnType<typeof buildNativeBench> | undefined} */
let nativeBuild;

/**
 * @param {Step[]} steps
 * @param {number} rounds
 * @param {string[]} names of the contenders
 */
async function timeCases(steps, rounds, names) {
  const build = await (nativeBuild ??= buildNativeBench());
  const floor = await floorOf(steps);
  shareRows(steps);
  /** @type {ByCase} */
  const byCase = {};
  for (const benchCase of CASES) {
    const { native, llama, stop } = startNative(build, benchCase, steps[0]);
    const isPlain = !benchCase.options && !benchCase.mask;
    const peers = !benchCase.options?.dtype && {
      native,
      'llama.cpp': llama,
      'plain JS': plainContender(benchCase, steps),
      'Transformers.js': isPlain && transformersContender(benchCase, steps),
    };
    const contenders = Object.entries({
      floor,
      'in place': !benchCase.options?.dtype && (await sieveContender(library, benchCase, steps)),
      'with copy': await sieveContender(library, benchCase, steps, { copy: true }),
      ...peers,
    }).filter(([name]) => names.includes(name));
    byCase[benchCase.name] = await race(Object.fromEntries(contenders), rounds);
    stop();
  }
  return byCase;
}

/** @type {(heading: string[], cells: (name: string) => string[]) => string} */
const byChain = (heading, cells) =>
  formatTable([['chain', ...heading], ...CASES.map(({ name }) => [name, ...cells(name)])]);

/** @type {(byCase: ByCase, contenders: string[]) => string} */
const everyTime = (byCase, contenders) =>
  byChain(contenders, (name) => contenders.map((contender) => meanAndP99(byCase[name][contender])));

export async function main() {
  const masked = await timeCases(await realSteps('masked'), 7, ALL);
  const shown = ['with copy', 'in place', 'native', 'llama.cpp'];
  const { mean } = masked[CASES[0].name].floor;
  const table = byChain(shown, (name) => shown.map((contender) => floors(masked[name], contender)));
  return {
    steps: `${table}\n\nThe floor was ${figure(mean)} µs.`,
    'masked words: µs, mean / p99': everyTime(masked, ALL),
    'performance.svg': chart(masked),
  };
}

export async function replies() {
  const byCase = await timeCases(await realSteps('replies'), 3, OURS);
  return { 'replies: µs, mean / p99': everyTime(byCase, OURS) };
}

export async function hard() {
  const kinds = Object.keys(HARD_ROWS);
  /** @type {{ large: ByCase, tenth: ByCase }[]} */
  const runs = [];
  for (const kind of kinds) {
    runs.push({
      large: await timeCases(hardSteps(kind, 250_000), 7, ['floor', 'with copy', 'llama.cpp']),
      tenth: await timeCases(hardSteps(kind, 25_000), 7, ['floor', 'with copy']),
    });
  }
  return {
    'hard rows of 250,000: µs, and × faster than llama.cpp': byChain(kinds, (name) =>
      runs.map(({ large }) => {
        const faster = figure(ratio(large[name], 'llama.cpp', 'with copy'));
        return `${figure(large[name]['with copy'].mean)}${faster && `, ${faster}×`}`;
      }),
    ),
    'the same, × the time on a tenth as many': byChain(kinds, (name) =>
      runs.map(({ large, tenth }) =>
        figure(large[name]['with copy'].mean / tenth[name]['with copy'].mean),
      ),
    ),
  };
}

/** A browser's timer is coarse, so each timing is many calls on one row, which flatters it. */
export async function browsers() {
  const steps = (await realSteps('masked')).filter((_, i) => i % 4 === 0);
  shareRows(steps);
  const site = await serve(ROOT, { headers: ISOLATED });
  /** @type {Record<string, string>} */
  const tables = {};
  try {
    for (const [browserName, launch] of Object.entries(BROWSERS)) {
      /** @type {any} */
      const browser = await launch();
      const page = await browser.newPage();
      await page.goto(`${site.url}/blank.html`);
      /** @type {ByCase} */
      const byCase = {};
      for (const [index, { name }] of CASES.entries()) {
        const task = JSON.stringify({
          index,
          file: `/${ROWS_FILE}`,
          length: steps[0].logits.length,
        });
        const code = `import('/bench/page.js').then(({ timeCase }) => timeCase(${task}))`;
        byCase[name] = await page.evaluate(code);
      }
      await browser.close();
      const heading = ['µs, mean / p99', '× the floor', '× faster than plain JS'];
      tables[browserName] = byChain(heading, (name) => [
        meanAndP99(byCase[name]['with copy']),
        floors(byCase[name], 'with copy'),
        figure(ratio(byCase[name], 'plain JS', 'with copy')),
      ]);
    }
  } finally {
    await site.close();
  }
  return tables;
}
