// node bench/schemas.js FOLDER [--list]; see docs/grammar.md.
// Counts the schemas that a grammar gets right, in each file of FOLDER and the folders within it:
//   *.jsonl or *.jsonl.gz   lines of { name, schema, tests: [{ valid, text }] }
//   *.json                  a file of MaskBench, or of the official JSON Schema Test Suite
//   *.tar.gz                an archive of such files
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';

import { formatTable } from '../tools/eval/table.js';
import { SieveError } from '../web/index.js';
import { createGrammar } from '../web/grammar/index.js';
import { createVocabulary } from '../web/text/index.js';

/** @typedef {{ name: string, schema: object, tests: { valid: boolean, text: string }[] }} Case */

// A token for each byte, so that a text has one split.
const bytes = Array.from({ length: 256 }, (_, byte) => Uint8Array.of(byte));
const vocabulary = createVocabulary([...bytes, '<end>'], { endTokens: [bytes.length] });

/** @type {(grammar: import('../web/grammar/index.js').Grammar, text: string) => boolean} */
function matches(grammar, text) {
  const matcher = grammar.matcher();
  for (const token of Buffer.from(text)) {
    if (!matcher.allows(token)) return false;
    matcher.accept(token);
  }
  return matcher.isComplete;
}

/** @type {(path: string) => Case[]} */
function casesIn(path) {
  if (path.endsWith('.tar.gz')) {
    const folder = mkdtempSync(join(tmpdir(), 'sieve-schemas-'));
    execFileSync('tar', ['-xzf', path, '-C', folder]);
    const cases = filesIn(folder).flatMap(casesIn);
    rmSync(folder, { recursive: true });
    return cases;
  }
  const text = String(path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path));
  if (path.includes('.jsonl'))
    return text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  // The suite's folders, and not its schemas, say which draft they are of.
  const draft = path.includes('draft7')
    ? { $schema: 'http://json-schema.org/draft-07/schema#' }
    : {};
  return [JSON.parse(text)].flat().map(({ description = '', schema, tests = [] }) => ({
    name: `${basename(path)} ${description}`,
    schema: typeof schema === 'object' ? { ...draft, ...schema } : schema,
    tests: tests.map((/** @type {any} */ { valid, data }) => ({
      valid,
      text: JSON.stringify(data),
    })),
  }));
}

/** @param {string} folder */
function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => /\.(json|jsonl|jsonl\.gz|tar\.gz)$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** @type {(cases: Case[], report: (line: string) => void) => Promise<string[]>} */
async function measure(cases, report) {
  const counts = { right: 0, refused: 0, validRefused: 0, invalidAccepted: 0 };
  /** @type {number[]} */
  const times = [];
  for (const { name, schema, tests } of cases) {
    const start = performance.now();
    const grammar = await createGrammar({ vocabulary, schema, loose: true }).catch((error) => {
      if (!(error instanceof SieveError)) throw error;
      report(`refused: ${name}: ${error.message}`);
    });
    times.push(performance.now() - start);
    const wrong = grammar
      ? tests.filter(({ valid, text }) => matches(grammar, text) !== valid)
      : [];
    for (const { valid, text } of wrong) {
      counts[valid ? 'validRefused' : 'invalidAccepted']++;
      report(
        `${valid ? 'valid text refused' : 'INVALID TEXT ACCEPTED'}: ${name}: ${text.slice(0, 100)}`,
      );
    }
    if (!grammar) counts.refused++;
    else if (wrong.length === 0) counts.right++;
  }
  times.sort((a, b) => a - b);
  const quantiles = [0.5, 0.99].map((share) => times[Math.floor(share * times.length)].toFixed(1));
  return [cases.length, ...Object.values(counts), quantiles.join(' / ')].map(String);
}

const { values, positionals } = parseArgs({
  options: { list: { type: 'boolean' } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error('Usage: node bench/schemas.js FOLDER [--list]');
  process.exit(2);
}
const files = filesIn(positionals[0]);
const single = files.filter((path) => path.endsWith('.json'));
const sets = files
  .filter((path) => !single.includes(path))
  .map((path) => ({ name: basename(path), paths: [path] }));
if (single.length > 0) sets.push({ name: '*.json', paths: single });

const rows = [
  [
    'set',
    'schemas',
    'right',
    'refused',
    'valid texts refused',
    'invalid texts accepted',
    'ms to compile, median / 99%',
  ],
];
for (const { name, paths } of sets) {
  rows.push([
    name,
    ...(await measure(paths.flatMap(casesIn), values.list ? console.log : () => {})),
  ]);
}
console.log(formatTable(rows));
