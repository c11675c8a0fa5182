// The same masks natively as in the wasm, and whatever room the C has.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { expectedResults, replay } from '../golden/grammar-replay.js';
import { SANITIZE, buildNative } from '../support/native.js';
import { assertReplays, crampedScript, goldenGrammars } from './native.js';

const golden = goldenGrammars();
const flags = ['-O1', ...SANITIZE];

test('the wasm gives the golden results', async () => {
  assert.ok(expectedResults(golden).length > 400);
  assert.deepEqual(await replay(golden), expectedResults(golden));
});

test('so does the native library', () => {
  assertReplays(buildNative('grammar_replay'), golden);
});

test('clearing a small block changes no mask, under ASan and UBSan', async () => {
  const script = await crampedScript();
  const clearings = assertReplays(buildNative('grammar_replay', { flags }), script, 400_000);
  assert.ok(clearings > 10, `${clearings} clearings`);
});

test('the C API, and random programs, under ASan and UBSan', () => {
  assert.equal(execFileSync(buildNative('grammar_api', { flags }), { encoding: 'utf8' }), 'ok\n');
});
