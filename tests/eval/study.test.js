// The statistics, and the design of the study.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rollup } from 'd3';
import { exactPassAtK } from '../../tools/eval/exact.js';
import { bootstrap } from '../../tools/eval/statistics.js';
import { analyze } from '../../tools/study/analysis.js';
import { METHODS, SETTINGS, TEMPERATURES, USUAL_CUTS } from '../../tools/study/methods.js';
import { EXAMPLES, generateProblems } from '../../tools/study/problems.js';
import { fillTables } from '../../tools/study/tables.js';

test('exact pass@k keeps tiny chances, and both ends', () => {
  assert.ok(Math.abs(exactPassAtK(1e-20, 500) / 5e-18 - 1) < 1e-12);
  assert.deepEqual([exactPassAtK(0, 9), exactPassAtK(1, 9)], [0, 1]);
});

test("the bootstrap's interval for a share is the normal one", () => {
  const scores = Array.from({ length: 1000 }, (_, i) => (i < 300 ? 1 : 0));
  const { mean, low, high } = bootstrap(1000)(scores);
  const reach = 1.96 * Math.sqrt((0.3 * 0.7) / 1000);
  assert.equal(mean, 0.3);
  // Leaves out 90% and 99% intervals, which differ by 0.005 and 0.009.
  assert.ok(Math.abs(low - (0.3 - reach)) < 0.003, `${low}`);
  assert.ok(Math.abs(high - (0.3 + reach)) < 0.003, `${high}`);
});

test('a paired interval is free of the spread between problems', () => {
  const baseline = Array.from({ length: 64 }, (_, i) => i / 128);
  const better = baseline.map((score) => score + 0.125);
  assert.deepEqual(bootstrap(64)(better, baseline), { mean: 0.125, low: 0.125, high: 0.125 });
});

test('the problems are distinct, rightly answered, and alike in both halves', () => {
  const problems = generateProblems(100);
  assert.equal(new Set(problems.map(({ prompt }) => prompt)).size, 1000);
  const sizes = rollup(
    problems,
    (group) => group.length,
    ({ family, heldOut }) => family + heldOut,
  );
  assert.deepEqual([...sizes.values()], Array(20).fill(50));
  for (const { prompt, answer } of problems) {
    assert.ok(!EXAMPLES.includes(prompt), prompt);
    const [a, b, c = 0] = prompt.match(/\d+/g).map(Number);
    let expected = a - b;
    if (/\+|more/.test(prompt)) expected = a + b - c;
    if (/\*|boxes/.test(prompt)) expected = a * b - c;
    assert.equal(answer, `${expected}`, prompt);
  }
});

test('every method with parameters has eight settings at each temperature', () => {
  for (const { method } of METHODS.filter(({ cuts }) => cuts.length)) {
    for (const heat of TEMPERATURES) {
      const own = SETTINGS.filter((one) => one.method === method && one.temperature === heat);
      assert.equal(new Set(own.map(({ chain }) => JSON.stringify(chain))).size, 8, method);
    }
  }
  const cuts = METHODS.flatMap((method) => method.cuts).map((cut) => JSON.stringify(cut));
  for (const cut of USUAL_CUTS) assert.ok(cuts.includes(JSON.stringify(cut)), cut.type);
});

test('a setting is chosen without a look at the held-out half', () => {
  const problems = [false, false, true, true].map((heldOut) => ({ heldOut }));
  const [sharp, broad, lucky] = SETTINGS.filter(({ method }) => method === 'minP');
  const chances = new Map([
    [sharp, [1, 0, 0.25, 0.25]],
    [broad, [0.1, 0.1, 0, 0]],
    [lucky, [0, 0, 1, 1]],
  ]);
  const { tuned, passAtK } = analyze(
    problems,
    SETTINGS.map((setting) => chances.get(setting) ?? [0, 0, 0, 0]),
  );
  assert.equal(tuned('minP', 1).chain, sharp.chain);
  assert.equal(tuned('minP', 100).chain, broad.chain);
  assert.ok(Math.abs(passAtK(tuned('minP', 1), 1).mean - 0.25) < 1e-15);
});

test('tables replace what stood in their places', () => {
  const page = (table) => `a\n<!-- table: x -->\n\n${table}\n\n<!-- end -->\nb<!-- end -->`;
  assert.equal(fillTables(page('old'), { x: '$1 new' }), page('$1 new'));
  assert.throws(() => fillTables(page('old'), { y: '' }), /no place for the table 'y'/);
});
