// Limits, and a full disk.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { writeWhole } from '../../tools/eval/files.js';
import { methodNote } from '../../tools/eval/report.js';
import { EXACT, fileOf, newPath, run, SAMPLED } from './runs.js';

test('a run past a limit is refused before any work', async () => {
  await assert.rejects(run(['--n', '1000000000']), /--n has '1000000000'; .* from 1 to 65536/);
  await assert.rejects(run(['--threads', '1000000000']), /--threads .* from 1 to 1024/);
  const problems = Array(11).fill({ prompt: 'a', answer: 1 });
  await assert.rejects(run(['--n', '65536'], { problems }), /2162688 replies, .* takes 2000000/);
});

test('a full disk is blamed on the journal, and on no chain', async () => {
  for (const args of [SAMPLED, EXACT]) {
    const journal = newPath();
    function fillDisk() {
      rmSync(journal);
      symlinkSync('/dev/full', journal);
    }
    await assert.rejects(run(args, { journal, onProgress: fillDisk }), ({ message }) =>
      message.startsWith(`could not write ${journal}: ENOSPC`),
    );
  }
});

test('on a full disk, earlier results stay whole', async () => {
  const path = fileOf('earlier', 'results.json');
  symlinkSync('/dev/full', `${path}.partial`);
  await assert.rejects(writeWhole(path, 'later'), /could not write .*results\.json: ENOSPC/);
  assert.equal(readFileSync(path, 'utf8'), 'earlier');
  await writeWhole(path, 'later');
  assert.equal(readFileSync(path, 'utf8'), 'later');
});

test('results say which version marked them, and what it could not mark', async () => {
  const { marking, ...unversioned } = await run(SAMPLED);
  assert.match(methodNote({ marking, ...unversioned }), /marking version 2\./);
  assert.match(methodNote(unversioned), /marking version 1\./);
  unversioned.chains[1].unmarked = 3;
  assert.match(methodNote(unversioned), /3 replies took too long to mark/);
});
