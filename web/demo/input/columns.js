// Rows of logits from named columns: those of a table, or the fields of a list of records.
import { groups, sum } from 'd3';
import { InputError, quote } from './input-error.js';

/**
 * @typedef {object} Found
 * @property {number[]} values
 * @property {string[]} [tokens]
 * @property {string} [written] the token that a reply has at this position
 * @property {string} [note] what the user must know about how it was read
 * @property {boolean} [areProbabilities]
 */

const PROBABILITY = /^(p|probs?|probabilit(y|ies))$/;
/** Where there are several, the one that says most plainly what it holds is read. */
const VALUE_HEADINGS = [
  /^(raw)?logits?$/,
  /^logp(rob(s|ability)?)?$/,
  PROBABILITY,
  /^(score|value)s?$/,
];
const TOKEN = /^(decoded|next)?(tok|token|word|piece|text)s?(text|str|string)?$/;
const ID = /^((token)?ids?|index)$/;
const POSITION = /^(pos|position|step|timestep)$/;
const TOTAL = /^((grand )?totals?|sum|mean|average|):?$/i;

/** @param {string} heading */
const plain = (heading) => heading.toLowerCase().replace(/[^a-z\d]/g, '');

/** @type {(headings: string[], pattern: RegExp) => number[]} */
const columnsOf = (headings, pattern) =>
  headings.flatMap((heading, column) => (pattern.test(plain(heading)) ? column : []));

/** @param {string[]} headings */
export const valueColumns = (headings) =>
  VALUE_HEADINGS.map((pattern) => columnsOf(headings, pattern)).find((all) => all.length > 0) ?? [];

/**
 * A column of text is the tokens' sooner than one of numbers, even one that is headed "token".
 * @type {(headings: string[], rows: any[][], valueColumn: number) => string[] | undefined}
 */
function tokensIn(headings, rows, valueColumn) {
  const isText = (/** @type {number} */ column) =>
    column !== valueColumn &&
    rows.some((row) => typeof row[column] === 'string' && /[^\d\s.,%e+-]/.test(row[column]));
  const [named, [numbered]] = [columnsOf(headings, TOKEN), columnsOf(headings, ID)];
  const column = named.find(isText) ?? named.at(-1) ?? [...headings.keys()].find(isText);
  if (column !== undefined) return rows.map((row) => String(row[column] ?? ''));
  return numbered === undefined ? undefined : rows.map((row) => `#${row[numbered]}`);
}

/**
 * "Total" can be a token, so the number must agree too.
 * @type {(row: any[], values: number[]) => boolean}
 */
function isTotal(row, values) {
  const [total, last] = [sum(values.slice(0, -1)), values[values.length - 1]];
  const labels = row.filter((cell) => typeof cell === 'string' && /\p{L}/u.test(cell));
  const isNear = (/** @type {number} */ x) => Math.abs(x - last) <= 0.01 * Math.abs(last);
  if (values.length <= 2) return false;
  if (labels.length > 0) {
    return TOTAL.test(labels[0].trim()) && [total, total / (values.length - 1)].some(isNear);
  }
  // A token can be empty too, and its logit is often near the mean, or near another's.
  return (
    row[0] === '' && Math.abs(last) >= 0.01 && isNear(total) && !values.slice(0, -1).some(isNear)
  );
}

/**
 * @param {string[]} headings of which one names the values
 * @param {any[][]} rows
 * @param {(column: number) => number[]} numbersIn
 * @returns {Found[]} one for each position
 */
export function fromColumns(headings, rows, numbersIn) {
  const [column, rival] = valueColumns(headings);
  if (rival !== undefined) {
    throw new InputError(
      `Columns ${column + 1} and ${rival + 1} could both be the logits; keep one`,
    );
  }
  const values = numbersIn(column);
  const hasTotal = rows.length > 0 && isTotal(rows[rows.length - 1], values);
  const body = hasTotal ? rows.slice(0, -1) : rows;
  const tokens = tokensIn(headings, body, column);
  const note =
    (headings.length > 2 ? `The column read is ${quote(headings[column].trim())}. ` : '') +
    (hasTotal ? 'The last line sums up the others, so it is left out.' : '');

  const [[position], [rank]] = [columnsOf(headings, POSITION), columnsOf(headings, /^rank$/)];
  let restarts = 0;
  // With no column of positions, a new one begins where the ranks start again.
  const positionOf = (/** @type {number} */ i) =>
    body[i][position] ?? (restarts += +(body[i][rank] === body[0][rank] && rank !== undefined));
  return groups(body.keys(), positionOf).map(([, lines]) => ({
    values: lines.map((i) => values[i]),
    tokens: tokens && lines.map((i) => tokens[i]),
    areProbabilities: PROBABILITY.test(plain(headings[column])),
    note,
  }));
}
