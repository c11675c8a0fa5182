// node bench/generate.js [node | chromium]... [--write]; see docs/models.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median, sum } from 'd3';
import { ROOT, launchChromium, serve } from '../tests/support/browser.js';
import { formatTable } from '../tools/eval/table.js';
import { ensureModel } from '../tools/model/ensure.js';
import { fillTables } from '../tools/study/tables.js';
import { race } from './generate-race.js';
import { TASKS } from './generate-tasks.js';

/** @import { Run } from './generate-race.js' */

/** @type {Record<string, () => Promise<{ runs: Run[], where: string }>>} */
const HOSTS = {
  async node() {
    const { env, pipeline } = await import('@huggingface/transformers');
    const generator = await pipeline('text-generation', await ensureModel({ dtypes: ['fp32'] }), {
      dtype: 'fp32',
      session_options: { intraOpNumThreads: 1 },
    });
    const runs = await race(generator, { copyTokens: 96, otherTokens: 96 });
    await generator.dispose();
    return { runs, where: `Node ${process.versions.node}, Transformers.js ${env.version}` };
  },

  async chromium() {
    const site = await serve(ROOT, { mounts: { '/model': await ensureModel({ dtypes: ['q8'] }) } });
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.goto(`${site.url}/blank.html`);
      const { runs, version } = await page.evaluate(raceInPage, {
        library: '/node_modules/@huggingface/transformers/dist/transformers.min.js',
        contest: '/bench/generate-race.js',
      });
      return { runs, where: `Chromium ${browser.version()} on wasm, Transformers.js ${version}` };
    } finally {
      await browser.close();
      await site.close();
    }
  },
};

/** @param {{ library: string, contest: string }} urls */
async function raceInPage({ library, contest }) {
  const [{ env, pipeline }, { race }] = [await import(library), await import(contest)];
  Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: '/' });
  Object.assign(env, { useBrowserCache: false, useWasmCache: false });
  env.backends.onnx.wasm.wasmPaths = '/node_modules/onnxruntime-web/dist/';
  const generator = await pipeline('text-generation', 'model', { dtype: 'q8', device: 'wasm' });
  const runs = await race(generator, { copyTokens: 80, otherTokens: 64 });
  return { runs, version: env.version };
}

/** @param {Run[]} runs */
function speeds(runs) {
  const ratios = runs.map(({ speedup }) => speedup);
  const [middle, least, most] = [median(ratios) ?? NaN, Math.min(...ratios), Math.max(...ratios)];
  return `${middle.toFixed(2)}× (${least.toFixed(2)}–${most.toFixed(2)})`;
}

/** @param {Run[]} runs */
const tokensAPass = (runs) =>
  (sum(runs, (run) => run.tokens) / sum(runs, (run) => run.passes)).toFixed(1);

/** @param {{ runs: Run[], where: string }} measured */
function report({ runs, where }) {
  const rows = Object.keys(TASKS).map((task) => {
    const [greedy, sampled] = [true, false].map((isGreedy) =>
      runs.filter((run) => run.task === task && run.isGreedy === isGreedy),
    );
    return [
      task,
      speeds(greedy),
      speeds(sampled),
      `${tokensAPass(greedy)}, ${tokensAPass(sampled)}`,
    ];
  });
  const greedy = runs.filter((run) => run.isGreedy);
  const stockRate = 1000 / (median(greedy, (run) => run.stockMs) ?? NaN);
  return (
    `${formatTable([['task', 'greedy', 'sampled', 'tokens a pass'], ...rows])}\n\n` +
    `${where}, on ${cpus()[0].model.trim()}. Its own loop gave ${stockRate.toFixed(1)} tokens a ` +
    `second, and the same greedy reply to ${sum(greedy, (run) => Number(run.isSame))} of ${greedy.length} prompts.`
  );
}

/**
 * Prints each host's table, and with `write` puts it in the docs.
 * @param {{ hosts?: string[], write?: boolean }} options
 */
export async function benchGenerate({ hosts = Object.keys(HOSTS), write }) {
  const page = new URL('../docs/models.md', import.meta.url);
  for (const host of hosts) {
    console.log(`Measuring: generate in ${host}`);
    const table = report(await HOSTS[host]());
    console.log(`\n${table}\n`);
    if (write) writeFileSync(page, fillTables(readFileSync(page, 'utf8'), { [host]: table }));
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values, positionals } = parseArgs({
    options: { write: { type: 'boolean' } },
    allowPositionals: true,
  });
  const unknown = positionals.find((host) => !Object.hasOwn(HOSTS, host));
  if (unknown) {
    console.error(`There is no host "${unknown}"; choose from ${Object.keys(HOSTS).join(', ')}.`);
    process.exit(2);
  }
  await benchGenerate({ hosts: positionals.length ? positionals : undefined, ...values });
}
