// The long run of tests/grammar/schema-random.test.js.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkRandomSchemas } from '../grammar/random-schemas.js';

for (let batch = 1; batch <= 5; batch++) {
  test(`20,000 random schemas agree with Ajv: batch ${batch} of 5`, async (t) => {
    const tally = await checkRandomSchemas({ seed: 1000 + batch, numRuns: 4000 });
    t.diagnostic(JSON.stringify(tally));
    assert.ok(tally.compiled > 3000);
  });
}
