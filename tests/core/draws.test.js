// Tokens are drawn as often as their probabilities say, and independently.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from '../../web/index.js';
import { recordedRows } from '../../recorded/index.js';
import { Reference } from '../reference/index.js';
import { range, sum } from '../reference/math.js';

/**
 * Pearson's chi-square as a standard normal score (Wilson and Hilferty 1931). Outcomes are pooled,
 * in order, until each cell expects 20 draws.
 */
function chiSquareScore(draws, { ids, probs }) {
  const counts = new Map(ids.map((id) => [id, 0]));
  for (const id of draws) {
    assert.ok(counts.has(id), `drew ${id}, which was cut`);
    counts.set(id, counts.get(id) + 1);
  }
  const cells = [];
  let left = draws.length;
  for (const [rank, id] of ids.entries()) {
    if (rank === 0 || (cells.at(-1).expected >= 20 && left >= 20))
      cells.push({ seen: 0, expected: 0 });
    cells.at(-1).seen += counts.get(id);
    cells.at(-1).expected += probs[rank] * draws.length;
    left -= probs[rank] * draws.length;
  }
  const freedom = cells.length - 1;
  const chiSquare = sum(cells.map(({ seen, expected }) => (seen - expected) ** 2 / expected));
  return (Math.cbrt(chiSquare / freedom) - 1 + 2 / (9 * freedom)) / Math.sqrt(2 / (9 * freedom));
}

/** Too good a fit fails too. Chance alone fails one seed in 16,000. */
function assertFits(draws, distribution) {
  const score = chiSquareScore(draws, distribution);
  assert.ok(Math.abs(score) < 4, `the chi-square score is ${score}`);
}

const exact = (chain, row) => new Reference({ chain }).filter(row);
const evenly = (count) => ({ ids: range(count), probs: Array(count).fill(1 / count) });

async function draw(chain, row, count) {
  const sampler = await createSampler({ chain, seed: 1 });
  return range(count).map(() => sampler.sample(row));
}

const wavy = Float32Array.from({ length: 131 }, (_, id) => 2 * Math.sin(id * id));
const story = recordedRows().find(({ name }) => name === 'story-name').logits;

for (const [name, chain, row, count] of [
  ['plain sampling', [], wavy, 100_000],
  ['a row of equal logits', [], new Float32Array(1001), 50_000],
  [
    'top-p, then temperature',
    [
      { type: 'topP', p: 0.8 },
      { type: 'temperature', value: 0.6 },
    ],
    wavy,
    50_000,
  ],
  ['a cut that is no prefix', [{ type: 'typical', p: 0.5 }], wavy, 20_000],
  ['infinite logits', [], wavy.map((logit) => (logit > 1.9 ? Infinity : logit)), 20_000],
  ['entro-p on a real row', [{ type: 'entroP' }], story, 10_000],
  ['the whole of a real row', [], story, 5000],
]) {
  test(`the draws fit ${name}`, async () => {
    assertFits(await draw(chain, row, count), exact(chain, row));
  });
}

test('the check tells a temperature of 1.05 from 1', async () => {
  const draws = await draw([{ type: 'temperature', value: 1.05 }], wavy, 100_000);
  assert.ok(chiSquareScore(draws, exact([], wavy)) > 4);
});

test('one draw says nothing of the next', async () => {
  const draws = await draw([], new Float32Array(8), 40_000);
  assertFits(
    range(20_000).map((i) => 8 * draws[2 * i] + draws[2 * i + 1]),
    evenly(64),
  );
});

test('neighbouring seeds, and forks of one sampler, draw independently', async () => {
  const row = new Float32Array(16);
  const sampler = await createSampler({ chain: [], vocabSize: 16, seed: 1 });
  const fromFork = () => {
    const fork = sampler.fork();
    const token = fork.sample(row);
    fork.dispose();
    return token;
  };
  const fromSeed = (seed) => {
    sampler.reset({ seed });
    return sampler.sample(row);
  };
  assertFits(range(2000).map(fromFork), evenly(16));
  assertFits(range(10_000).map(fromSeed), evenly(16));
});

test("XTC's coin comes up as often as asked, apart from the draw", async () => {
  const row = Float32Array.from([0.4, 0.3, 0.2, 0.06, 0.04], Math.log);
  const draws = await draw([{ type: 'xtc', probability: 0.3, threshold: 0.1 }], row, 50_000);
  // Three times in ten, the last three tokens share everything.
  assertFits(draws, { ids: range(5), probs: [0.28, 0.21, 0.14 + 0.2, 0.042 + 0.06, 0.028 + 0.04] });
});

test('a uniform exactly at a boundary draws the later token', async () => {
  const sampler = await createSampler({ chain: [] });
  const row = new Float32Array(128);
  for (const id of range(128)) {
    assert.equal(sampler.sample(row, { uniform: id / 128 }), id);
    assert.equal(sampler.sample(row, { uniform: (id + 1) / 128 - 2 ** -53 }), id);
  }
});
