// Programs and stored chains of earlier releases, with the output that those releases gave.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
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
