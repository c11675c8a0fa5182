// The evaluation tool as a user gets it: from the tarball, in a project outside the repository.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { ensureModel } from '../../tools/model/ensure.js';
import { installPacked } from '../support/package.js';

const project = installPacked();
const evaluate = (...args) => project.run('npm', 'exec', '--', 'logit-sieve-eval', ...args);
const problem = { prompt: '1 + 1 = 2\n1 + 2 = 3\n2 + 2 =', answer: '\\sqrt{16}' };
project.write('sums.jsonl', JSON.stringify(problem));

test('with nothing else installed, --help works', () => {
  assert.match(evaluate('--help'), /^Usage: logit-sieve-eval PROBLEMS/);
});

test('it names the packages that it needs, and runs with just those', async () => {
  let names;
  assert.throws(
    () => evaluate('sums.jsonl'),
    ({ stderr }) => (names = stderr.match(/npm install .*/)[0].match(/\S+(?=@\d)/g)).length > 0,
  );
  // The project is offline. tests/release/eval-install.test.js runs the command itself.
  for (const name of names) {
    const link = join(project.folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(fileURLToPath(new URL(`../../node_modules/${name}`, import.meta.url)), link);
  }

  const model = await ensureModel({ dtypes: ['fp32'] });
  const greedy = '[{"type":"temperature","value":0}]';
  const options = ['--model', model, '--chains', greedy, '--n', '2', '--raw', '--stop', '\\n'];
  assert.match(evaluate('sums.jsonl', ...options), /\| temperature 0 +\| 100\.0 \[/);
  const read = (file) => readFileSync(join(project.folder, 'build/eval/sums', file), 'utf8');
  assert.deepEqual(JSON.parse(read('results.json')).chains[0].right, [2]);
  assert.match(read('chart.svg'), /^<svg/);
});
