// Compiles the C library with a test program, and runs it.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const STRICT = '-std=c11 -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Werror'.split(' ');
export const SANITIZE = [
  '-DSIEVE_ASSERTS',
  '-g',
  '-fsanitize=address,undefined,float-cast-overflow',
  '-fno-sanitize-recover=all',
];

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.[ch]$/.test(name))
    .sort()
    .map((name) => join(folder, name));

/** As docs/c-api.md lists them. */
export const librarySources = (root = ROOT) =>
  ['src', 'src/stages'].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => name.endsWith('.c'))
      .map((name) => join(root, folder, name)),
  );

/** Returns the folder of the library's objects, which is reused while no input has changed. */
function compileLibrary(cc, flags, root) {
  const digest = createHash('sha256').update(JSON.stringify([cc, flags, root]));
  for (const path of ['include', 'src'].flatMap((name) => filesUnder(join(root, name)))) {
    digest.update(readFileSync(path));
  }
  const folder = join(ROOT, 'build/test', digest.digest('hex').slice(0, 16));
  if (!existsSync(join(folder, 'done'))) {
    // Another test file may be building the same objects; the first to finish provides them.
    const partial = join(folder, `partial-${process.pid}`);
    mkdirSync(partial, { recursive: true });
    execFileSync(cc, [...flags, '-c', ...librarySources(root)], { cwd: partial });
    if (!existsSync(join(folder, 'done'))) renameSync(partial, join(folder, 'done'));
  }
  return join(folder, 'done');
}

/** Returns the path of the program tests/native/NAME.c. */
export function buildNative(
  name,
  { cc = process.env.CC || 'cc', flags = ['-O2'], root = ROOT } = {},
) {
  const all = [...STRICT, ...flags, `-I${join(root, 'include')}`, `-I${join(root, 'src')}`];
  const folder = compileLibrary(cc, all, root);
  const objects = readdirSync(folder).filter((file) => file.endsWith('.o'));
  const source = join(ROOT, 'tests/native', `${name}.c`);
  execFileSync(cc, [...all, source, ...objects, '-lm', '-o', basename(name)], { cwd: folder });
  return join(folder, basename(name));
}

/** The result lines of a script. `command` is a replay program, after an emulator if need be. */
export function replayNatively(command, script, options) {
  const [program, ...rest] = [command, join(ROOT, 'recorded/rows')].flat();
  const settings = { input: script, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' };
  return execFileSync(program, rest, { ...settings, ...options })
    .trimEnd()
    .split('\n');
}

export const goldenScript = () => readFileSync(join(ROOT, 'tests/golden/vectors.txt'), 'utf8');
