// What TypeScript makes of a schema's value and of a choice, from the published declarations.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';

test('values and choices have the types that their schemas give', () => {
  const program = ts.createProgram([join(import.meta.dirname, 'typed-values.ts')], {
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const errors = ts.getPreEmitDiagnostics(program);
  assert.equal(ts.formatDiagnostics(errors, ts.createCompilerHost({})), '');
});
