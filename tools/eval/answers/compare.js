// Whether two LaTeX answers are the same, apart from how they are typeset.
import { result } from './final.js';
import { asNumber, isSameNumber } from './numbers.js';
import { respell } from './spelling.js';

const LIST = /^(?<open>\\\{|[([])?(?<items>.*?)(?<close>\\\}|[)\]])?$/s;
const NAMED = /^\s*\\?[a-z]+(?:_\w)?\s*=[^=]*$/i;
/** As in 12\pi \text{ cm}^2. A plain number's unit is for asNumber to judge. */
const UNIT_OF_EXPRESSION =
  /(\\pi|\\sqrt\{\d+\})[\s\\,]*\\(?:text|mbox)\{[ a-z]+\}(?:\^\{?[23]\}?)?\s*$/;
const TERM = String.raw`(?:[\w\\]|\{\w+\})+`;
const QUOTIENT = new RegExp(String.raw`^(-?)(${TERM})/(\d+|[a-z])$`);

/**
 * One spelling for what differs in spaces, braces and the way of writing one fraction.
 * @param {string} text
 */
const tidy = (text) =>
  text
    .replace(/\s|\$|°|\\times(?=\s*[\\a-z(])/g, '')
    .replace(/([_^])\{(\w)\}/g, '$1$2')
    .replace(/(\\[a-z]+)\((\w)\)/g, '$1$2')
    .replace(/(?<!\d)\.(?=\d)/g, '0.')
    .replace(QUOTIENT, '$1\\frac{$2}{$3}')
    .replace(/\\frac\{-([^{}+-]*(?:\{\w+\})?)\}/g, '-\\frac{$1}')
    .replace(/^\(([A-E])\)$/, '$1')
    .replace(/^[A-Z][a-z]+$/, (word) => word.toLowerCase());

/**
 * A tuple, an interval or a set. Inside brackets every comma separates.
 * @param {string} text
 */
function asList(text) {
  const { open = '', items = '', close = '' } = text.match(LIST)?.groups ?? {};
  const parts = items.split(',');
  const isSet = open === '\\{' || (!open && !close);
  return parts.length > 1 ? { brackets: isSet ? '' : open + close, parts, isSet } : undefined;
}

/** @type {(a: string, b: string) => boolean} */
function isSame(a, b) {
  // "x = 5" answers "5", but is not "y = 5".
  if (a.includes('=') !== b.includes('=') && (NAMED.test(a) || NAMED.test(b))) {
    return isSame(result(a), result(b));
  }
  const numbers = [a, b].map(asNumber);
  if (numbers[0] && numbers[1]) return isSameNumber(numbers[0], numbers[1]);
  // But for its space, the list "2, 100" is a number.
  if (tidy(a) === tidy(b)) return !(numbers[0] ?? numbers[1]) || !a.includes(',');
  return !numbers[0] && !numbers[1] && isSameList(a, b);
}

/** @type {(a: string, b: string) => boolean} */
function isSameList(a, b) {
  const [one, other] = [a, b].map((text) => asList(text.trim()));
  if (!one || one.brackets !== other?.brackets) return false;
  if (one.parts.length !== other.parts.length) return false;
  if (!one.isSet) return one.parts.every((part, i) => isSame(part, other.parts[i]));
  const unmatched = [...other.parts];
  return one.parts.every((part) => {
    const match = unmatched.findIndex((candidate) => isSame(part, candidate));
    return match >= 0 && unmatched.splice(match, 1).length > 0;
  });
}

/** @param {string} latex */
const bare = (latex) =>
  respell(latex.replace(UNIT_OF_EXPRESSION, '$1'))
    .replace(/^[\s$]+|(?<![\s$.])[\s$.]+$/g, '')
    .replace(/,? (?:and|or) /g, ', ')
    .replace(/\\in\b/, '=');

/** @type {(given: string, wanted: string) => boolean} */
export const isSameAnswer = (given, wanted) => isSame(bare(given), bare(wanted));
