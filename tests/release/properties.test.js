// The long run of tests/core/properties.test.js.
import { test } from 'node:test';
import { runs } from '../support/arbitraries.js';
import { checkRuns } from '../support/differential.js';
import { recordedRuns } from '../support/recorded-runs.js';

for (let batch = 1; batch <= 20; batch++) {
  test(`a million random runs match the reference: batch ${batch} of 20`, async (t) => {
    const tally = await checkRuns(runs, { seed: 1000 + batch, numRuns: 50_000 });
    t.diagnostic(String(tally));
    tally.assertRare({ close: 0.04, excused: 0.01 });
  });
}

test('random chains match the reference on real rows', async (t) => {
  const tally = await checkRuns(recordedRuns, { seed: 1, numRuns: 200 });
  t.diagnostic(String(tally));
  tally.assertRare({ close: 0.05, excused: 0.01 });
});
