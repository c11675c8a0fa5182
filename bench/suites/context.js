// What a step is small against: the model's own time, and starting up.
import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { createSampler } from 'logit-sieve';
import { formatTable } from '../../tools/eval/table.js';
import { loadModel } from '../../tools/model/index.js';
import { CASES } from '../cases.js';
import { figure } from '../figures.js';
import { summarise } from '../measure.js';

export async function share() {
  const model = await loadModel();
  const lines = [];
  for (const { name, chain } of CASES.filter(({ name }) => name === 'top-p 0.9')) {
    const sampler = await createSampler({ chain, seed: 1 });
    await model.rewind(0);
    let [row] = await model.read(model.chatIds('Write a long story about a lighthouse.'), 1);
    const [forward, sampling] = /** @type {number[][]} */ ([[], []]);
    for (let step = 0; step < 100; step++) {
      const start = performance.now();
      const token = sampler.sample(row);
      const drawn = performance.now();
      [row] = await model.read([token], 1);
      sampling.push((drawn - start) * 1000);
      forward.push((performance.now() - drawn) * 1000);
    }
    const [theirs, ours] = [forward, sampling].map((times) => summarise(times).mean);
    lines.push([
      name,
      figure(theirs),
      figure(ours),
      `${((100 * ours) / (theirs + ours)).toFixed(2)}%`,
    ]);
  }
  await model.release();
  const heading = ['chain', 'model, µs', 'sampling, µs', 'share'];
  return { share: formatTable([heading, ...lines]) };
}

export async function startUp() {
  const outfile = 'build/start-up-bundle.js';
  buildSync({ entryPoints: ['web/index.js'], bundle: true, minify: true, format: 'esm', outfile });
  const timeOf = (/** @type {string} */ entry) =>
    Number(execFileSync(process.execPath, ['bench/start-up.js', entry], { encoding: 'utf8' }));
  const runs = Array.from({ length: 9 }, () => ['logit-sieve', `../${outfile}`].map(timeOf));
  const medians = [0, 1].map((i) => figure(summarise(runs.map((run) => run[i])).median));
  return {
    'start-up': formatTable([
      ['from', 'its files', 'a bundle'],
      ['`import` to the first token, ms', ...medians],
    ]),
  };
}
