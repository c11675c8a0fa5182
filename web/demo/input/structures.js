// Finds rows of logits in parsed data: a dict, pairs, or any part of an OpenAI response.
import { fromColumns, valueColumns } from './columns.js';
import { InputError } from './input-error.js';

/** @import { Found } from './columns.js' */

/** @param {any} value */
const isObject = (value) => typeof value === 'object' && value !== null;

/** A record of a token's text and its value. @param {any} value */
const isCandidate = (value) =>
  isObject(value) &&
  !Array.isArray(value) &&
  Object.values(value).some((field) => typeof field === 'string') &&
  valueColumns(Object.keys(value)).length > 0;

/** @param {Record<string, unknown>[]} records */
function fromRecords(records) {
  const keys = Object.keys(records[0]);
  const rows = records.map((record) => keys.map((key) => record[key]));
  const valuesIn = (/** @type {number} */ column) => rows.map((row) => row[column]);
  return fromColumns(keys, rows, (column) => numbers(valuesIn(column), 'the tokens’ values'));
}

/**
 * @param {any[]} values
 * @param {string} where
 */
function numbers(values, where) {
  const bad = values.findIndex((value) => typeof value !== 'number');
  if (bad >= 0) throw new InputError(`Item ${bad + 1} of ${where} is not a number`);
  return values;
}

/**
 * @param {any[][]} pairs
 * @returns {Found}
 */
const fromPairs = (pairs) => ({
  tokens: pairs.map(([token]) => (typeof token === 'string' ? token : `#${token}`)),
  values: numbers(
    pairs.map(([, value]) => value),
    'the tokens’ values',
  ),
});

/** @param {{ logits: any[], tokens?: unknown }} object */
function fromLists({ logits, tokens }) {
  const row = logits.length === 1 && Array.isArray(logits[0]) ? logits[0] : logits;
  const values = numbers(row, '"logits"');
  if (tokens === undefined) return { values };
  const isNamed = Array.isArray(tokens) && tokens.every((token) => typeof token === 'string');
  if (isNamed && tokens.length === row.length) return { values, tokens };
  throw new InputError(`"tokens" must be a list of ${row.length} strings, one for each logit`);
}

/** @param {any} item */
const isPair = (item) =>
  Array.isArray(item) &&
  item.length === 2 &&
  (typeof item[0] === 'string' || Number.isInteger(item[0]));

/**
 * @param {any} data
 * @param {boolean} mayBeRow false within a response, whose `usage` also maps text to numbers
 * @returns {Found[]}
 */
function search(data, mayBeRow) {
  if (!isObject(data)) return [];
  if (Array.isArray(data.logits)) return [fromLists(data)];
  if ('top_logprobs' in data) {
    const rows = search(data.top_logprobs, true);
    // The older completions API lists the tokens written, and has null for a prompt's first.
    const written = data.tokens?.slice?.(-rows.length) ?? [data.token];
    return rows.map((row, i) => ({ ...row, written: written[i] }));
  }
  const items = Object.values(data);
  if (items.length === 0) return [];
  if (mayBeRow) {
    if (items.every((item) => isCandidate(item) && !('top_logprobs' in item))) {
      return fromRecords(items);
    }
    if (isCandidate(data)) return search([data], true);
    if (Array.isArray(data) && items.every(isPair)) return [fromPairs(items)];
    if (items.some((item) => typeof item === 'number') && !items.some(isObject)) {
      const isList = Array.isArray(data);
      return [isList ? { values: numbers(items, 'the list') } : fromPairs(Object.entries(data))];
    }
  }
  return items.flatMap((item) => search(item, mayBeRow && Array.isArray(data)));
}

/**
 * @param {unknown} data
 * @returns {Found[]} a row for each position of a reply
 */
export function rowsIn(data) {
  const rows = search(data, true);
  if (rows.length > 0) return rows;
  throw new InputError(
    'There are no logits here. An object needs a number for each token, a list named "logits", ' +
      'or "top_logprobs", which a request gets with logprobs: true and top_logprobs: 20',
  );
}
