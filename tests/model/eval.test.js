// A tiny evaluation of the real model, through the command line.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../tools/eval/cli.js', import.meta.url));
const EXAMPLE = new URL('../../examples/problems.jsonl', import.meta.url);

const folder = mkdtempSync(join(tmpdir(), 'sieve-eval-'));
after(() => rmSync(folder, { recursive: true }));
const read = (...path) => readFileSync(join(folder, ...path), 'utf8');
const results = (out) => JSON.parse(read(out, 'results.json'));

const lines = readFileSync(EXAMPLE, 'utf8').split('\n');
writeFileSync(join(folder, 'sums.jsonl'), lines.slice(0, 3).join('\n'));
writeFileSync(join(folder, 'hard.jsonl'), lines[1]);
writeFileSync(join(folder, 'story.jsonl'), lines[6]);
writeFileSync(join(folder, 'bad.jsonl'), `${lines[0]}\n\n{"prompt": "?"}`);
writeFileSync(
  join(folder, 'template.txt'),
  'Q: What is 14 + 23?\nA: 37\nQ: What is 3 * 6?\nA: 18\nQ: {prompt}\nA: \n',
);

function start(out, ...args) {
  const command = [CLI, '--out', out, '--threads', '1', ...args];
  const child = spawn(process.execPath, command, { cwd: folder });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
}

async function finish(out, ...args) {
  const outcome = await start(out, ...args).ended;
  assert.equal(outcome.code, 0, outcome.stderr);
  return outcome;
}

const CHAINS = [
  [{ type: 'temperature', value: 0 }],
  [{ type: 'entroP' }, { type: 'temperature', value: 0.7 }],
  [{ type: 'temperature', value: 1.5 }, { type: 'topW' }],
];
const FRAMING = ['--raw', '--template', 'template.txt', '--stop', '\\n'];
const SHORT = ['sums.jsonl', ...FRAMING, '--chains', JSON.stringify(CHAINS)];
const N = 120;
const MARKING = ['--max-tokens', '4', '--check', 'exact'];
const SAMPLED = [...SHORT, '--n', `${N}`, '--batch', '60', ...MARKING];

test('a killed run resumes, and its counts agree with the exact mode', async () => {
  const { child, ended } = start('sampled', ...SAMPLED);
  const wholeLines = () =>
    existsSync(join(folder, 'sampled', 'journal.jsonl'))
      ? read('sampled', 'journal.jsonl').split('\n').slice(0, -1)
      : [];
  while (child.exitCode === null && wholeLines().length < 3) await setTimeout(20);
  child.kill('SIGKILL');
  const killed = await ended;
  assert.equal(killed.code, null, killed.stderr);
  const kept = wholeLines();

  const { stdout, stderr } = await finish('sampled', ...SAMPLED);
  assert.match(stderr, new RegExp(`Resuming: ${60 * kept.length} of ${9 * N} replies`));
  assert.deepEqual(wholeLines().slice(0, kept.length), kept);
  assert.equal(wholeLines().length, 18, 'no batch is drawn twice');
  assert.match(stdout, /\| entroP, temperature 0\.7 +\| \d+\.\d \[/);
  assert.match(read('sampled', 'chart.svg'), /temperature 1\.5, topW/);

  await finish('exact', ...SHORT, '--exact');
  const [sampled, exact] = [results('sampled'), results('exact')];
  assert.ok(exact.chains[1].q.filter((q) => q > 0.1 && q < 0.9).length >= 2, 'chances to test');
  exact.chains.forEach(({ label, q }, chain) =>
    q.forEach((chance, problem) => {
      const right = sampled.chains[chain].right[problem];
      const slack = 4 * Math.sqrt(N * chance * (1 - chance)) + 1;
      assert.ok(Math.abs(right - N * chance) <= slack, `${label}: ${right} for q = ${chance}`);
    }),
  );
});

test('groups of real tries are solved as often as the exact mode says', async () => {
  const args = [
    'hard.jsonl',
    ...FRAMING,
    '--chains',
    JSON.stringify(CHAINS[1]),
    '--tries',
    '--k',
    '2',
  ];
  const { stdout } = await finish('tries', ...args, '--n', '80', '--batch', '160', ...MARKING);
  assert.match(stdout, /temperature 0\.7: distinct tries +\| +\d/);
  await finish('tries-exact', ...args, '--exact');
  const [sampled, exact] = ['tries', 'tries-exact'].map((out) => results(out).chains[0]);
  // The answer covers the first half of [0, 1), where one try of each pair falls.
  for (const { tries } of [exact, sampled]) assert.deepEqual(tries.stratified.passAtK, [1]);
  assert.ok(exact.passAtK[0] ** 40 < 0.001, 'independent samples would not pass');
});

test("replies through the chat template end at the model's stop token", async () => {
  await finish('chat', 'story.jsonl', '--chains', JSON.stringify(CHAINS[0]), '--n', '2');
  const { check, chains } = results('chat');
  const replies = read('chat', 'journal.jsonl');
  assert.deepEqual([check, chains[0].unfinished, chains[0].right], ['numeric', 0, [2]], replies);
});

test('a bad line stops the run with its number', async () => {
  const { code, stderr } = await start('bad', 'bad.jsonl').ended;
  assert.equal(code, 1);
  assert.match(stderr, /^eval: bad.jsonl: line 3: "answer" must be/);
});
