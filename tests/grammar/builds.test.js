// The same masks natively as in the wasm, and whatever room the C has.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createVocabulary } from 'logit-sieve/text';
import { recordedVocabulary } from '../../recorded/index.js';
import { expectedResults, replay } from '../golden/grammar-replay.js';
import { grammarScript } from '../golden/grammar-scripts.js';
import { SANITIZE, buildNative } from '../support/native.js';
import { CASES } from './cases.js';
import { assertReplays } from './native.js';

const golden = readFileSync(new URL('../golden/grammars.txt', import.meta.url), 'utf8');
const flags = ['-O1', ...SANITIZE];

test('the wasm gives the golden results', async () => {
  assert.ok(expectedResults(golden).length > 400);
  assert.deepEqual(await replay(golden), expectedResults(golden));
});

test('so does the native library', () => {
  assertReplays(buildNative('grammar_replay'), golden);
});

test('clearing a small block changes no mask, under ASan and UBSan', async () => {
  const vocabulary = createVocabulary(recordedVocabulary().slice(0, 8000), { endTokens: [2] });
  const script = golden + (await grammarScript(vocabulary, CASES, 2));
  const clearings = assertReplays(buildNative('grammar_replay', { flags }), script, 400_000);
  assert.ok(clearings > 50, `${clearings} clearings`);
});

test('the C API, and random programs, under ASan and UBSan', () => {
  assert.equal(execFileSync(buildNative('grammar_api', { flags }), { encoding: 'utf8' }), 'ok\n');
});
