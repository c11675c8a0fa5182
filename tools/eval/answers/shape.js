// Takes a respelled answer apart: into lists, tuples, intervals and relations of expressions.
import { asNumber } from './numbers.js';

/**
 * @typedef {object} Shape
 * @property {string} kind 'value'; 'set' or 'union', whose parts have no order; brackets such as
 *   '(]'; 'ratio' or 'matrix'; or one of the relations '=', '≠', '<' and '≤', between two values
 * @property {string} text
 * @property {Shape[]} parts
 * @property {string} [name] the x of "x = 5" or "x ∈ (1, 2)"
 */

const LETTER = String.raw`\\?[a-z]+(?:_(?:\{[^{}]*\}|\w))?`;
const ONE_NAME = String.raw`(?:(?:\\angle ?)?${LETTER}(?:\(\w+\))?|\|[a-z]+\|)`;
/** x, AB, f(x), |AB|, (a, b) or a : b */
const NAME = new RegExp(String.raw`^\(?${ONE_NAME}(?: *[,:] *${ONE_NAME})*\)?$`, 'i');
const MATRIX = /^[([]?\\begin\{(?:[pb]?matrix|array\}\{\w+)\}([^]*)\\end\{\w+\}[)\]]?$/;
const BRACKETED = /^(\\?\{|[([])([^]*?)(\\?\}|[)\]])$/;
/** @type {Record<string, string>} */
const FLIPPED = { '>': '<', '≥': '≤' };

/**
 * Splits at what stands outside all brackets.
 * @param {string} text
 * @param {RegExp} separator
 */
function split(text, separator) {
  const parts = [];
  const separators = [];
  const marks = new RegExp(String.raw`([([{]|\\begin)|([)\]}]|\\end)|${separator.source}`, 'g');
  let [depth, from] = [0, 0];
  for (const { 0: mark, 1: opens, 2: closes, index } of text.matchAll(marks)) {
    if (opens || closes) depth += opens ? 1 : -1;
    else if (depth === 0) {
      parts.push(text.slice(from, index).trim());
      separators.push(mark);
      from = index + mark.length;
    }
  }
  return { parts: [...parts, text.slice(from).trim()], separators };
}

/** @param {string} text */
function isBalanced(text) {
  let depth = 0;
  for (const [, opens] of text.matchAll(/([([{])|[)\]}]/g)) {
    if ((depth += opens ? 1 : -1) < 0) return false;
  }
  return depth === 0;
}

/** @type {(kind: string, text: string, parts?: Shape[]) => Shape} */
const shape = (kind, text, parts = []) => ({ kind, text, parts });

/** @param {string} text in which 1 ± 2 is two items */
const itemsOf = (text) =>
  split(text, /[,;]/).parts.flatMap((item) =>
    item.includes('±') ? ['+', '-'].map((sign) => item.replace('±', sign)) : item,
  );

/**
 * @param {string} text
 * @param {string[]} sides
 * @param {string[]} signs between them
 * @returns {Shape} an interval, if it bounds a name
 */
function inequality(text, sides, signs) {
  if (signs.every((sign) => sign in FLIPPED)) {
    return inequality(text, sides.toReversed(), signs.map((sign) => FLIPPED[sign]).reverse());
  }
  if (signs.some((sign) => sign in FLIPPED)) return shape('value', text);
  const names = sides.filter((side) => NAME.test(side) && side !== '\\pi');
  const at = sides.length === 3 ? 1 : sides.indexOf(names[0]);
  if (sides.length > 3 || names.length !== 1 || names[0] !== sides[at]) {
    return shape(signs.join(''), text, sides.map(shapeOf));
  }
  const brackets = (signs[at - 1] === '≤' ? '[' : '(') + (signs[at] === '≤' ? ']' : ')');
  const ends = [sides[at - 1] ?? '-\\infty', sides[at + 1] ?? '\\infty'];
  return { ...shape(brackets, text, ends.map(shapeOf)), name: names[0] };
}

/** @type {(text: string) => Shape | undefined} */
function relationOf(text) {
  const { parts: sides, separators: signs } = split(text, /[=≈∈≠<≤>≥]/);
  if (signs.length === 0) return undefined;
  if (signs.every((sign) => /[<≤>≥]/.test(sign))) return inequality(text, sides, signs);
  if (signs.join() === '≠') return shape('≠', text, sides.map(shapeOf));
  if (!signs.every((sign) => /[=≈∈]/.test(sign))) return shape('value', text);

  // Of "x = 1/3 ≈ 0.33" the exact value counts.
  const last = sides[signs.lastIndexOf('=') + 1 || sides.length - 1];
  if (NAME.test(sides[0])) return { ...shapeOf(last), name: sides[0] };
  if (signs.length === 1 && /(?<!\\[a-z]*)[a-z]/i.test(text)) {
    return shape('=', text, sides.map(shapeOf));
  }
  return shapeOf(signs[0] === '≈' && signs.length === 1 ? sides[0] : last);
}

/** @type {(text: string) => Shape | undefined} */
function bracketedOf(text) {
  const matrix = text.match(MATRIX)?.[1];
  if (matrix && !matrix.includes('\\end')) {
    const rows = matrix.split(';').filter((row) => row.trim());
    const cellsOf = (/** @type {string} */ row) => row.split('&').map(shapeOf);
    const parts = rows.map((row) => shape('row', row, cellsOf(row)));
    return shape('matrix', text, parts);
  }
  const [, open, inside, close] = text.match(BRACKETED) ?? [];
  // The first and last brackets of "(x + 1)(x - 1)" are no pair.
  if (!open || !isBalanced(inside)) return undefined;
  const items = itemsOf(inside);
  if (open.endsWith('{')) return setOf(text, items);
  return items.length > 1 ? shape(open + close, text, items.map(shapeOf)) : undefined;
}

/** @type {(text: string, items: string[]) => Shape} */
function setOf(text, items) {
  const parts = items.map(shapeOf);
  if (parts.length === 1) return parts[0];
  // "x < 1 or x > 2"
  const [{ name }] = parts;
  const isUnion = parts.every((part) => name && part.name === name && /[<≤>≥∈]/.test(part.text));
  return isUnion ? { ...shape('union', text, parts), name } : shape('set', text, parts);
}

/** @type {(respelled: string) => Shape} */
export function shapeOf(respelled) {
  const text = respelled.trim().replace(/^\+ */, '');
  // The comma of 2,100 separates no items.
  if (asNumber(text.replace(/^[^=,]*=/, ''))) return relationOf(text) ?? shape('value', text);
  const items = itemsOf(text);
  if (items.length > 1) return setOf(text, items);
  const relation = relationOf(text);
  if (relation) return relation;
  for (const [kind, separator] of Object.entries({ union: /∪/, ratio: /:/ })) {
    const { parts } = split(text, separator);
    if (parts.length > 1) return shape(kind, text, parts.map(shapeOf));
  }
  return bracketedOf(text) ?? shape('value', text);
}
