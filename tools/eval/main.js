// A run of the tool, from its arguments to its tables and files.
import { basename, join } from 'node:path';
import { evaluate } from './evaluate.js';
import { writeWhole } from './files.js';
import { defaultFolder, resultsFolder } from './folders.js';
import { openJournal } from './journal.js';
import { loadModelFor } from './load.js';
import { readOptions } from './options.js';
import { progressBar } from './progress.js';
import { methodNote, resultChart, resultTables } from './report.js';

/** @param {string[]} args */
export async function main(args) {
  const options = await readOptions(args);
  const { file, problems, sampling, source, out } = options;
  for (const note of options.notes) console.error(note);

  const journal = await openJournal(join(out ?? defaultFolder(file), 'journal.jsonl'));
  const model = await loadModelFor(source);
  const { onProgress, stop } = progressBar(sampling ? 'replies' : 'problems');
  const results = await evaluate(options, { model, journal, onProgress }).finally(stop);

  const title = `${basename(source.model)} on ${problems.length} problems`;
  console.log(`${title}.\n${methodNote(results)}\n\n${resultTables(results, options.shownKs)}`);

  const folder = out ?? resultsFolder(results);
  await writeWhole(join(folder, 'results.json'), `${JSON.stringify(results)}\n`);
  const chart = resultChart(results, `${title} of ${basename(file)}`);
  await writeWhole(join(folder, 'chart.svg'), chart);
  console.error(`\nWrote results.json and chart.svg in ${folder}`);
}
