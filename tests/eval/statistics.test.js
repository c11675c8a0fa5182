// The intervals.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { range, sum } from 'd3';
import { bootstrap } from '../../tools/eval/statistics.js';

const ones = (right, count) => range(count).map((i) => +(i < right));

/** The chance of each count of successes. */
function binomial(count, rate) {
  const chances = [(1 - rate) ** count];
  for (let i = 0; i < count; i++) {
    chances.push((chances[i] * (count - i) * rate) / ((i + 1) * (1 - rate)));
  }
  return chances;
}

test('the interval for a share of many problems is the normal one', () => {
  const { mean, low, high } = bootstrap(1000)(ones(300, 1000));
  const reach = 1.96 * Math.sqrt((0.3 * 0.7) / 1000);
  assert.equal(mean, 0.3);
  // Leaves out 90% and 99% intervals, which differ by 0.005 and 0.009.
  assert.ok(Math.abs(low - (0.3 - reach)) < 0.003, `${low}`);
  assert.ok(Math.abs(high - (0.3 + reach)) < 0.003, `${high}`);
});

test('200 problems, all unsolved or all solved, leave the doubt of the binomial law', () => {
  const estimate = bootstrap(200);
  const doubt = 1 - 0.025 ** (1 / 200);
  const [none, all] = [0, 200].map((right) => estimate(ones(right, 200)));
  assert.deepEqual([none.low, all.high], [0, 1]);
  const same = estimate(ones(0, 200), ones(0, 200));
  for (const end of [none.high, 1 - all.low, same.high, -same.low]) {
    assert.ok(Math.abs(end / doubt - 1) < 0.1, `${end} for ${doubt}`);
  }
});

test('intervals cover the true rate, and the true difference, 95% of the time', () => {
  for (const count of [8, 50, 200]) {
    const estimate = bootstrap(count);
    const shares = range(count + 1).map((right) => estimate(ones(right, count)));
    const losses = range(count + 1).map((right) => estimate(ones(0, count), ones(right, count)));
    for (const rate of [0.002, 0.01, 0.05, 0.3, 0.5, 0.9]) {
      for (const [intervals, truth] of [
        [shares, rate],
        [losses, -rate],
      ]) {
        const covered = sum(binomial(count, rate), (chance, right) => {
          const { low, high } = intervals[right];
          return low <= truth && truth <= high ? chance : 0;
        });
        // Each end is a quantile of 2,000 resamples, so its tail is 2.5% give or take 0.35.
        assert.ok(covered >= 0.94, `${covered} for ${truth} on ${count} problems`);
      }
    }
  }
});

test('a paired interval is free of the spread between problems', () => {
  const estimate = bootstrap(64);
  const [flat, spread] = [() => 0.25, (i) => i / 128].map((score) => {
    const baseline = range(64).map(score);
    return estimate(
      baseline.map((own) => own + 0.125),
      baseline,
    );
  });
  assert.deepEqual(spread, flat);
  assert.ok(flat.mean === 0.125 && flat.low > 0.1 && flat.high < 0.126, JSON.stringify(flat));
});
