import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, librarySources } from '../support/native.js';

const header = ['sieve.h', 'sieve_grammar.h']
  .map((name) => readFileSync(join(ROOT, 'include', name), 'utf8'))
  .join('');

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'sieve-structure-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('the layer check passes, and fails when a lower layer uses a higher one', (t) => {
  const copy = scratchFolder(t);
  const check = () =>
    spawnSync(process.execPath, [join(ROOT, 'scripts/check-layers.js'), copy], {
      encoding: 'utf8',
    });
  for (const tree of ['src', 'web'])
    cpSync(join(ROOT, tree), join(copy, tree), { recursive: true });
  assert.equal(check().stderr, '');

  appendFileSync(join(copy, 'src/stages/penalties.c'), '#include "../api/chain.h"\n');
  appendFileSync(
    join(copy, 'web/core/rows.js'),
    "import {\n  a,\n} from '../adapters/webllm.js';\n",
  );
  appendFileSync(join(copy, 'web/demo/app.js'), "import { a } from '../../tools/python.js';\n");
  const { status, stderr } = check();
  assert.match(stderr, /app.js uses ..\/tools\/python.js, outside web/);
  assert.equal(status, 1);
  assert.match(stderr, /penalties.c uses api\/chain.h.*\n.*rows.js uses adapters\/webllm.js/);
});

test('a shared library exports the functions of the header, and nothing else', (t) => {
  const library = join(scratchFolder(t), 'libsieve.so');
  const flags = ['-shared', '-fPIC', '-fvisibility=hidden', `-I${join(ROOT, 'include')}`];
  execFileSync(process.env.CC || 'cc', [...flags, ...librarySources(), '-o', library]);
  const symbols = execFileSync('nm', ['-g', '--defined-only', library], { encoding: 'utf8' });
  const declared = [...header.matchAll(/^SIEVE_API [^(]*\b(sieve_\w+)\(/gm)].map(
    ([, name]) => name,
  );
  assert.deepEqual(symbols.match(/sieve_\w+/g).sort(), declared.sort());
});

test("the header's version is the package's", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const parts = [...header.matchAll(/^#define SIEVE_VERSION_\w+ (\d+)/gm)].map(([, part]) => part);
  assert.equal(parts.join('.'), version);
});
