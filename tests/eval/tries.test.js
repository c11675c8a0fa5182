// Tries in the evaluation: the exact figures by hand, and real tries against them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COVERAGE } from '../../tools/eval/coverage.js';
import { methodNote, resultChart, resultTables } from '../../tools/eval/report.js';
import {
  assertClose,
  assertLikely,
  EXACT,
  newPath,
  PLAIN,
  PROBLEMS,
  run,
  SAMPLED,
  TOP_2,
} from './runs.js';
import { encode, END, standIn } from './stand-in.js';

const BOTH = ['--tries', '--spacing', 'stratified,even'];
const WAYS = ['independent', 'stratified', 'even', 'bound'];
const coverages = (spans, k) => WAYS.map((way) => COVERAGE[way](spans, k));

test('coverage keeps tiny chances, and both ends', () => {
  for (const value of coverages([[0.7, 1e-20]], 500))
    assert.ok(Math.abs(value / 5e-18 - 1) < 1e-12);
  assert.deepEqual(coverages([], 9), [0, 0, 0, 0]);
  for (const k of [1, 9]) assert.deepEqual(coverages([[0, 1]], k), [1, 1, 1, 1]);
});

test('coverage of spans that share a k-th, or an offset in two of them', () => {
  assertClose(
    coverages(
      [
        [0.1, 0.1],
        [0.3, 0.1],
      ],
      2,
    ),
    [0.36, 0.4, 0.4, 0.4],
  );
  assertClose(
    coverages(
      [
        [0.1, 0.1],
        [0.6, 0.1],
      ],
      2,
    ),
    [0.36, 0.36, 0.2, 0.4],
  );
  assertClose(coverages([[0.2, 0.6]], 2), [0.84, 0.84, 1, 1]);
});

test('the exact mode places each answer among the replies that rank above it', async () => {
  const [chain] = (await run([...EXACT, ...BOTH, '--k', '1,4'], { chains: [PLAIN] })).chains;
  // In quarters of [0, 1), the answers lie at 0 to 1.08, at 2 to 2.9, and at 1.2 to 1.8.
  assertClose(chain.tries.stratified.passAtK, [0.215, (1 + 0.9 + 0.6) / 3]);

  const [thirds] = (await run([...EXACT, ...BOTH, '--k', '3'], { chains: [PLAIN] })).chains;
  // In thirds: 0 to 0.81, 1.5 to 2.175, and 0.9 to 1.35.
  const expected = (0.81 + (1 - 0.5 * 0.825) + (1 - 0.9 * 0.65)) / 3;
  assertClose(thirds.tries.stratified.passAtK, [expected]);
  assertClose(thirds.tries.stratified.gain.passAtK, [expected - thirds.passAtK[0]]);
  for (const curve of [thirds.tries.even, thirds.bound]) assertClose(curve.passAtK, [3 * 0.215]);
});

test('real groups of k tries are solved as often as the exact mode says', async () => {
  const model = standIn({ endTokens: encode(`${END}\n`) });
  const chains = [PLAIN, TOP_2, [{ type: 'penalties', presence: 1 }]];
  const [n, ks] = [1501, [1, 3, 5]];
  const args = [...BOTH, '--k', ks.join()];
  const many = ['--n', `${n}`, '--max-tokens', '4', '--batch', '100'];
  for (const problem of PROBLEMS) {
    const options = { model, chains, problems: [problem] };
    const exact = await run([...args, '--exact'], options);
    const sampled = await run([...args, ...many], options);
    sampled.chains.forEach(({ tries }, c) => {
      for (const [spacing, { solved, passAtK }] of Object.entries(tries)) {
        ks.forEach((k, i) => {
          const groups = Math.floor(n / k);
          assertLikely(solved[i][0], groups, exact.chains[c].tries[spacing].passAtK[i]);
          assertClose([passAtK[i]], [solved[i][0] / groups]);
        });
      }
    });
  }
});

test('tries do not depend on the batch, and resume in the middle of a group', async () => {
  const args = [...SAMPLED, ...BOTH, '--n', '30', '--k', '7,30'];
  const expected = await run(args);
  const journal = newPath();
  const onProgress = (done) => assert.ok(done < 40, 'interrupted');
  await assert.rejects(run([...args, '--batch', '4'], { journal, onProgress }), /interrupted/);
  assert.deepEqual(await run([...args, '--batch', '9'], { journal }), expected);
});

test('--tries changes no other figure, and reuses the independent replies', async () => {
  const [journal, progress] = [newPath(), []];
  const args = [...SAMPLED, '--k', '1,5'];
  const before = await run(args, { journal });
  const now = await run([...args, '--tries'], {
    journal,
    onProgress: (...at) => progress.push(at),
  });
  assert.deepEqual(progress[0], [9 * 16, 9 * (16 + 15 + 15)]);
  now.chains.forEach(({ tries, ...rest }, i) => {
    assert.deepEqual(rest, before.chains[i]);
    assert.deepEqual(Object.keys(tries), ['stratified', 'distinct']);
  });
  assert.match(methodNote(now), / of 414 replies met/);
});

test('the tables and the chart show tries beside their chain', async () => {
  const results = await run([...EXACT, ...BOTH, '--k', '1,3'], { chains: [PLAIN] });
  const [own, gains] = resultTables(results, [1, 3]).split('Gains over independent samples');
  assert.match(own, /plain sampling: tries +\| 21\.5 .*\| 60\.4 /);
  assert.match(own, /plain sampling: bound +\| 21\.5 .*\| 64\.5 /);
  assert.match(gains, /plain sampling: even tries \| 0\.0 \[0\.0, 0\.0\] \| \+13\.5 /);
  assert.match(resultChart(results, 'title'), />plain sampling: even tries</);
});
