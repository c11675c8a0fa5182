// The library against the float64 reference. tests/release/properties.test.js is the long run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { STAGES } from '../../web/index.js';
import { REFERENCE_STAGES } from '../reference/index.js';
import { chains, runs, runsOf, stages } from '../support/arbitraries.js';
import { checkRun, checkRuns, Tally } from '../support/differential.js';
import { recordedRun } from '../support/recorded-runs.js';

const RARE = { close: 0.04, excused: 0.01 };

test('every stage has a reference and an arbitrary', () => {
  const types = new Set(Object.keys(STAGES));
  assert.deepEqual(new Set(Object.keys(REFERENCE_STAGES)), types);
  assert.deepEqual(new Set(Object.keys(stages)), types);
});

test('random chains match the reference', async () => {
  (await checkRuns(runs, { seed: 1, numRuns: 2000 })).assertRare(RARE);
});

test('random chains match the reference on rows of several thousand', async () => {
  const long = runsOf(chains, fc.integer({ min: 1000, max: 9000 }));
  (await checkRuns(long, { seed: 4, numRuns: 30 })).assertRare({ close: 0.25, excused: 0.05 });
});

// The smallest input of each fault that these properties have found.
for (const [name, chain, row] of [
  [
    'topWExact breaks an exact tie by rank',
    [{ type: 'topWExact', beta: 0, geometry: 0 }],
    [0.25, 4.0625],
  ],
  [
    "Mirostat 1's k survives a huge exponent",
    [
      { type: 'temperature', value: 1e-300 },
      { type: 'mirostat', tau: 30, version: 1 },
    ],
    [0, 1, 2],
  ],
]) {
  test(name, async () => {
    const tally = new Tally();
    await checkRun({ options: { chain }, steps: [{ row }] }, tally);
    tally.assertRare({ close: 0, excused: 0 });
  });
}

for (const [type, stage] of Object.entries(stages)) {
  test(`${type} alone matches the reference`, async () => {
    const tally = await checkRuns(runsOf(fc.tuple(stage)), { seed: 2, numRuns: 100 });
    tally.assertRare({ close: 0.2, excused: 0.05 });
  });
}

test('topWExact finds the subset that brute force finds', async () => {
  const stage = fc.tuple(stages.topWExact, fc.integer({ min: 7, max: 12 }));
  const chain = stage.map(([rest, pool]) => [{ ...rest, pool }]);
  const oneStep = runsOf(chain, fc.integer({ min: 12, max: 40 })).map((run) => ({
    ...run,
    steps: run.steps.slice(0, 1),
  }));
  (await checkRuns(oneStep, { seed: 3, numRuns: 40 })).assertRare({ close: 0.3, excused: 0.05 });
});

test('every stage matches the reference on real rows', async () => {
  const warm = { type: 'temperature', value: 1.3 };
  const realistic = [
    [warm, { type: 'topK', k: 40 }],
    [warm, { type: 'topP', p: 0.9 }],
    [{ type: 'minP', p: 0.01 }, warm],
    [{ type: 'entroP' }, warm],
    [warm, { type: 'topH' }],
    [warm, { type: 'topH', rule: 'transformers' }],
    [warm, { type: 'topW', beta: 4 }],
    [warm, { type: 'topWExact', pool: 8 }],
    [{ type: 'typical', p: 0.8 }],
    [
      { type: 'epsilon', epsilon: 3e-4 },
      { type: 'xtc', probability: 0.5 },
    ],
    [
      { type: 'dynamicTemperature', value: 1, range: 0.5 },
      { type: 'eta', epsilon: 3e-4 },
    ],
    [
      { type: 'penalties', repeat: 1.3, presence: 0.5 },
      { type: 'topA', a: 0.2 },
    ],
    [
      { type: 'noRepeatNgram', n: 3 },
      { type: 'topNSigma', n: 1.5 },
    ],
    [{ type: 'dry', multiplier: 0.8 }, warm, { type: 'pLess' }],
    [{ type: 'logitBias', bias: { 5000: 12 }, ban: [198] }, { type: 'mirostat' }],
    [{ type: 'mirostat', version: 1 }],
    [
      { type: 'minP', p: 0.001 },
      { type: 'adaptiveP', target: 0.3 },
    ],
    [],
  ];
  const tally = new Tally();
  for (const [index, chain] of realistic.entries())
    await checkRun(recordedRun(chain, 6 + index, 2), tally);
  tally.assertRare({ close: 0.25, excused: 0 });
});

test('a token that moves the score of Top-W by an ulp is too close to call', async () => {
  const tally = new Tally();
  const chain = [{ type: 'topW', lambda: 0, geometry: 0 }];
  await checkRun({ options: { chain }, steps: [{ row: [0, -0.5, -35] }] }, tally);
  assert.equal(tally.close, 1);
});
