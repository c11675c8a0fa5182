// The design of the study, and its measures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rollup } from 'd3';
import { analyze } from '../../tools/study/analysis.js';
import {
  LONG_SAMPLING,
  METHODS,
  SETTINGS,
  TEMPERATURES,
  USUAL_CUTS,
} from '../../tools/study/methods.js';
import { EXAMPLES, generateLongProblems, generateProblems } from '../../tools/study/problems.js';
import { fillTables } from '../../tools/study/tables.js';
import { passAcross, voteFor } from '../../tools/study/tries.js';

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
    SETTINGS.map((setting) => (chances.get(setting) ?? [0, 0, 0, 0]).map((q) => [[0, q]])),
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

test("the long task's problems are distinct and rightly answered", () => {
  const problems = generateLongProblems(LONG_SAMPLING.problems);
  assert.equal(new Set(problems.map(({ prompt }) => prompt)).size, problems.length);
  for (const { prompt, answer } of problems) {
    const [has, finds, loses, buys] = prompt.match(/\d+/g).map(Number);
    assert.equal(answer, `${has + finds - loses + buys}`, prompt);
  }
});

test('a majority vote shares a tie, and leaves out replies with no answer', () => {
  assert.equal(voteFor(['7', '8', '7'], '7'), 1);
  assert.equal(voteFor(['7', '8', '8'], '7'), 0);
  assert.equal(voteFor(['7', '8', '9', '8', '7'], '7'), 0.5);
  assert.equal(voteFor([undefined, undefined, '7'], '7'), 1);
  assert.equal(voteFor([undefined], '7'), 0);
});

test('one try from each group has the pass@k of independent samples', () => {
  // Of two tries, the first is right with chance 0.6 and the second never: q is 0.3.
  const outcomes = [
    [[true, false], 0.6],
    [[false, false], 0.4],
  ];
  let expected = 0;
  for (const [one, p] of outcomes) {
    for (const [other, q] of outcomes) expected += p * q * passAcross([one, other]);
  }
  assert.ok(Math.abs(expected - (1 - 0.7 ** 2)) < 1e-12);
});
