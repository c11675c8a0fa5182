// Runs one suite: node scripts/test.js [model | browser | release]. With no name, it runs every
// *.test.js under tests/ that those three leave. Node 20's own command has no globs, and leaves a
// core idle.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve, sep } from 'node:path';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';

const SLOW_SUITES = ['model', 'browser', 'release'];

/** @param {string} path relative to tests/ */
const suiteOf = (path) => SLOW_SUITES.find((suite) => path.startsWith(suite + sep));

const files = readdirSync('tests', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.test.js') && suiteOf(path) === process.argv[2])
  .map((path) => resolve('tests', path));
if (files.length === 0) throw new Error(`There is no suite "${process.argv[2]}".`);

run({ files, concurrency: Math.min(availableParallelism(), 4) })
  .on('test:fail', () => (process.exitCode = 1))
  .pipe(new spec())
  .pipe(process.stdout);
