// A check of the user's own, well and badly behaved.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { fileOf, GREEDY, PROBLEMS, run, SAMPLED } from './runs.js';

const using = (source) => [...SAMPLED, '--check', fileOf(source, 'check.mjs')];

test("the check sees the problem's own fields, and its failure names the line", async () => {
  const args = using('export default async (reply, { among }) => among.includes(reply);');
  const problems = [{ prompt: 'a', answer: 'any', among: ['7', '12'] }, PROBLEMS[1]];
  const { chains } = await run(args, { problems: problems.slice(0, 1), chains: [GREEDY] });
  assert.deepEqual(chains[0].right, [16]);
  await assert.rejects(run(args, { problems }), /check.mjs failed on line 2's problem/);
});

test("it takes HumanEval's lines, which have no answer, and answers of any type", async () => {
  const args = using(`export default (reply, { test, answer, line }) =>
    test ? eval(test)(reply) : answer.includes(reply) && line === 3;`);
  const problems = [
    { task_id: 'HumanEval/0', prompt: 'a', entry_point: 'f', test: '(f) => f === "12"' },
    { task_id: 'HumanEval/1', prompt: 'b', entry_point: 'f', test: '(f) => f === "2"' },
    { prompt: 'c', answer: ['11', '12'] },
  ];
  const { chains } = await run(args, { problems, chains: [GREEDY] });
  assert.deepEqual(chains[0].right, [16, 0, 16]);
});

test('a check that hangs, loops, exits or gives no verdict is an error that says so', async () => {
  for (const [body, message] of [
    ['new Promise(() => {})', 'it gave no answer in 1 s; --check-timeout'],
    ['{ for (;;); }', 'it gave no answer in 1 s'],
    ['process.exit(0)', 'its process ended with code 0'],
    ['1', 'it returned 1, not true or false'],
  ]) {
    const limit = message.includes('1 s') ? ['--check-timeout', '1'] : [];
    await assert.rejects(
      run([...using(`export default () => ${body};`), ...limit]),
      new RegExp(`check.mjs failed on line 1's problem: ${message}`),
    );
  }
  await assert.rejects(run(using('export const x = 1;')), /check.mjs: it must export a function/);
  await assert.rejects(run(using('import "./absent.mjs";')), /check.mjs: Cannot find module/);
});

/** A program that asks a check for one verdict. Its stdout closes once every process has gone. */
function askOnce(verdict) {
  const check = fileOf(
    `import { spawn } from 'node:child_process';
     spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' });
     process.on('exit', () => console.log('tidied'));
     export default () => ${verdict};`,
    'keeper.mjs',
  );
  const program = fileOf(
    `import { startOwnCheck } from '${new URL('../../tools/eval/own-check.js', import.meta.url)}';
     const ask = await startOwnCheck(process.argv[2], 600);
     console.log(await ask('reply', {}));`,
    'program.mjs',
  );
  return spawn(process.execPath, [program, check], { stdio: ['ignore', 'pipe', 'inherit'] });
}

test('a check that keeps a child process lets the run end, and the child ends too', async () => {
  const child = askOnce('true');
  const [[code], output] = await Promise.all([once(child, 'close'), text(child.stdout)]);
  assert.deepEqual([code, output], [0, 'true\ntidied\n']);
});

test('an interrupt ends a check that is stuck, and its child', async () => {
  const child = askOnce('{ console.log("stuck"); for (;;); }');
  child.stdout.once('data', () => child.kill('SIGINT'));
  assert.deepEqual(await once(child, 'close'), [130, null]);
});
