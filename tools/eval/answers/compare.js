// Whether two answers are the same, apart from how they are written.
import { isSameExpression, signOfFactor } from './algebra.js';
import { asNumber, isSameNumber } from './numbers.js';
import { shapeOf } from './shape.js';
import { respell } from './spelling.js';

/** @import { Shape } from './shape.js' */

/** As in 12\pi \text{ cm}^2. A plain number's unit is for asNumber to judge. */
const UNIT_OF_EXPRESSION =
  /(\\pi|\\sqrt\{\d+\}\}?(?:\{\d+\})?)[\s\\,]*\\(?:text|mbox)\{[ a-z]+\}(?:\^\{?[23]\}?)?\s*$/;
/** Words, whose letters are no factors: "no" is not "on". */
const WORDS = /^[a-z\s]+$|(?<![\\a-z])[a-z]{4}/i;
/** 14 + 23 may only repeat the question. */
const UNDONE_ARITHMETIC = /^(?:[\d\s.,()*+-]|\\times)+$/;
const FUNCTION = /(?<![\\a-z])(?:sin|cos|tan|ln|log|pi)(?![a-z])/g;

/** @param {string} text */
const squeezed = (text) =>
  text
    .replace(/(?<!\d)\s+|\s+(?!\d)/g, '')
    .replace(/([_^])\{(\w)\}/g, '$1$2')
    .replace(/^\(([A-J])\)$/, '$1')
    .replace(/^[A-Z][a-z]+$/, (word) => word.toLowerCase());

/** @type {(given: string, wanted: string) => boolean} */
function isSameValue(given, wanted) {
  const numbers = [given, wanted].map(asNumber);
  if (numbers[0] && numbers[1]) return isSameNumber(numbers[0], numbers[1]);
  if (squeezed(given) === squeezed(wanted)) return true;
  if (numbers[1] && UNDONE_ARITHMETIC.test(given)) return false;
  const [a, b] = [given, wanted].map((text, i) =>
    numbers[i]?.value
      ? `\\frac{${numbers[i].value.join('}{')}}`
      : text.replace(FUNCTION, '\\$&').replaceAll('°', ''),
  );
  return !WORDS.test(a) && !WORDS.test(b) && isSameExpression(a, b);
}

/** @type {(given: Shape[], wanted: Shape[]) => boolean} */
const isSameInOrder = (given, wanted) =>
  given.length === wanted.length && given.every((part, i) => isSame(part, wanted[i]));

/** @type {(given: Shape[], wanted: Shape[]) => boolean} */
function isSameInAnyOrder(given, wanted) {
  const unmatched = [...wanted];
  for (const part of given) {
    const match = unmatched.findIndex((candidate) => isSame(part, candidate));
    if (match < 0) return false;
    unmatched.splice(match, 1);
  }
  return unmatched.length === 0;
}

/**
 * The names in "a = 4, b = 9" or "(a, b) = (4, 9)", if each part has its own.
 * @param {Shape} shape
 */
function namesOf({ kind, name, parts }) {
  const names = kind === '()' && name ? name.match(/[^(), ]+/g) : parts.map((part) => part.name);
  const own = new Set(names?.filter((one) => one !== undefined));
  return ['()', 'set'].includes(kind) && own.size === parts.length ? [...own] : undefined;
}

/**
 * Where only one side names its values, their order stands for the names. Roots x_1 and x_2 have none.
 * @param {Shape} given
 * @param {Shape} wanted
 */
function isSameByName(given, wanted) {
  const [a, b] = [given, wanted].map(namesOf);
  if (a && b) {
    const named = (/** @type {Shape} */ { parts }, /** @type {string[]} */ names) =>
      parts.map((part, i) => ({ ...part, name: names[i] }));
    return isSameInAnyOrder(named(given, a), named(wanted, b));
  }
  const areRoots = new Set((a ?? b)?.map((name) => name.split('_')[0])).size === 1;
  const hasOrder = !areRoots || given.kind !== wanted.kind || given.kind === '()';
  return (hasOrder ? isSameInOrder : isSameInAnyOrder)(given.parts, wanted.parts);
}

/**
 * @param {Shape} shape
 * @returns what the relation compares with zero, and how
 */
function asRelation({ kind, name, text, parts }) {
  if (kind === 'value' && name) return { kind: '=', difference: `${name} - (${text})` };
  if (!/^[=≠<≤]$/.test(kind)) {
    return name && /^[^<≤>≥]*[<≤>≥][^<≤>≥]*$/.test(text) ? asInequality(text) : undefined;
  }
  return { kind, difference: `(${parts[0].text}) - (${parts[1].text})` };
}

/** @param {string} text with one sign of inequality */
function asInequality(text) {
  const [left, sign, right] = text.split(/([<≤>≥])/);
  const difference = /[<≤]/.test(sign) ? `(${left}) - (${right})` : `(${right}) - (${left})`;
  return { kind: /[<>]/.test(sign) ? '<' : '≤', difference };
}

/** @type {(given: Shape, wanted: Shape) => boolean} */
function isSameRelation(given, wanted) {
  const [a, b] = [given, wanted].map(asRelation);
  if (!a || a.kind !== b?.kind) return false;
  const sign = signOfFactor(a.difference, b.difference);
  return /[=≠]/.test(a.kind) ? sign !== 0 : sign > 0;
}

/** @type {(given: Shape, wanted: Shape) => boolean} */
function isSameShape(given, wanted) {
  const both = [given, wanted];
  if (both.every(({ kind }) => kind === '()' || kind === 'set') && both.some(namesOf)) {
    return isSameByName(given, wanted);
  }
  // "x = 5" answers "5", but is not "y = 5".
  if (given.name && wanted.name && squeezed(given.name) !== squeezed(wanted.name)) return false;
  // "2x + 3x = 5x" is working, and "2x + z = 1" is an equation.
  if (given.kind === '=' && wanted.kind === 'value') {
    return given.parts.every((side) => isSame(side, wanted));
  }
  if (given.kind !== wanted.kind) return false;
  if (given.kind === 'value') return isSameValue(given.text, wanted.text);
  const hasOrder = given.kind !== 'set' && given.kind !== 'union';
  return (hasOrder ? isSameInOrder : isSameInAnyOrder)(given.parts, wanted.parts);
}

/** @type {(given: Shape, wanted: Shape) => boolean} */
const isSame = (given, wanted) => isSameShape(given, wanted) || isSameRelation(given, wanted);

/** @param {string} latex */
const read = (latex) =>
  shapeOf(
    respell(latex.replace(UNIT_OF_EXPRESSION, '$1'))
      .replace(/\$|\*\*(?!\d)|^\s*\*\*/g, '')
      .replace(/(?<![\s.])[\s.]+$/, '')
      .replace(/(?<![,\s])[,\s]*(?<![a-z])(?:and|or)(?![a-z])/g, ', '),
  );

/** @type {(given: string, wanted: string) => boolean} */
export const isSameAnswer = (given, wanted) => isSame(read(given), read(wanted));

/** @param {string} latex */
const spellingOf = (latex) =>
  squeezed(respell(latex).replace(/\\frac\{(\w+)\}\{(\w+)\}/g, '$1/$2')).replace(
    /^\$+|[$.]+$/g,
    '',
  );

/**
 * "2x + 3x" equals the answer to "Simplify 2x + 3x", and is no answer to it.
 * @param {string} given
 * @param {string} wanted
 * @param {string} prompt
 */
export function repeatsQuestion(given, wanted, prompt) {
  const own = spellingOf(given.slice(given.lastIndexOf('=') + 1));
  if (own === spellingOf(wanted) || !/.[-+*/^(]|\\/.test(own)) return false;
  const formulas = prompt.split(/\$|\\[()[\]]|(?<![\\a-z])[a-z]{2,}|[?:,]|\.(?!\d)/i);
  return formulas.some((formula) => spellingOf(formula) === own);
}
