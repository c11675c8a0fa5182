// Runs the study, and rewrites its data files, its charts and the tables of its two pages.
// It resumes from build/study/; remove that folder to measure afresh.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { formatTable } from '../eval/table.js';
import { DEFAULT_MODEL } from '../model/ensure.js';
import { analyze } from './analysis.js';
import {
  allSettings,
  KS,
  TRIES_KS,
  triesChart,
  triesCurves,
  tunedCurves,
  usualChart,
} from './curves.js';
import { startMeasuring } from './measure.js';
import { LONG_SAMPLING, SETTINGS, SHORT_SAMPLING, SHOWN } from './methods.js';
import { generateLongProblems, generateProblems } from './problems.js';
import { fillTables, methodTables } from './tables.js';
import { longTable, triesTables } from './tries.js';

const ROUNDS = 100;
const FINDINGS = ['tries', 'long', 'majority'];

/** @param {string} path */
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @type {(path: string, text: string) => void} */
function write(path, text) {
  mkdirSync(dirname(inRepository(path)), { recursive: true });
  writeFileSync(inRepository(path), text);
  console.error(`Wrote ${path}`);
}

const problems = generateProblems(ROUNDS);
const heldOut = problems.filter((problem) => problem.heldOut);

/** @type {(about: object, name: string, items: object[]) => string} an item a line, for diffs */
function dataFile(about, name, items) {
  const head = { format: 1, model: DEFAULT_MODEL, problems: heldOut.length, ...about };
  const lines = items.map((item) => JSON.stringify(item)).join(',\n');
  return `${JSON.stringify(head).slice(0, -1)},"${name}":[\n${lines}\n]}\n`;
}

/** @type {(path: string, tables: [string, string[][]][]) => void} */
function writeTables(path, tables) {
  const formatted = Object.fromEntries(tables.map(([name, rows]) => [name, formatTable(rows)]));
  write(path, fillTables(readFileSync(inRepository(path), 'utf8'), formatted));
}

const measure = await startMeasuring(inRepository('build/study/journal.jsonl'));
const analysis = analyze(problems, await measure.exact(problems));
const aboutTries = { ks: TRIES_KS, chain: SETTINGS[SHOWN].chain };
write('studies/data/study-curves.json', dataFile({ ks: KS }, 'curves', tunedCurves(analysis)));
write('studies/data/study-settings.json', dataFile({ ks: KS }, 'settings', allSettings(analysis)));
write('studies/data/study-tries.json', dataFile(aboutTries, 'curves', triesCurves(analysis)));
write('studies/images/study.svg', usualChart(analysis));
write('studies/images/study-tries.svg', triesChart(analysis));

const short = heldOut.slice(0, SHORT_SAMPLING.problems);
const long = generateLongProblems(LONG_SAMPLING.problems);
const answers = short.map(({ answer }) => answer);
const families = heldOut.map(({ family }) => family);
const tables = Object.entries({
  ...methodTables(analysis, families),
  ...triesTables(analysis, answers, await measure.short(short)),
  long: longTable(long, await measure.long(long)),
});
await measure.dispose();
writeTables(
  'studies/evaluation.md',
  tables.filter(([name]) => FINDINGS.includes(name)),
);
writeTables(
  'studies/evaluation-tables.md',
  tables.filter(([name]) => !FINDINGS.includes(name)),
);
