import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectedResults } from '../golden/replay.js';
import { assertReplays, goldenGrammars } from '../grammar/native.js';
import { Reference } from '../reference/index.js';
import { ROOT, buildNative, goldenScript, replayNatively } from '../support/native.js';
import { CLANG, ensureDebianPackages, ensureNode } from '../support/system.js';

await ensureDebianPackages([
  ...CLANG,
  'g++',
  'pkg-config',
  'qemu-user',
  'gcc-aarch64-linux-gnu',
  'libc6-dev-arm64-cross',
]);

const script = goldenScript();
const assertGolden = (command) =>
  assert.deepEqual(replayNatively(command, script), expectedResults(script));
const run = (program, args, env) =>
  execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', env: { ...process.env, ...env } });

for (const cc of ['gcc', 'clang']) {
  for (const flags of [['-O0'], ['-O3'], ['-O3', '-march=native']]) {
    test(`golden vectors with ${cc} ${flags.join(' ')}`, () =>
      assertGolden(buildNative('replay', { cc, flags })));
  }
}

const onArm = (flags, program = 'replay') => [
  'qemu-aarch64',
  buildNative(program, { cc: 'aarch64-linux-gnu-gcc', flags: ['-O3', '-static', ...flags] }),
];

test('golden vectors on aarch64, with NEON', () => assertGolden(onArm([])));

test('golden vectors on aarch64, in plain C', () => assertGolden(onArm(['-DSIEVE_PLAIN'])));

test("the grammars' golden vectors on aarch64", () => {
  assertReplays(onArm([], 'grammar_replay'), goldenGrammars());
});

test('the kernels give the same bits on every back end', () => {
  const onX86 = (flags) => ['qemu-x86_64', '-cpu', 'max', buildNative('kernels', { flags })];
  const builds = {
    plain: onX86(['-O1', '-DSIEVE_PLAIN']),
    SSE2: onX86(['-O1']),
    'SSE2 and AVX2': onX86(['-O1', '-mavx2']),
    NEON: onArm([], 'kernels'),
  };
  const outputs = Object.values(builds).map(([program, ...args]) => run(program, args).split('\n'));
  assert.deepEqual(
    outputs.map(([backEnd]) => backEnd),
    Object.keys(builds),
  );
  for (const output of outputs) assert.deepEqual(output.slice(1), outputs[0].slice(1));
});

test('the numerical bounds hold with NEON', () => {
  const [emulator, program] = onArm([], 'numerics');
  assert.equal(run(emulator, [program]), 'ok\n');
});

test('the golden vectors would show a fused multiply-add', () => {
  assert.notDeepEqual(
    replayNatively(onArm(['-ffp-contract=fast']), script),
    expectedResults(script),
  );
});

for (const version of ['20.1', '26']) {
  test(`golden vectors and known answers on Node ${version}`, () => {
    for (const name of ['golden', 'known-answers', 'rows']) {
      const output = run(
        ensureNode(version),
        ['--test-reporter=tap', `tests/core/${name}.test.js`],
        {
          NODE_TEST_CONTEXT: undefined,
        },
      );
      assert.match(output, /^# pass [1-9]/m);
    }
  });
}

test('a real Float16Array is a row and a table', () => {
  const program = `
    import { createSampler } from 'logit-sieve';
    const data = Float16Array.of(1, 0, 0, 1, -1, -1);
    const sampler = await createSampler({ chain: [{ type: 'topWExact', beta: 50 }], embeddings: { dim: 2, data } });
    console.log(JSON.stringify([...sampler.process(Float16Array.of(9, 0, -Infinity, 0).subarray(1))].map(String)));`;
  const output = run(ensureNode('26'), ['--input-type=module', '-e', program]);
  // The half nearest to ln(1/2).
  assert.deepEqual(JSON.parse(output), ['-0.693359375', '-Infinity', '-0.693359375']);
});

test('the header compiles as C++', () => {
  for (const compiler of ['g++', 'clang++']) {
    assert.equal(
      run(
        compiler,
        '-std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ include/sieve.h'.split(
          ' ',
        ),
      ),
      '',
    );
  }
});

test('the C example builds against an installed copy, and draws what the reference does', (t) => {
  const prefix = mkdtempSync(join(tmpdir(), 'sieve-'));
  t.after(() => rmSync(prefix, { recursive: true }));
  run('bash', ['build.sh', 'install', prefix]);
  const flags = run('pkg-config', ['--cflags', '--libs', 'sieve'], {
    PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig'),
  });
  run('cc', ['examples/sample.c', ...flags.trim().split(' '), '-o', join(prefix, 'sample')]);

  const reference = new Reference({
    chain: [{ type: 'entroP' }, { type: 'temperature', value: 0.7 }],
    seed: 42,
  });
  const expected = Array.from({ length: 10 }, () => {
    reference.filter(Float32Array.of(2, 1.8, 0.2, 1.5, -3));
    const { token } = reference.draw();
    reference.commit(token);
    return `${token}\n`;
  });
  assert.equal(run(join(prefix, 'sample'), []), expected.join(''));
});
