// A user's own row of logits, from text or a file.
import { percent } from '../ui/format.js';
import { isNpy, parseNpy, parseRaw } from './binary.js';
import { InputError } from './input-error.js';
import { parseLiteral, withoutWrapping } from './literal.js';
import { parseNumberList } from './number-list.js';
import { rowsIn } from './structures.js';
import { parseTable } from './table.js';

/**
 * @typedef {{ logits: Float32Array, tokens?: string[] }} OwnLogits
 *
 * @typedef {object} Parsed
 * @property {OwnLogits} row
 * @property {OwnLogits[]} [later] the rows of a response's later positions
 * @property {string} [doubt] why these may not be logits
 */

/** The library's limits. */
const MAX_TOKENS = 2 ** 21;
const MASKED = Math.fround(-1e30);
export const MAX_FILE_BYTES = 64 * 2 ** 20;

/** @param {Float32Array} live */
function doubtAbout(live) {
  const total = live.reduce((sum, x) => sum + x, 0);
  if (live.length > 1 && live.every((x) => x >= 0) && Math.abs(total - 1) < 0.01) {
    return 'They add up to 1, like probabilities. If they are, give their logarithms.';
  }
  if (live.some((x) => x > 1e4)) {
    return 'Some are above 10,000, which is rare for logits. Are they token ids, or another dtype?';
  }
}

/**
 * @param {number[] | Float32Array} values
 * @param {string[]} [tokens]
 * @returns {Parsed}
 */
function checked(values, tokens) {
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
  const live = logits.filter((x) => x > MASKED);
  if (live.length === 0) throw new InputError('Every token is masked, so none can be drawn');
  return { row: tokens ? { logits, tokens } : { logits }, doubt: doubtAbout(live) };
}

/** A dict, a call, a quoted key, or a list that holds any of them or a pair. */
const STRUCTURE =
  /^\s*(\{[\s"'}\w]|[A-Z]\w*\(\w+=|["'][^\n]*?["']\s*:\s*[[{\d-]|\[[\s[]*([{("']|[\w.]+\()|\(["'])/;

/**
 * @param {string} pasted
 * @returns {Parsed}
 */
export function parseText(pasted) {
  const text = withoutWrapping(pasted);
  const isQuotedNumbers = /^\s*\[\s*"[\d.-]+"\s*(,\s*"|\])/.test(text);
  if (STRUCTURE.test(text) && !isQuotedNumbers) {
    const [first, ...later] = rowsIn(parseLiteral(text)).map((x) => checked(x.values, x.tokens));
    return later.length > 0 ? { ...first, later: later.map(({ row }) => row) } : first;
  }
  const table = /^\s*([\w.]+\()?\[[\s[\d.+−-]/.test(text) ? undefined : parseTable(text);
  return table ? checked(table.values, table.tokens) : checked(parseNumberList(text));
}

/**
 * What to tell a reader if these look like the top few of a longer list of log-probabilities.
 * @param {OwnLogits} row
 */
export function rescalingOf({ logits, tokens }) {
  if (!tokens || logits.some((x) => x > 0)) return '';
  const total = logits.reduce((sum, x) => sum + Math.exp(x), 0);
  if (total > 0.9995) return '';
  return (
    `As log-probabilities these add up to ${percent(total)}, so the list is partial. ` +
    'It is rescaled to 100%, and the methods see no tail.'
  );
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Parsed}
 */
export function parseFile(name, bytes) {
  if (isNpy(bytes)) return checked(parseNpy(bytes));
  if (/\.npy$/i.test(name)) throw new InputError('The file does not begin as an .npy file does');
  if (/\.(f32|bin|raw)$/i.test(name)) return checked(parseRaw(bytes));
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0') || text.includes('\uFFFD')) {
    throw new InputError('The file is not UTF-8 text or .npy. If it is raw float32, name it .f32');
  }
  return parseText(text);
}
