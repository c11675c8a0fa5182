// Evaluations of the stand-in model, from a command line to the results.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { evaluate } from '../../tools/eval/evaluate.js';
import { openJournal } from '../../tools/eval/journal.js';
import { readOptions } from '../../tools/eval/options.js';
import { standIn } from './stand-in.js';

export const folder = mkdtempSync(join(tmpdir(), 'sieve-eval-'));
after(() => rmSync(folder, { recursive: true }));
let files = 0;
export const newPath = () => join(folder, `${files++}.jsonl`);

export const PROBLEMS = [
  { prompt: 'a', answer: 12 },
  { prompt: 'b', answer: 2 },
  { prompt: 'c!', answer: 2 },
];
export const PLAIN = [];
export const GREEDY = [{ type: 'temperature', value: 0 }];
export const TOP_2 = [{ type: 'topK', k: 2 }];
export const CHAINS = [PLAIN, GREEDY, TOP_2];
/** Worked out from the stand-in's table, for answers that a new line ends. */
export const CHANCES = [
  [0.5 * 0.6 * 0.9, 0.3 * 0.75, 0.5 * 0.3],
  [1, 0, 0],
  [(5 / 8) * (2 / 3) * 0.9, (3 / 8) * 0.75, (5 / 8) * (1 / 3)],
];

export async function run(args, { problems = PROBLEMS, chains = CHAINS, ...means } = {}) {
  const { journal = newPath(), model = standIn(), onProgress, warn = () => {} } = means;
  const file = join(folder, 'problems.jsonl');
  writeFileSync(file, problems.map((problem) => JSON.stringify(problem)).join('\n'));
  const listed = chains ? ['--chains', JSON.stringify(chains)] : [];
  const options = await readOptions([file, ...listed, ...args]);
  return evaluate(options, { model, journal: await openJournal(journal, warn), onProgress });
}

export function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  const far = actual.some((value, i) => !(Math.abs(value - expected[i]) < 1e-6));
  assert.ok(!far, `${actual} is not ${expected}`);
}

export const EXACT = ['--exact', '--stop', '\\n'];
export const SAMPLED = ['--stop', '\\n', '--max-tokens', '4'];

export function fileOf(content, name) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Within four deviations of a binomial count. */
export const assertLikely = (count, draws, q) =>
  assert.ok(
    Math.abs(count - draws * q) <= 4 * Math.sqrt(draws * q * (1 - q)) + 1e-6 * draws,
    `${count} of ${draws} for a chance of ${q}`,
  );
