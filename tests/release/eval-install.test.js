// The evaluation tool after the install command that it prints, with the registry's newest packages.
import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { installPacked } from '../support/package.js';

test('the printed command installs all that the tool needs for a hub model', () => {
  const { folder: cwd, write } = installPacked();
  write('sums.jsonl', '{"prompt": "What is 2 * 2?", "answer": 4}');
  const args = ['logit-sieve-eval', 'sums.jsonl', '--n', '2', '--max-tokens', '30', '--tries'];
  const evaluate = () => spawnSync('npx', ['--no', ...args], { cwd, encoding: 'utf8' });

  execSync(evaluate().stderr.match(/npm install .*/)[0], { cwd });
  const { status, stdout, stderr } = evaluate();
  assert.equal(status, 0, stderr);
  assert.match(stdout, /\| entroP: tries +\| +\d+\.\d \[/);
  assert.match(stderr, /replies, .* left/);
});
