// Runs the study, and rewrites its data files, its charts and the tables of its two pages.
// It resumes from build/study/; remove that folder to measure afresh.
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
import { inRepository, write, writeData, writeTables } from './files.js';
import { startMeasuring } from './measure.js';
import { LONG_SAMPLING, SETTINGS, SHORT_SAMPLING, SHOWN } from './methods.js';
import { generateLongProblems, generateProblems } from './problems.js';
import { methodTables } from './tables.js';
import { longTable, triesTables } from './tries.js';

const ROUNDS = 100;
const FINDINGS = ['tries', 'long', 'majority'];

const problems = generateProblems(ROUNDS);
const heldOut = problems.filter((problem) => problem.heldOut);

const measure = await startMeasuring(inRepository('build/study/journal.jsonl'));
const analysis = analyze(
  problems,
  await measure.exact(
    problems,
    SETTINGS.map(({ chain }) => chain),
  ),
);
const about = { problems: heldOut.length, ks: KS };
const aboutTries = { ...about, ks: TRIES_KS, chain: SETTINGS[SHOWN].chain };
writeData('study-curves.json', about, 'curves', tunedCurves(analysis));
writeData('study-settings.json', about, 'settings', allSettings(analysis));
writeData('study-tries.json', aboutTries, 'curves', triesCurves(analysis));
write('studies/images/study.svg', usualChart(analysis));
write('studies/images/study-tries.svg', triesChart(analysis));

const short = heldOut.slice(0, SHORT_SAMPLING.problems);
const long = generateLongProblems(LONG_SAMPLING.problems);
const answers = short.map(({ answer }) => answer);
const families = heldOut.map(({ family }) => family);
const tables = Object.entries({
  ...methodTables(analysis, families),
  ...triesTables(analysis, answers, await measure.short(short)),
  long: longTable(long, await measure.long(long, SETTINGS[SHOWN].chain)),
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
