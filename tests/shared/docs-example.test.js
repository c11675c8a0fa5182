import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { snippets } from '../support/snippets.js';

test("the docs' program ends if its worker exits without an error", (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'logit-sieve-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const { code } = snippets('js').find(({ place }) => place.startsWith('docs/shared-memory.md'));
  const program = code
    .replace('logit-sieve/shared', import.meta.resolve('logit-sieve/shared'))
    .replace('connection.close();', '');
  const path = join(folder, 'program.mjs');
  writeFileSync(path, program);
  const { status, stderr } = spawnSync(process.execPath, [path], { timeout: 120_000 });
  assert.match(String(stderr), /SieveError: .*the worker exited without closing/);
  assert.equal(status, 1);
});
