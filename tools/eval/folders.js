// Where a run's files go when --out does not say.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { digest } from './journal.js';

/** @typedef {{ file: string, problems: { prompt: string }[] }} Results */

/**
 * Files of one name share it, and its journal, whose entries cannot be mixed up.
 * @param {string} file of problems
 */
export const defaultFolder = (file) => join('build', 'eval', parse(file).name);

/** @type {(folder: string, results: Results) => boolean} */
function holdsOtherResults(folder, { file, problems }) {
  /** @type {Results} */
  let present;
  try {
    present = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  } catch {
    return false;
  }
  if (present.file !== undefined) return present.file !== file;
  // Results that name no file are known by their prompts.
  const prompts = new Set(problems.map(({ prompt }) => prompt));
  return !present.problems.some(({ prompt }) => prompts.has(prompt));
}

/**
 * The default folder, or one inside it if another file's results are there.
 * @param {Results} results
 */
export function resultsFolder(results) {
  const { file } = results;
  const folder = defaultFolder(file);
  if (!holdsOtherResults(folder, results)) return folder;
  return join(folder, `${basename(dirname(resolve(file)))}-${digest(file).toString('hex', 0, 3)}`);
}
