import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { expectedResults } from '../golden/grammar-replay.js';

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
