// What each entry adds to an app: bundled, minified and gzipped, with its wasm.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { ROOT } from '../support/native.js';

/** In KB: for the whole of each entry, and for some of its exports alone. */
const BUDGETS = {
  '.': { '*': 56, createSampler: 48 },
  './webllm': { '*': 108, createProcessor: 51 },
  './transformers': { '*': 106 },
  './generate': { '*': 126 },
  './ai-sdk': { '*': 116 },
  './grammar': { '*': 38 },
  './shared': { '*': 51, connect: 3 },
  './embeddings': { '*': 10, loadEmbeddings: 5 },
  './text': { '*': 6.5 },
};

function bundle(entry, name) {
  const names = name === '*' ? name : `{ ${name} }`;
  const contents = `export ${names} from '${entry.replace('.', 'logit-sieve')}'`;
  const options = { bundle: true, minify: true, format: 'esm', write: false, metafile: true };
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: ROOT },
    ...options,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  return { size: gzipSync(outputFiles[0].contents).length, files: Object.keys(inputs).join(' ') };
}

test('every entry has a budget', () => {
  const { exports } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));
  const entries = Object.keys(exports).filter((entry) => exports[entry].default);
  assert.deepEqual(entries.sort(), Object.keys(BUDGETS).sort());
});

for (const [entry, budgets] of Object.entries(BUDGETS)) {
  for (const [name, most] of Object.entries(budgets)) {
    test(`${name} of ${entry} is at most ${most} KB`, (t) => {
      const { size } = bundle(entry, name);
      t.diagnostic(`${size} bytes`);
      // A bundle far under its budget has lost something, or the budget is stale.
      assert.ok(size > 500 * most && size <= 1000 * most, `${size} bytes`);
    });
  }
}

test('the main entry loads no grammar code', () => {
  assert.match(bundle('./generate', '*').files, /web\/grammar/);
  assert.doesNotMatch(bundle('.', '*').files, /grammar/);
});
