// Writes a study's data files, and the tables of its pages.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { formatTable } from '../eval/table.js';
import { DEFAULT_MODEL } from '../model/ensure.js';
import { fillTables } from './tables.js';

/** @param {string} path */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @type {(path: string, text: string) => void} */
export function write(path, text) {
  mkdirSync(dirname(inRepository(path)), { recursive: true });
  writeFileSync(inRepository(path), text);
  console.error(`Wrote ${path}`);
}

/** @type {(file: string, about: object, name: string, items: object[]) => void} */
export function writeData(file, about, name, items) {
  const head = JSON.stringify({ format: 1, model: DEFAULT_MODEL, ...about });
  // An item a line, for diffs.
  const lines = items.map((item) => JSON.stringify(item)).join(',\n');
  write(`studies/data/${file}`, `${head.slice(0, -1)},"${name}":[\n${lines}\n]}\n`);
}

/** @type {(path: string, tables: [string, string[][]][]) => void} */
export function writeTables(path, tables) {
  const formatted = Object.fromEntries(tables.map(([name, rows]) => [name, formatTable(rows)]));
  write(path, fillTables(readFileSync(inRepository(path), 'utf8'), formatted));
}
