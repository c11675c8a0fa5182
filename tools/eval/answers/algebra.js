// Whether two LaTeX expressions are equal. Compute Engine parses and evaluates them. Its own
// isEqual takes close numbers for equal, so we compare their values at several points ourselves.
import { ComputeEngine } from '@cortex-js/compute-engine';

/** @import { BoxedExpression } from '@cortex-js/compute-engine' */

/** Rational numbers are quick to compute, and need many digits: 2^{2009} is not 2^{2009} + 1. */
const DIGITS = { rational: 1000, other: 60 };
const RATIONAL = /^(?:[\d\s.(){}!*/+-]|\\frac|\\times|\^\d|\^\{-?\d+\})+$/;
/** Anything longer is a model running on, and slow to parse. */
const MOST_CHARACTERS = 400;
/** The last digits of a result hold rounding errors. */
const UNSURE_DIGITS = 10;
/** Complex values are doubles. */
const COMPLEX_TOLERANCE = 1e-13;

/**
 * Each gives the i-th variable's value. Mixed signs tell |x| from x, and whole numbers, odd and
 * even, serve n! and (-1)^n.
 * @type {((i: number) => number)[]}
 */
const POINTS = [
  (i) => 0.37 + 0.59 * i * i,
  (i) => -(41.3 + 2.9 * i),
  (i) => (-1) ** i * (23.9 - 1.7 * i),
  (i) => 7 + 3 * i,
  (i) => 12 + 5 * i,
];

const GREEK = 'alpha|beta|gamma|delta|theta|lambda|mu|rho|sigma|tau|phi|varphi|omega';
/** A command, or else a variable: x, a_1, \theta, or an unknown function's value such as f(2). */
const WORD = new RegExp(
  String.raw`(?<variable>[fgh]\([^()]*\)|(?:\\(?:${GREEK})(?![a-z])|[a-z])(?:_(?:\{[^{}]*\}|\w))?)|\\[a-z]+`,
  'gi',
);
const CONSTANTS = ['e', 'i'];

/** @type {Map<number, ComputeEngine>} by their digits, which are slow to change */
const engines = new Map();

/** After a calculation has been cut short, which may leave an engine in any state. */
export const resetAlgebra = () => engines.clear();

/** @param {number} precision */
function engineWith(precision) {
  const engine = engines.get(precision) ?? new ComputeEngine({ precision });
  engine.tolerance = Number.MIN_VALUE;
  engines.set(precision, engine);
  return engine;
}

/**
 * The engine takes some letters for functions and subscripts for indices, so variables are renamed.
 * @param {string} latex
 * @param {Map<string, string>} names gains the new ones
 */
const withPlainNames = (latex, names) =>
  latex
    .replace(WORD, (word, variable) => {
      if (!variable || CONSTANTS.includes(word)) return word;
      const name = word.replace(/[\s{}]/g, '');
      if (!names.has(name)) names.set(name, 'v'.repeat(names.size + 2));
      return `\\operatorname{${names.get(name)}}`;
    })
    .replace(/\\[dt]?binom\{([^{}]*)\}\{([^{}]*)\}/g, '\\operatorname{Choose}($1, $2)');

/**
 * @param {string[]} texts
 * @returns {(BoxedExpression | undefined)[][]} their values at each point, or just once if they
 *   have no variable
 */
function valuesOf(texts) {
  if (texts.some(({ length }) => length > MOST_CHARACTERS)) return [];
  const isRational = texts.every((text) => RATIONAL.test(text));
  const ce = engineWith(isRational ? DIGITS.rational : DIGITS.other);
  const names = new Map();
  const renamed = texts.map((text) => withPlainNames(text, names));

  /** @type {(latex: string, point: (i: number) => number) => BoxedExpression | undefined} */
  function valueAt(latex, point) {
    const values = [...names.values()].map((name, i) => [name, ce.parse(point(i).toFixed(2))]);
    try {
      const value = ce.parse(latex).subs(Object.fromEntries(values)).N();
      // A zero may be a number too small to hold.
      const isUsable = value.isNumberLiteral && value.isFinite && !Number.isNaN(value.re);
      return isUsable && (value.im || !bigOf(value).isZero()) ? value : undefined;
    } catch {
      // It is not defined here, as with the factorial of a fraction.
      return undefined;
    }
  }
  const points = names.size ? POINTS : POINTS.slice(0, 1);
  return points.map((point) => renamed.map((latex) => valueAt(latex, point)));
}

/** @param {BoxedExpression} value */
const bigOf = (value) => value.bignumRe ?? value.engine.bignum(value.re);

/** @type {(a: BoxedExpression, b: BoxedExpression) => boolean} */
function isSameValue(a, b) {
  if (a.im || b.im) {
    return Math.hypot(a.re - b.re, a.im - b.im) < COMPLEX_TOLERANCE * Math.hypot(a.re, a.im);
  }
  const [x, y] = [bigOf(a), bigOf(b)];
  const sureDigits = a.engine.precision - UNSURE_DIGITS;
  // The units of a larger number are lost, so a difference could hide there.
  if (a.engine.precision === DIGITS.rational && x.e >= sureDigits) return false;
  return x.eq(y) || x.minus(y).e < x.e - sureDigits;
}

/** @type {(a: string, b: string) => boolean} */
export function isSameExpression(a, b) {
  const pairs = valuesOf([a, b]).flatMap(([x, y]) => (x && y ? [[x, y]] : []));
  return pairs.length > 0 && pairs.every(([x, y]) => isSameValue(x, y));
}

/**
 * @param {string} a
 * @param {string} b
 * @returns the sign of c if a = c·b for all values of their variables, or else 0
 */
export function signOfFactor(a, b) {
  const ratios = valuesOf([`\\frac{${a}}{${b}}`]).flatMap(([ratio]) => ratio ?? []);
  const isConstant = ratios.length > 2 && ratios.every((one) => isSameValue(one, ratios[0]));
  return isConstant && !ratios[0].im ? bigOf(ratios[0]).s : 0;
}
