import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test("the adapters fit WebLLM's and Transformers.js's own types", () => {
  const { config } = ts.readConfigFile(path('../../tsconfig.json'), ts.sys.readFile);
  const files = [path('../support/runtime-types.ts')];
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path('../..'));
  const program = ts.createProgram(files, { ...options, types: [] });
  const errors = ts.getPreEmitDiagnostics(program, program.getSourceFile(files[0]));
  assert.equal(ts.formatDiagnostics(errors, ts.createCompilerHost(options)), '');
});
