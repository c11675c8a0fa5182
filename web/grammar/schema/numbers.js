// Spells the numbers of a shape. Rounding to a double keeps order, so a text within the bounds is
// still within them once JSON.parse has read it.
import { only, union } from '../regex/ranges.js';
import { alt, chars, graph, optional, repeat, rule, seq, text } from '../terms.js';
import {
  floorAt,
  holdsNumber,
  lcm,
  placesOf,
  powerOfTen,
  toDecimal,
  unitsPerStep,
} from './decimals.js';

/**
 * @typedef {import('../terms.js').Term} Term
 * @typedef {object} Grid the numbers to spell, as whole units of 10^-`places`
 * @property {number} places
 * @property {bigint} modulus `fits` depends only on the remainder by this
 * @property {(units: bigint) => boolean} fits
 * @property {boolean} [isCanonical] a fraction does not end in 0
 * @property {(steps: number) => void} spend
 */

/** Digits before the point, and after it, unless the bounds call for more. */
const FREE_DIGITS = 21;
/** A double keeps this many digits, so up to here a multiple stays one, and two texts stay apart. */
const EXACT_DIGITS = 15;
/** How many of those go to the fraction, where no step decides. */
const EXACT_PLACES = 6;

const DIGIT = chars([48, 57]);

/**
 * @param {import('./conditions.js').NumberShape} shape
 * @param {boolean} isCanonical each number has one spelling
 * @param {(steps: number) => void} spend
 * @returns {Term}
 */
export function numberTerm(shape, isCanonical, spend) {
  const { min, max, steps, avoids } = shape;
  const isFree = steps.length + avoids.length === 0 && !isCanonical;
  const leadingZeros = -toDecimal(Math.min(Math.max(-min, max), 1)).exponent;
  const places =
    steps.length > 0
      ? placesOf(steps)
      : Math.max(
          leadingZeros + (isFree ? FREE_DIGITS : EXACT_PLACES),
          ...avoids.map((step) => placesOf([step]) + 1),
        );
  const stride = lcm(steps.map((step) => unitsPerStep(step, places)));
  const avoided = avoids.map((step) => unitsPerStep(step, places));
  const modulus = lcm([stride, ...avoided]);
  const fits = (/** @type {bigint} */ units) =>
    units % stride === 0n && avoided.every((step) => units % step !== 0n);
  const grid = { places: Math.max(places, 0), modulus, fits, isCanonical, spend };
  const mustBeExact = isCanonical || modulus > 1n || places < 0;

  /** The numbers from `least` to `most`, without their sign. */
  function magnitudes(
    /** @type {number} */ least,
    /** @type {number} */ most,
    /** @type {bigint} */ lowest,
  ) {
    if (most < 0) return alt([]);
    least = Math.max(least, 0);
    const usual = Math.min(Math.max(least * 1e3, 10 ** FREE_DIGITS), Number.MAX_VALUE);
    const top = most === Infinity ? floorAt(usual, places) - 1n : floorAt(most, places);
    const exactTop = floorAt(10 ** EXACT_DIGITS, Math.min(places, 0)) - 1n;
    const low = -floorAt(-least, places);
    const plain = decimals(
      low < lowest ? lowest : low,
      mustBeExact && top > exactTop ? exactTop : top,
      grid,
    );
    if (places < 0) return seq([plain, '0'.repeat(-places)]);
    // Where a digit could begin a number only with an exponent, it would lead a model astray.
    return isFree && least <= 1 && most >= 10
      ? alt([plain, scientific(least, most, spend)])
      : plain;
  }

  const zero = places < 0 && holdsNumber(shape, 0) ? ['0'] : [];
  const negative = min < 0 ? [seq(['-', magnitudes(-max, -min, 1n)])] : [];
  return rule(alt([magnitudes(min, max, places < 0 ? 1n : 0n), ...zero, ...negative]));
}

/** The one spelling that a canonical `numberTerm` would give `value`. */
export function plainDecimal(/** @type {number} */ value) {
  const places = Math.max(toDecimal(value).places, 0);
  const digits = String(floorAt(Math.abs(value), places)).padStart(places + 1, '0');
  return (
    (value < 0 ? '-' : '') +
    (places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits)
  );
}

/**
 * Numbers such as 2.5e-7, for each power of ten that lies wholly within the bounds.
 * @type {(least: number, most: number, spend: Grid['spend']) => Term}
 */
function scientific(least, most, spend) {
  const grid = { places: 0, modulus: 1n, fits: () => true, spend };
  const upTo = (/** @type {number} */ last) =>
    seq([optional('0'), decimals(0n, BigInt(last), grid)]);
  const smallest = Math.min(toDecimal(Math.max(least, 1e-308)).exponent + 1, 0);
  const largest = toDecimal(Math.min(most, Number.MAX_VALUE)).exponent - 1;
  return seq([
    chars([49, 57]),
    optional(seq(['.', repeat(DIGIT, 1, FREE_DIGITS)])),
    alt(['e', 'E']),
    alt([seq(['-', upTo(-smallest)]), seq([optional('+'), upTo(largest)])]),
  ]);
}

/**
 * The plain decimals from `low` to `high` units. A state knows how the digits so far compare with
 * those of each bound, and their remainder.
 * @type {(low: bigint, high: bigint, grid: Grid) => Term}
 */
function decimals(low, high, { places, modulus, fits, isCanonical, spend }) {
  if (low > high) return alt([]);
  const [lowDigits, highDigits] = [low, high].map((bound) =>
    String(bound).padStart(places + 1, '0'),
  );
  const [lowWhole, highWhole] = [lowDigits.length - places, highDigits.length - places];

  /**
   * @typedef {[whole: number, fraction: number, toLow: number, toHigh: number, remainder: bigint,
   *   atZero: boolean]} Digits `fraction` is -1 before the point. `atZero` marks a 0 that is the
   *   whole part, or that may not end the fraction
   */
  /** @type {Digits[]} */
  const found = [];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  const numberOf = (/** @type {Digits} */ ...digits) => {
    const key = digits.join();
    if (!numbers.has(key)) numbers.set(key, found.push(digits) - 1);
    return /** @type {number} */ (numbers.get(key));
  };
  numberOf(0, -1, 0, 0, 0n, false);

  /** @type {import('../terms.js').GraphState[]} */
  const states = [];
  for (const [whole, fraction, toLow, toHigh, remainder, atZero] of found) {
    spend(25);
    const isWhole = fraction < 0;
    /** @type {Map<number, import('../terms.js').Ranges>} */
    const targets = new Map();
    const goesOn = isWhole ? whole < highWhole && !atZero : fraction < places;
    for (let digit = 0; goesOn && digit < 10; digit++) {
      const isLonger = isWhole && whole >= lowWhole;
      const nextLow = isLonger
        ? 1
        : toLow || Math.sign(digit - +lowDigits[isWhole ? whole : lowWhole + fraction]);
      const nextHigh =
        toHigh || Math.sign(digit - +highDigits[isWhole ? whole : highWhole + fraction]);
      if (!isWhole && (nextLow < 0 || nextHigh > 0)) continue;
      const nextRemainder = (remainder * 10n + BigInt(digit)) % modulus;
      const target = isWhole
        ? numberOf(whole + 1, -1, nextLow, nextHigh, nextRemainder, digit + whole === 0)
        : numberOf(0, fraction + 1, nextLow, nextHigh, nextRemainder, digit === 0 && !!isCanonical);
      const ranges = targets.get(target);
      targets.set(target, ranges ? union([ranges, only(`${digit}`)]) : only(`${digit}`));
    }
    /** @type {[Term, number][]} */
    const edges = Array.from(targets, ([target, ranges]) => [chars(ranges), target]);

    // A whole part that is shorter than a bound's is below it, whatever its digits.
    const endLow = isWhole && whole < lowWhole ? -1 : toLow;
    const endHigh = isWhole && whole < highWhole ? -1 : toHigh;
    const isWithin = endLow >= 0 && endHigh <= 0;
    if (isWhole && isWithin && places > 0)
      edges.push([text('.'), numberOf(0, 0, endLow, endHigh, remainder, true)]);
    const written = Math.max(fraction, 0);
    const reachesLow = endLow > 0 || !/[1-9]/.test(lowDigits.slice(lowWhole + written));
    const accepts =
      isWithin &&
      reachesLow &&
      (isWhole || !atZero) &&
      fits(remainder * powerOfTen(places - written));
    states.push({ edges, accepts });
  }
  return graph(states);
}
