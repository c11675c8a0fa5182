// Keeps finished work on disk, so that an interrupted run goes on where it stopped.
import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { within } from './files.js';
import { MANIFEST } from './packages.js';

const FORMAT = 2;
const LINE_START = '{"format":';

/** @type {string} */
const LIBRARY = MANIFEST.version;

/**
 * A line of the file. It holds `values` for the places from `from` on, or it `adopts` all that
 * format 1 filed under another key.
 * @typedef {object} Entry
 * @property {number} format
 * @property {string} [library] the version that wrote it; format 1 has none
 * @property {string} key
 * @property {number} from
 * @property {any[]} values
 * @property {string} [adopts]
 */

/** @param {unknown} value */
export const digest = (value) => createHash('sha256').update(JSON.stringify(value)).digest();

/** @param {unknown} inputs */
const keyOf = (inputs) => digest(inputs).toString('base64url', 0, 15);

/**
 * @param {string} json
 * @returns {Entry | undefined} nothing for what is not a whole entry
 */
function parseEntry(json) {
  try {
    const entry = JSON.parse(json);
    const isWhole = entry.adopts || (Number.isInteger(entry.from) && Array.isArray(entry.values));
    return isWhole || entry.format > FORMAT ? entry : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Reads line by line, since a journal can outgrow the longest string.
 * @param {string} path
 * @param {(message: string) => void} warn
 */
async function* readEntries(path, warn) {
  const damaged = [];
  let number = 0;
  for await (const line of createInterface({
    input: createReadStream(path),
    crlfDelay: Infinity,
  })) {
    number++;
    if (!line.trim()) continue;
    let entry = parseEntry(line.trim());
    if (!entry) {
      damaged.push(number);
      // After half a line from a killed run, a run beside it may have written a whole one.
      entry = parseEntry(line.slice(line.lastIndexOf(LINE_START)));
      if (!entry) continue;
    }
    if (entry.format !== 1 && entry.format !== FORMAT) {
      const known = `this version reads 1 and ${FORMAT}`;
      throw new Error(`${path}: line ${number}: its format is ${entry.format}; ${known}`);
    }
    yield entry;
  }
  if (damaged.length === 0) return;
  const more = damaged.length > 1 ? ` and ${damaged.length - 1} more are` : ' is';
  warn(`${path}: line ${damaged[0]}${more} damaged. Any work lost there is done again.`);
}

/** @param {string} path */
async function endsInMidLine(path) {
  const start = Math.max(0, statSync(path).size - 1);
  return !['', '\n'].includes(await text(createReadStream(path, { start })));
}

/**
 * Lists of results, each filed under everything that decides it. A run with other settings finds
 * nothing stale, and removes nothing.
 * @param {string} path
 * @param {(message: string) => void} [warn]
 */
export async function openJournal(path, warn = console.error) {
  const append = (/** @type {string} */ line) =>
    within(`could not write ${path}`, () => appendFileSync(path, line));
  mkdirSync(dirname(path), { recursive: true });
  append('');
  if (await endsInMidLine(path)) append('\n');

  /** @type {Map<string, { values: any[], libraries: Set<string>, isAdopted?: boolean }>} */
  const lists = new Map();
  const listAt = (/** @type {string} */ key) => {
    const list = lists.get(key) ?? { values: [], libraries: new Set() };
    lists.set(key, list);
    return list;
  };

  /** @param {Entry} entry */
  function apply({ library, key, from, values, adopts }) {
    const list = listAt(key);
    if (adopts) {
      Object.assign(listAt(adopts), { isAdopted: true }).values.forEach((value, i) => {
        list.values[i] ??= value;
      });
    } else {
      values.forEach((value, i) => (list.values[from + i] = value));
      if (library) list.libraries.add(library);
    }
  }

  /** @param {object} fields */
  function write(fields) {
    const entry = /** @type {Entry} */ ({ format: FORMAT, library: LIBRARY, ...fields });
    append(`${JSON.stringify(entry)}\n`);
    apply(entry);
  }

  const said = new Set();
  const warnOnce = (/** @type {string} */ news) => {
    if (!said.has(news)) warn(`${path}: ${news} Remove the file to start afresh.`);
    said.add(news);
  };

  for await (const entry of readEntries(path, warn)) apply(entry);

  return {
    /**
     * @param {unknown} inputs
     * @param {unknown} [formerInputs] what format 1 filed the same work under. That says less, so
     *   the first inputs to ask for such work are the only ones that get it.
     */
    listFor(inputs, formerInputs) {
      const key = keyOf(inputs);
      const adopts = formerInputs ? keyOf(formerInputs) : '';
      const former = lists.get(adopts);
      if (former?.values.length && !former.isAdopted) {
        warnOnce("using work of format 1, on trust that the model's end tokens are unchanged.");
        write({ key, adopts });
      }
      const { values, libraries } = listAt(key);
      for (const library of libraries) {
        if (library !== LIBRARY) warnOnce(`using work of logit-sieve ${library} in ${LIBRARY}.`);
      }
      return {
        /** With a hole wherever a line was lost. */
        values,
        /** @type {(from: number, values: unknown[]) => void} */
        put: (from, values) => write({ key, from, values }),
      };
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openJournal>>} Journal */
/** @typedef {ReturnType<Journal['listFor']>} List */
