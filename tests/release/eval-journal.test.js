// Writes and reads half a gigabyte.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { openJournal } from '../../tools/eval/journal.js';
import { newPath } from '../eval/runs.js';

test('a journal longer than the longest string opens', async () => {
  const path = newPath();
  const list = (await openJournal(path)).listFor('inputs');
  list.put(0, ['x'.repeat(2 ** 16)]);
  const line = readFileSync(path);
  while (statSync(path).size <= 2 ** 29) appendFileSync(path, line);
  list.put(1, ['last']);
  const { values } = (await openJournal(path)).listFor('inputs');
  assert.deepEqual([values[0].length, values[1]], [2 ** 16, 'last']);
});
