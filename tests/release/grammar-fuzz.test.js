// The schema and pattern readers are JS, so what the sanitizers watch is the C, as it runs their programs.
// SIEVE_FUZZ_SECONDS changes the length. The corpus, and any finding, stay in build/fuzz-grammar.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { grammarScript } from '../golden/grammar-scripts.js';
import { assertReplays } from '../grammar/native.js';
import { patterns, schemas } from '../grammar/random-schemas.js';
import { AWKWARD_TOKENS, byteVocabulary, randomFrom } from '../grammar/walks.js';
import { ROOT, SANITIZE, buildNative } from '../support/native.js';
import { CLANG, ensureDebianPackages } from '../support/system.js';

const seconds = Number(process.env.SIEVE_FUZZ_SECONDS ?? 600);

/** The text with one character dropped, doubled or replaced. */
function damaged(text, random) {
  const at = Math.floor(random() * text.length);
  const others = ['', text.charAt(at).repeat(2), ...'()[]{}\\^$|*?-,:"019e'];
  return text.slice(0, at) + others[Math.floor(random() * others.length)] + text.slice(at + 1);
}

function damagedSchemas(schema, random) {
  try {
    return [JSON.parse(damaged(JSON.stringify(schema), random))];
  } catch {
    return [];
  }
}

test(`random and damaged schemas and patterns, for ${seconds} s under ASan and UBSan`, async (t) => {
  const program = buildNative('grammar_replay', { flags: ['-O1', ...SANITIZE] });
  const vocabulary = byteVocabulary(AWKWARD_TOKENS);
  let count = 0;
  for (let seed = 0, end = Date.now() + 1000 * seconds; Date.now() < end; seed++) {
    const random = randomFrom(seed);
    const sample = (arbitrary) => fc.sample(arbitrary, { seed, numRuns: 50 });
    const cases = [
      ...sample(patterns()).flatMap((regex) => [{ regex }, { regex: damaged(regex, random) }]),
      ...sample(schemas)
        .flatMap((schema) => [schema, ...damagedSchemas(schema, random)])
        .map((schema) => ({ schema, loose: random() < 0.5 })),
    ];
    // This throws at a dead end, and at any error but a SieveError.
    const script = await grammarScript(vocabulary, cases, seed);
    assertReplays(program, script, 2 ** 21);
    count += script.match(/^program/gm).length;
  }
  t.diagnostic(`${count} grammars`);
});

test(`libFuzzer finds nothing in ${seconds} s of programs under ASan and UBSan`, async (t) => {
  await ensureDebianPackages(CLANG);
  const flags = ['-O2', ...SANITIZE, '-fsanitize=fuzzer', '-fno-sanitize-coverage=trace-cmp'];
  const program = buildNative('grammar_fuzz', { cc: 'clang', flags });
  const cwd = join(ROOT, 'build/fuzz-grammar');
  mkdirSync(join(cwd, 'corpus'), { recursive: true });
  const args = [
    'corpus',
    `-max_total_time=${seconds}`,
    '-max_len=300',
    '-len_control=0',
    '-timeout=60',
  ];
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  assert.equal(status, 0, stderr.slice(-5000));
  t.diagnostic(stderr.match(/^Done \d+ runs.*/m)[0]);
});
