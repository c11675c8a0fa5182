// Every JS block of the README and the docs, pasted into a strict TypeScript project that has the
// packed tarball and the runtimes' own types.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { ROOT } from '../support/browser.js';
import { installPacked } from '../support/package.js';
import { snippets } from '../support/snippets.js';

const { folder, write } = installPacked();
for (const scope of ['@huggingface', '@mlc-ai', '@types', '@ai-sdk', 'ai', 'zod']) {
  symlinkSync(join(ROOT, 'node_modules', scope), join(folder, 'node_modules', scope));
}

const MISTAKE = "import { createSampler } from 'logit-sieve';\ncreateSampler({ chain: 'minP' });";
const blocks = [{ code: MISTAKE }, ...snippets('js'), ...snippets('ts')].map((block, i) => {
  write(`block-${i}.ts`, block.code);
  return { ...block, path: join(folder, `block-${i}.ts`) };
});

const program = ts.createProgram(
  blocks.map(({ path }) => path),
  {
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    moduleDetection: ts.ModuleDetectionKind.Force,
    types: ['node'],
  },
);

function errorsIn({ path }) {
  const file = program.getSourceFile(path);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ start, messageText }) => {
      const { line } = file.getLineAndCharacterOfPosition(start);
      return `line ${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    },
  );
}

const [mistake, ...examples] = blocks;

test('a mistake is found', () =>
  assert.match(errorsIn(mistake).join(), /^line 2: .*not assignable/));

for (const block of examples) {
  test(`${block.place} passes strict TypeScript`, () => {
    const errors = errorsIn(block);
    assert.ok(errors.length === 0, errors.join('\n'));
  });
}
