// One row of numbers, as JSON, NumPy, PyTorch, a spreadsheet or a person writes it.
import { InputError, quote } from './input-error.js';

/** A spreadsheet's #N/A is no comment. */
const COMMENT = /^#( .*)?$/gm;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** @type {Map<string, number>} */
const WORDS = new Map([
  ['nan', NaN],
  ['inf', Infinity],
  ['infinity', Infinity],
  ['∞', Infinity],
]);

/** @param {string} word */
export function numberIn(word) {
  const plain = word
    .trim()
    .replace(/^"(.+)"$/, '$1')
    .replaceAll('−', '-');
  if (DECIMAL.test(plain)) return Number(plain);
  const special = WORDS.get(plain.replace(/^[+-]/, '').toLowerCase());
  return special !== undefined && plain.startsWith('-') ? -special : special;
}

/**
 * @param {string} word
 * @param {number} line
 */
export function parseNumber(word, line) {
  const value = numberIn(word);
  if (value !== undefined) return value;
  if (word === '...' || word === '…') {
    throw new InputError(`Line ${line} has “...”: the row was shortened when it was printed`);
  }
  throw new InputError(`Line ${line}: ${quote(word)} is not a number`);
}

/**
 * Takes off brackets, and a `tensor(...)` or `array(...)` around them. Lines keep their numbers.
 * @param {string} text
 */
function unwrap(text) {
  const start = text.indexOf('[');
  if (start < 0) return { body: text, bracketed: false };
  const end = text.lastIndexOf(']') + 1;
  const [before, list, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  const [opened, closed] = ['[', ']'].map((bracket) => text.split(bracket).length - 1);
  if (opened !== closed || end <= start) {
    throw new InputError('The brackets do not match: is the list cut short?');
  }
  const [head, tail] = [before.trim(), after.trim()];
  const isCall = /^[\w.]+\($/.test(head) && /^(,[^[]*)?\)$/.test(tail);
  const stray = isCall ? '' : head || tail.replace(/^[,;]$/, '');
  if (stray) throw new InputError(`${quote(stray)} stands outside the list`);

  const inner = list.slice(list.search(/[^[\s]/)).split(']');
  if (list.lastIndexOf('[') > list.indexOf(']') || inner[0].includes('[')) {
    throw new InputError('This is a list of several lists; give one row of logits');
  }
  const late = inner.slice(1).join('').replaceAll(',', '').trim();
  if (late) throw new InputError(`${quote(late)} stands outside the row`);
  const skipped = text.slice(0, start + list.search(/[^[\s]/));
  return { body: skipped.replace(/[^\n]/g, '') + inner[0], bracketed: true };
}

/** @typedef {{ text: string, number: number }} Line */

/**
 * "1,5" is two numbers only where commas are all that separates numbers.
 * @param {Line[]} lines
 */
function refuseDecimalCommas(lines) {
  const tight = lines.find(({ text }) => /\d,\d/.test(text));
  const isBroken = lines.slice(0, -1).some(({ text }) => !text.endsWith(','));
  if (!tight || !(isBroken || lines.some(({ text }) => /[\s;]/.test(text)))) return;
  const word = tight.text.split(/[\s;]+/).find((part) => /\d,\d/.test(part)) ?? '';
  throw new InputError(
    `Line ${tight.number}: the comma in ${quote(word)} could be part of a number or stand ` +
      'between two. Write decimals with a point, and use one kind of separator',
  );
}

/** @param {Line} line */
function wordsOf({ text, number }) {
  const fields = text.replace(/[,;]$/, '').split(/[,;]/);
  if (fields.some((field) => field.trim() === '')) {
    throw new InputError(`Line ${number} has a separator with no number before it`);
  }
  return fields.flatMap((field) => field.trim().split(/\s+/));
}

/**
 * @param {string} text
 * @returns {number[]}
 */
export function parseNumberList(text) {
  const { body, bracketed } = unwrap(text.replace(COMMENT, ''));
  const lines = body
    .split('\n')
    .map((line, i) => ({ text: line.trim(), number: i + 1 }))
    // A spreadsheet writes an empty row as bare separators.
    .filter(({ text }) => (bracketed ? text !== '' : /[^\s,;]/.test(text)));
  if (/^"?logits?"?[,;]?$/i.test(lines[0]?.text)) lines.shift();
  // In a JSON list, a comma can only be a separator.
  const isJsonLike = bracketed && !/[^,\s]\s+[^,\s]|;/.test(body);
  if (!isJsonLike) refuseDecimalCommas(lines);

  const rows = lines.map((line) => wordsOf(line).map((word) => parseNumber(word, line.number)));
  const wraps = lines.slice(0, -1).every((line) => line.text.endsWith(','));
  // Equal lines that all end in a comma are what a table with an empty column looks like.
  const isGrid =
    rows.length > 1 && rows.every((row, i) => row.length === 2 && lines[i].text.endsWith(','));
  const isOneList = bracketed || (wraps && !isGrid);
  const wide = rows.findIndex((row) => row.length > 1);
  if (!isOneList && wide >= 0) {
    throw new InputError(
      `There are ${lines.length} lines, and line ${lines[wide].number} has ${rows[wide].length} ` +
        'numbers: this could be a table. Head it “token,logit”, or put [ ] around one row',
    );
  }
  return rows.flat();
}
