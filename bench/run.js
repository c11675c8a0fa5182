// npm run bench [-- SUITE... | all] [--write] [--against CHECKOUT]; see README.md in this folder.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { fillTables } from '../tools/study/tables.js';
import { benchGenerate } from './generate.js';
import { against } from './suites/against.js';
import { share, startUp } from './suites/context.js';
import { cliffs, search } from './suites/slowest.js';
import { browsers, hard, main, replies } from './suites/steps.js';
import { text } from './suites/text.js';

/** @typedef {() => Promise<Record<string, string>>} Suite gives tables and charts, by title */

const PAGE = 'docs/performance.md';

/** @type {Record<string, Suite>} those that the page shows, which run by default */
const ON_PAGE = { main, text, cliffs, share, startUp };
/** @type {Record<string, Suite>} */
const SUITES = { ...ON_PAGE, replies, search, hard, browsers, generate };

/** It has a page of its own, and prints as it goes. */
async function generate() {
  await benchGenerate({ write: values.write });
  return {};
}

/** @type {(message: string) => never} */
function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** @param {Record<string, string>} results */
function write(results) {
  const page = readFileSync(PAGE, 'utf8');
  const machine = `Measured on ${cpus().length} cores of ${cpus()[0].model.trim()}, with Node ${process.versions.node}.`;
  const shown = Object.entries({ ...results, machine }).filter(([title]) =>
    page.includes(`<!-- table: ${title} -->`),
  );
  writeFileSync(PAGE, fillTables(page, Object.fromEntries(shown)));
  for (const [title, content] of Object.entries(results)) {
    if (title.endsWith('.svg')) writeFileSync(`docs/images/${title}`, content);
  }
}

const { values, positionals } = parseArgs({
  options: { write: { type: 'boolean' }, against: { type: 'string' } },
  allowPositionals: true,
});
const all = Object.keys(SUITES);
const unknown = positionals.find((name) => name !== 'all' && !all.includes(name));
if (unknown) refuse(`There is no suite "${unknown}"; choose from ${all.join(', ')} or all.`);
const names = positionals.includes('all') ? all : positionals;

if (values.against) {
  // npm runs scripts in the package's folder, and says where it was called from.
  const checkout = resolve(process.env.INIT_CWD ?? '', values.against);
  if (!existsSync(`${checkout}/web/index.js`)) refuse(`${checkout} has no web/index.js.`);
  SUITES.against = () => against(checkout);
  names.push('against');
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
for (const name of names.length > 0 ? names : Object.keys(ON_PAGE)) {
  console.log(`Measuring: ${name}`);
  const results = await SUITES[name]();
  for (const [title, table] of Object.entries(results)) {
    if (!title.endsWith('.svg')) console.log(`\n${title}\n${table}\n`);
  }
  if (values.write && name in ON_PAGE) write(results);
}
