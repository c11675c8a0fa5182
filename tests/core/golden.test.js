import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as library from 'logit-sieve';
import { expectedResults, replay } from '../golden/replay.js';
import { recordedRow } from '../golden/scripts.js';
import { goldenScript } from '../support/native.js';

const script = goldenScript();

test('the wasm gives the golden results', async () => {
  assert.deepEqual(await replay(script, library, recordedRow), expectedResults(script));
});

test('the golden vectors use every stage', () => {
  const codes = new Set([...script.matchAll(/^(?:stage|named) (\d+)/gm)].map((match) => match[1]));
  assert.equal(codes.size, Object.keys(library.STAGES).length);
});
