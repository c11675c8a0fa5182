import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { banScript, penaltyScript, randomScript, repeat } from '../golden/scripts.js';
import { crampedScript } from '../grammar/native.js';
import { ROOT, buildNative, goldenScript, replayNatively } from '../support/native.js';
import { CLANG, ensureDebianPackages } from '../support/system.js';

test('the native tests take at least 95% of the branches in src/', async (t) => {
  await ensureDebianPackages(CLANG);
  const flags = ['-O1', '-fprofile-instr-generate', '-fcoverage-mapping'];
  const names = ['replay', 'api', 'text_api', 'match', 'numerics', 'random_inputs', 'grammar_api'];
  const [replay, ...others] = names.map((name) => buildNative(name, { cc: 'clang', flags }));
  const recording = (program) => ({ env: { LLVM_PROFILE_FILE: `${program}.profraw` } });

  const script =
    goldenScript() +
    randomScript(3, repeat([3, 20, 70, 700, 5000], 440), 3) +
    penaltyScript(3, 50) +
    banScript(3, 50);
  replayNatively(replay, script, recording(replay));
  for (const program of others) execFileSync(program, [], recording(program));
  const grammars = buildNative('grammar_replay', { cc: 'clang', flags });
  const input = await crampedScript();
  execFileSync(grammars, ['400000'], { input, ...recording(grammars) });
  others.push(grammars);

  const profile = join(ROOT, 'build/coverage.profdata');
  execFileSync('llvm-profdata', [
    'merge',
    '-o',
    profile,
    ...[replay, ...others].map((program) => `${program}.profraw`),
  ]);
  const objects = others.flatMap((program) => ['-object', program]);
  const args = [
    'export',
    '-summary-only',
    `-instr-profile=${profile}`,
    replay,
    ...objects,
    '-ignore-filename-regex=/tests/',
  ];
  const { covered, count, percent } = JSON.parse(execFileSync('llvm-cov', args)).data[0].totals
    .branches;
  t.diagnostic(`${covered} of ${count} branches, ${percent.toFixed(1)}%`);
  assert.ok(percent >= 95, `${percent}%`);
});
