import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { intervalOf, ranking, temperatures } from '../../web/demo/data/study.js';

const STUDIES = new URL('../../studies/', import.meta.url);
const read = (path) => readFileSync(new URL(path, STUDIES), 'utf8');
const pages = readdirSync(STUDIES).filter((name) => /^evaluation.*\.md$/.test(name));

test('with the temperature tuned too, each score is that of the study’s own table', () => {
  const table = pages.map(read).join('').split('<!-- table: tuned -->')[1].split('<!-- end -->')[0];
  const [heading, , ...rows] = table
    .trim()
    .split('\n')
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
  const { settings, ks: allKs } = JSON.parse(read('data/study-settings.json'));
  const ks = heading.slice(1).map((cell) => Number(cell.replace('pass@', '')));
  assert.ok(ks.length >= 3 && rows.length >= 10);
  ks.forEach((k, column) => {
    const ranked = ranking(k, 0);
    for (const [label, ...cells] of rows) {
      const { method, score } = ranked.find(({ name }) => name === label);
      // The data file is rounded, so it can show a tie between settings that the study told apart.
      const own = settings.filter((one) => one.method === method);
      const at = allKs.indexOf(k);
      const best = Math.max(...own.map(({ tuning }) => tuning[at]));
      const tied = own
        .filter(({ tuning }) => tuning[at] === best)
        .map(({ heldOut }) => heldOut[at]);
      assert.ok(tied.includes(score), `${label} at k = ${k}`);
      assert.ok(
        tied.some((one) => Math.abs(100 * one - parseFloat(cells[column])) < 0.06),
        label,
      );
    }
  });
});

test('at a fixed temperature, each score is that of the study’s curve', () => {
  for (const { method, temperature, tunedFor, passAtK } of JSON.parse(
    read('data/study-curves.json'),
  ).curves) {
    assert.ok(temperatures.includes(temperature));
    const { score } = ranking(tunedFor, temperature).find((one) => one.method === method);
    assert.equal(
      score,
      passAtK[tunedFor === 1 ? 0 : 6],
      `${method} at ${temperature}, k = ${tunedFor}`,
    );
  }
});

test('an interval is Wilson’s, and about as wide as the study’s bootstrap or wider', () => {
  // 250 of 500: 0.5 ± 1.96 / (2·√(500 + 1.96²)).
  assert.deepEqual(
    intervalOf(0.5).map((end) => end.toFixed(4)),
    ['0.4563', '0.5437'],
  );
  for (const { passAtK, low, high } of JSON.parse(read('data/study-curves.json')).curves) {
    passAtK.forEach((score, i) => {
      const [from, to] = intervalOf(score);
      assert.ok(to - from > 0.9 * (high[i] - low[i]), `${score}`);
    });
  }
});
