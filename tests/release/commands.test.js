// Runs the docs' shell blocks in a fresh clone of HEAD. Servers, installs, the test suites, the
// benchmark and the study have checks of their own, or run for too long.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ROOT } from '../support/browser.js';
import { snippets } from '../support/snippets.js';
import { ensureDebianPackages } from '../support/system.js';

await ensureDebianPackages(['pkg-config']);
const clone = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
after(() => rmSync(clone, { recursive: true }));
execFileSync('git', ['clone', '-q', ROOT, clone]);
execFileSync(process.execPath, ['scripts/setup.js'], { cwd: clone });

for (const { place, code } of snippets('sh')) {
  if (/npm (start|install|test|run (test|bench))|tools\/study/.test(code)) continue;
  test(place, () => {
    const { status, stdout, stderr } = spawnSync('bash', ['-e', '-c', code], {
      cwd: clone,
      encoding: 'utf8',
    });
    assert.equal(status, 0, stderr);
    assert.notEqual(stdout, '');
  });
}
