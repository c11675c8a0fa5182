import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createVocabulary } from 'logit-sieve/text';
import { recordedVocabulary } from '../../recorded/index.js';
import { expectedResults } from '../golden/grammar-replay.js';
import { grammarScript } from '../golden/grammar-scripts.js';
import { CASES } from './cases.js';

export const goldenGrammars = () =>
  readFileSync(new URL('../golden/grammars.txt', import.meta.url), 'utf8');

/** The golden script, and replies in enough real tokens to fill a small block often. */
export async function crampedScript() {
  const vocabulary = createVocabulary(recordedVocabulary().slice(0, 8000), { endTokens: [2] });
  return goldenGrammars() + (await grammarScript(vocabulary, CASES, 2));
}

/**
 * Runs a grammar script natively, and returns how often a block was cleared. `command` is a
 * grammar_replay program, after an emulator if need be.
 */
export function assertReplays(command, script, spareBytes = 2 ** 24) {
  const [program, ...args] = [command, String(spareBytes)].flat();
  const output = execFileSync(program, args, {
    input: script,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const lines = output.trimEnd().split('\n');
  assert.deepEqual(lines.slice(0, -1), expectedResults(script));
  return Number(lines.at(-1).match(/\d+/));
}
