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

/** As docs/c-api.md says. */
export const librarySources = (root = ROOT) =>
  filesUnder(join(root, 'src')).filter((path) => path.endsWith('.c'));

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
    for (const [i, source] of librarySources(root).entries()) {
      execFileSync(cc, [...flags, '-c', source, '-o', `${i}.o`], { cwd: partial });
    }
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
