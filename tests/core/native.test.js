import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import * as library from 'logit-sieve';
import { expectedResults, replay } from '../golden/replay.js';
import {
  banScript,
  penaltyScript,
  randomScript,
  recordedRow,
  repeat,
  wideScript,
} from '../golden/scripts.js';
import { assertKnownAnswer, knownAnswers } from '../support/known-answers.js';
import { SANITIZE, buildNative, goldenScript, replayNatively } from '../support/native.js';
import { nativeSampler } from '../support/native-sampler.js';

const BUILDS = {
  SIMD: ['-O2'],
  'plain C': ['-O1', '-DSIEVE_PLAIN'],
  'SIMD under ASan and UBSan': ['-O1', ...SANITIZE],
};

for (const [name, flags] of Object.entries(BUILDS)) {
  describe(`native, ${name}`, () => {
    test('gives the golden results', () => {
      const script = goldenScript();
      const results = replayNatively(buildNative('replay', { flags }), script);
      assert.deepEqual(results, expectedResults(script));
    });

    test('gives the known answers', async () => {
      const program = buildNative('replay', { flags });
      // A misspelt parameter cannot be written in C, where they go by position.
      for (const expected of knownAnswers().filter(({ name }) => name !== 'misspelt parameter')) {
        await assertKnownAnswer(expected, (options) => nativeSampler(program, options)).catch(
          (cause) => assert.fail(new Error(expected.name, { cause })),
        );
      }
    });

    for (const program of ['api', 'text_api', 'match', 'numerics', 'random_inputs']) {
      test(`passes ${program}.c`, () => {
        assert.equal(execFileSync(buildNative(program, { flags }), { encoding: 'utf8' }), 'ok\n');
      });
    }
  });
}

test('the fast paths give the bits of a build that lists and sorts everything', async () => {
  const program = buildNative('replay', { flags: ['-O2', '-DSIEVE_NO_SHORTCUTS'] });
  const lengths = [...repeat([70, 700, 3000, 5000, 9000], 88), ...repeat([undefined], 44)];
  const script = randomScript(2, lengths, 3);
  assert.deepEqual(await replay(script, library, recordedRow), replayNatively(program, script));
});

test('so do penalties that pass over the tail, whether or not the cut then reaches it', async () => {
  const program = buildNative('replay', { flags: ['-O2', '-DSIEVE_NO_SHORTCUTS'] });
  const script = penaltyScript(4, 300);
  assert.deepEqual(await replay(script, library, recordedRow), replayNatively(program, script));
});

test('so do bans that look only at the tokens that could survive', async () => {
  const program = buildNative('replay', { flags: ['-O2', '-DSIEVE_NO_SHORTCUTS'] });
  const script = banScript(5, 150);
  assert.deepEqual(await replay(script, library, recordedRow), replayNatively(program, script));
});

test('so do cuts that leave the row open, and draws that come before their cut', async () => {
  const program = buildNative('replay', { flags: ['-O2', '-DSIEVE_NO_SHORTCUTS'] });
  const script = wideScript(6, 250);
  assert.deepEqual(await replay(script, library, recordedRow), replayNatively(program, script));
});
