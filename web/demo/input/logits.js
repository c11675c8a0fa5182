// A user's own row of logits, from text or a file.
import { sum } from 'd3';
import { percent } from '../ui/format.js';
import { isNpy, parseNpy, parseRaw } from './binary.js';
import { InputError, quote } from './input-error.js';
import { parseLiteral, withoutWrapping } from './literal.js';
import { parseNumberList } from './number-list.js';
import { rowsIn } from './structures.js';
import { parseTable } from './table.js';

/**
 * @typedef {{ logits: Float32Array, tokens?: string[] }} OwnLogits
 *
 * @typedef {object} Parsed
 * @property {OwnLogits} row
 * @property {string} [written] the token that a reply has at this position
 * @property {string} note how it was read, and why that may be wrong
 * @property {OwnLogits} [ifProbabilities] the row that the numbers give if they are probabilities
 */

/** The library's limits. */
const MAX_TOKENS = 2 ** 21;
const MASKED = Math.fround(-1e30);
export const MAX_FILE_BYTES = 64 * 2 ** 20;

/** A list of the likeliest few adds up to less than 1. @param {Float32Array} values */
const couldBeProbabilities = (values) =>
  values.every((x) => x >= 0) && values.some((x) => x > 0) && sum(values) < 1.02;

/** @type {(logits: Float32Array, tokens?: string[]) => string} */
function doubtAbout(logits, tokens = []) {
  if (logits.some((x) => x > 1e4)) {
    return 'Some are above 10,000, which is rare for logits. Are they token ids, or another dtype?';
  }
  const seen = new Set();
  const repeated = tokens.find((token) => seen.size === seen.add(token).size);
  if (repeated === undefined) return '';
  return `${quote(repeated)} comes twice. If these are several positions, add a “position” column.`;
}

/**
 * @param {Omit<import('./columns.js').Found, 'values'> & { values: number[] | Float32Array }} found
 * @returns {Parsed}
 */
function checked({ values, tokens, written, note = '', areProbabilities }) {
  const { length } = values;
  if (length === 0) throw new InputError('There are no numbers');
  if (length > MAX_TOKENS) {
    throw new InputError(`There are ${length} numbers; a row has at most ${MAX_TOKENS}`);
  }
  const logits = Float32Array.from(values);
  const bad = logits.findIndex((x) => !(x < Infinity));
  if (bad >= 0) {
    const rule = 'a logit must be a finite float32, or -inf for a masked token';
    throw new InputError(`Number ${bad + 1} is ${values[bad]}; ${rule}`);
  }
  if (logits.every((x) => x <= MASKED)) {
    throw new InputError('Every token is masked, so none can be drawn');
  }
  const row = tokens ? { logits, tokens } : { logits };
  const logged = couldBeProbabilities(logits)
    ? { ...row, logits: logits.map(Math.log) }
    : undefined;
  const parsed = { row, written, note: `${note} ${doubtAbout(logits, tokens)}`.trim() };
  if (!areProbabilities) return { ...parsed, ifProbabilities: logged };
  if (!logged) throw new InputError('Probabilities must be from 0 to 1, and add up to 1 at most');
  return { ...parsed, row: logged, note: `They are the probabilities’ logarithms. ${parsed.note}` };
}

/** A dict, a call, a quoted key, or a list that holds any of them or a pair. */
const STRUCTURE =
  /^\s*(\{[\s"'}\w]|[A-Z]\w*\(\w+=|["'][^\n]*?["']\s*:\s*[[{\d-]|\[[\s[]*([{("']|[\w.]+\()|\(["'])/;

/**
 * @param {string} pasted
 * @returns {Parsed[]} a row for each position
 */
export function parseText(pasted) {
  const text = withoutWrapping(pasted);
  const isQuotedNumbers = /^\s*\[\s*"[\d.-]+"\s*(,\s*"|\])/.test(text);
  if (STRUCTURE.test(text) && !isQuotedNumbers) return rowsIn(parseLiteral(text)).map(checked);
  const table = /^\s*([\w.]+\()?\[[\s[\d.+−-]/.test(text) ? undefined : parseTable(text);
  if (table?.length === 0) throw new InputError('There are no numbers');
  return (table ?? [{ values: parseNumberList(text) }]).map(checked);
}

/**
 * What to tell a reader if these look like the top few of a longer list of log-probabilities.
 * @param {OwnLogits} row
 */
export function rescalingOf({ logits, tokens }) {
  if (!tokens || logits.some((x) => x > 0)) return '';
  const total = sum(logits, Math.exp);
  if (total > 0.9995) return '';
  return (
    `As log-probabilities these add up to ${percent(total)}, so the list is partial. ` +
    'It is rescaled to 100%, and the methods see no tail.'
  );
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Parsed[]}
 */
export function parseFile(name, bytes) {
  if (isNpy(bytes)) return [checked({ values: parseNpy(bytes) })];
  if (/\.npy$/i.test(name)) throw new InputError('The file does not begin as an .npy file does');
  if (/\.(f32|bin|raw)$/i.test(name)) return [checked({ values: parseRaw(bytes) })];
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0') || text.includes('\uFFFD')) {
    throw new InputError('The file is not UTF-8 text or .npy. If it is raw float32, name it .f32');
  }
  return parseText(text);
}
