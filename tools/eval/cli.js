// Measures pass@k for several chains on a model and a file of problems: docs/eval-tool.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { evaluate } from './evaluate.js';
import { defaultFolder, resultsFolder } from './folders.js';
import { openJournal } from './journal.js';
import { loadModelFor } from './load.js';
import { readOptions, USAGE } from './options.js';
import { progressBar } from './progress.js';
import { methodNote, resultChart, resultTables } from './report.js';

async function main() {
  // npm starts scripts in the package's folder, but the user's paths start from their own.
  if (process.env.npm_lifecycle_event === 'eval') process.chdir(process.env.INIT_CWD ?? '.');
  const options = await readOptions(process.argv.slice(2));
  if (!options) return console.log(USAGE);
  const { file, problems, candidates, sampling, source, out } = options;
  for (const note of options.notes) console.error(note);

  const journal = await openJournal(join(out ?? defaultFolder(file), 'journal.jsonl'));
  const model = await loadModelFor(source, candidates);
  const { onProgress, stop } = progressBar(sampling ? 'replies' : 'problems');
  const results = await evaluate(options, { model, journal, onProgress }).finally(stop);

  const title = `${basename(source.model)} on ${problems.length} problems`;
  console.log(`${title}.\n${methodNote(results)}\n\n${resultTables(results, options.shownKs)}`);

  const folder = out ?? resultsFolder(results);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'results.json'), `${JSON.stringify(results)}\n`);
  writeFileSync(join(folder, 'chart.svg'), resultChart(results, `${title} of ${basename(file)}`));
  console.error(`\nWrote results.json and chart.svg in ${folder}`);
}

main().catch((error) => {
  console.error(`eval: ${error.message}`);
  process.exitCode = 1;
});
