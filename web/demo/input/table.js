// A table with a token and a logit on each line, as CSV or TSV.
import Papa from 'papaparse';
import { fromColumns, valueColumns } from './columns.js';
import { InputError, quote } from './input-error.js';
import { numberIn, parseNumber } from './number-list.js';

/** @typedef {{ cells: string[], line: number }} Row */

/** A spreadsheet pads its rows with empty cells. @param {string[]} cells */
const unpadded = (cells) => cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);

/**
 * @param {string} text
 * @param {string} delimiter
 */
function split(text, delimiter) {
  /** @type {Papa.ParseResult<string[]>} */
  const { data, errors } = Papa.parse(text, { delimiter, newline: '\n' });
  const rows = data
    .map((cells, i) => ({ cells: unpadded(cells), line: i + 1 }))
    .filter(({ cells }) => cells.length > 1 || !/^(#( .*)?|sep=.?)?$/.test(cells[0] ?? ''));
  return { rows, errors, delimiter };
}

/**
 * With no heading, two columns of numbers are a table only if the first can be nothing but labels.
 * @param {Row[]} rows
 * @param {string} text
 */
function isLabelled(rows, text) {
  if (rows.some(({ cells }) => cells.length === 2 && numberIn(cells[0]) === undefined)) {
    return rows.every(({ cells }) => !/\d[\s;,]+[\d-]/.test(cells[0]));
  }
  if (rows.length < 2 || rows.some(({ cells }) => cells.length !== 2)) return false;
  const labels = rows.map(({ cells }) => cells[0].trim());
  // A list that wraps has a comma after each line but the last.
  const wraps = /,\s*\n/.test(text) && !/,\s*$/.test(text);
  return (
    labels.every((label, i) => (wraps ? label === `${i}` : /^\d+$/.test(label))) &&
    new Set(labels).size === rows.length &&
    rows.some(({ cells }) => /[.-]/.test(cells[1]))
  );
}

/**
 * @param {Row[]} rows
 * @param {number} column
 */
function valuesIn(rows, column) {
  const words = rows.map(({ cells }) => (cells[column] ?? '').trim());
  // "1,234" alone could be either; "2,5" settles it for the column.
  const hasDecimalCommas = words.some((word) =>
    /^[+−-]?(0,\d+|\d+,(\d\d?|\d{4,})) ?%?$/.test(word),
  );
  return words.map((word, i) => {
    if (word === '') throw new InputError(`Line ${rows[i].line} has no logit`);
    const number = (hasDecimalCommas ? word.replace(',', '.') : word).replace(/ ?%$/, 'e-2');
    return parseNumber(number, rows[i].line);
  });
}

/**
 * @param {string} text
 * @returns {import('./columns.js').Found[] | undefined} undefined if this is no table
 */
export function parseTable(text) {
  for (const delimiter of ['\t', ';', ',']) {
    if (!text.includes(delimiter)) continue;
    const { rows, errors } = split(text, delimiter);
    const headingAt = rows.findIndex(
      ({ cells }) =>
        cells.length > 1 &&
        valueColumns(cells).length > 0 &&
        cells.every((cell) => numberIn(cell) === undefined),
    );
    const isMostlyPairs = 2 * rows.filter(({ cells }) => cells.length === 2).length >= rows.length;
    if (headingAt < 0 && !(isMostlyPairs && isLabelled(rows, text))) continue;
    if (errors.length > 0) {
      const line = (errors[0].row ?? 0) + 1;
      throw new InputError(`Line ${line} has a stray quote. As a token, a quote is written """"`);
    }

    const heading = rows[headingAt]?.cells ?? ['token', 'logit'];
    const body = rows.slice(headingAt + 1);
    const again = body.find(({ cells }) => cells.join() === heading.join());
    if (again) throw new InputError(`Line ${again.line} starts a second table; give one row`);
    const wide = body.find(({ cells }) => cells.length > heading.length);
    if (wide) {
      throw new InputError(
        `Line ${wide.line} has ${wide.cells.length} cells, not ${heading.length}. Put quotes ` +
          `around a token or number that holds ${quote(delimiter)}`,
      );
    }
    // A token may start with a space, so only the heading can show that “, ” is the separator.
    const isSpaced = heading.slice(1).every((cell) => cell.startsWith(' '));
    const cells = body.map((row) =>
      row.cells.map((cell, i) => (isSpaced && i > 0 ? cell.replace(/^ /, '') : cell)),
    );
    return fromColumns(heading, cells, (column) => valuesIn(body, column));
  }
}
