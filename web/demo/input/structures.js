// Finds rows of logits in parsed data: a dict, pairs, or any part of an OpenAI response.
import { InputError } from './input-error.js';

/** @typedef {{ values: number[], tokens?: string[] }} Found */

const TOKEN_KEYS = ['token', 'decoded_token', 'token_str', 'text'];
const VALUE_KEYS = ['logit', 'logprob'];

/** @param {any} value */
const isObject = (value) => typeof value === 'object' && value !== null;

/** @type {(record: any, keys: string[]) => any} */
const firstOf = (record, keys) => keys.map((key) => record?.[key]).find((x) => x !== undefined);

/** @param {any} value */
const isCandidate = (value) =>
  typeof firstOf(value, TOKEN_KEYS) === 'string' && firstOf(value, VALUE_KEYS) !== undefined;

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
function fromColumns({ logits, tokens }) {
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
  if (Array.isArray(data.logits)) return [fromColumns(data)];
  if ('top_logprobs' in data) return search(data.top_logprobs, true);
  const items = Object.values(data);
  if (items.length === 0) return [];
  if (mayBeRow) {
    if (items.every((item) => isCandidate(item) && !('top_logprobs' in item))) {
      return [fromPairs(items.map((x) => [firstOf(x, TOKEN_KEYS), firstOf(x, VALUE_KEYS)]))];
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
