// Programs and stored chains of earlier releases, with the output that those releases gave.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { buildNative } from '../support/native.js';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });

test('a C program of version 0.1 prints what it did', () => {
  const program = buildNative('../compat/program');
  assert.equal(output(program), readFileSync(beside('program.c.txt'), 'utf8'));
});

test('a JS program of version 0.1 prints what it did, with its stored chains', () => {
  const printed = output(process.execPath, beside('program.js'));
  assert.equal(printed, readFileSync(beside('program.js.txt'), 'utf8'));
});

// Version 0.2 wrote these saves, and drew the tokens that follow them.
const { words, cases } = JSON.parse(readFileSync(beside('saved-1-text.json'), 'utf8'));
for (const { name, chain, bytes, row, next } of cases) {
  test(`a saved state goes on as it did: ${name}`, async () => {
    const vocabulary = createVocabulary(words, { endTokens: [words.indexOf('<|end|>')] });
    const sampler = await createSampler({ vocabulary, chain });
    sampler.restore(Buffer.from(bytes, 'base64'));
    assert.deepEqual(
      next.map(() => sampler.sample(row)),
      next,
    );
  });
}
