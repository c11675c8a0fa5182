// node bench/generate.js [node | chromium]... [--write]; see docs/generate.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ROOT, launchChromium, serve } from '../tests/support/browser.js';
import { formatTable } from '../tools/eval/table.js';
import { ensureModel } from '../tools/model/ensure.js';
import { fillTables } from '../tools/study/tables.js';
import { race } from './generate-race.js';
import { CHAINS, TASKS } from './generate-tasks.js';

/** @import { Run } from './generate-race.js' */

/** @type {Record<string, () => Promise<{ runs: Run[], where: string }>>} */
const HOSTS = {
  async node() {
    const { env, pipeline } = await import('@huggingface/transformers');
    const generator = await pipeline('text-generation', await ensureModel({ dtypes: ['fp32'] }), {
      dtype: 'fp32',
      session_options: { intraOpNumThreads: 1 },
    });
    const runs = await race(generator, { prompts: 3, copyTokens: 100, otherTokens: 56 });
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
  const runs = await race(generator, { prompts: 2, copyTokens: 64, otherTokens: 40 });
  return { runs, version: env.version };
}

/** @type {(runs: Run[], of: (run: Run) => number) => number} */
const sum = (runs, of) => runs.reduce((total, run) => total + of(run), 0);
/** @type {(runs: Run[]) => number} tokens a millisecond, once the prompt is read */
const rate = (runs) => sum(runs, (run) => run.restTokens) / sum(runs, (run) => run.restMs);
/** @type {(runs: Run[]) => number} */
const tokenCount = (runs) => sum(runs, (run) => run.tokens.length);
/** @type {(runs: Run[]) => number} */
const wholeRate = (runs) => tokenCount(runs) / sum(runs, (run) => run.firstMs + run.restMs);
const times = (/** @type {number} */ ratio) => `${ratio.toFixed(2)}×`;

/** @param {{ runs: Run[], where: string }} measured */
function report({ runs, where }) {
  const chains = Object.keys(CHAINS);
  /** @type {(contenders: string[], task?: string) => Run[]} */
  const of = (contenders, task) =>
    runs.filter((run) => contenders.includes(run.contender) && run.task === (task ?? run.task));
  const rows = Object.keys(TASKS).map((task) => {
    const [stock, both] = [of(['stock'], task), of(chains, task)];
    return [
      task,
      ...[both, ...chains.map((chain) => of([chain], task))].map((ours) =>
        times(rate(ours) / rate(stock)),
      ),
      times(wholeRate(both) / wholeRate(stock)),
      (tokenCount(both) / sum(both, (run) => run.passes ?? 0)).toFixed(1),
    ];
  });
  const heading = ['task', 'speed', ...chains, 'with the prompt', 'tokens a pass'];
  const same = of(['greedy']).filter((run) => !run.differs).length;
  return (
    `${formatTable([heading, ...rows])}\n\n${where}, on ${cpus()[0].model.trim()}. ` +
    `Its own loop gave ${(1000 * rate(of(['stock']))).toFixed(1)} tokens a second, and the same ` +
    `greedy reply to ${same} of ${of(['greedy']).length} prompts.`
  );
}

/**
 * Prints each host's table, and with `write` puts it in the docs.
 * @param {{ hosts?: string[], write?: boolean }} options
 */
export async function benchGenerate({ hosts = Object.keys(HOSTS), write }) {
  const page = new URL('../docs/generate.md', import.meta.url);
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
