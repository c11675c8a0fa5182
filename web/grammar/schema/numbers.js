// Spells the numbers of a shape. Rounding to a double keeps order, so a text within the bounds is
// still within them once JSON.parse has read it.
import { NOTHING, alt, chars, graph, optional, repeat, rule, seq, text } from '../terms.js';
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
 * @typedef {object} Grid the numbers to spell
 * @property {number} places the most digits after the point
 * @property {number} digits the most significant digits
 * @property {number} scale multiples are told apart in units of 10^-`scale`
 * @property {bigint} stride a number is a multiple of this many units, unless it falls between two
 * @property {bigint[]} avoided and it is no multiple of any of these
 * @property {boolean} isCanonical a fraction does not end in 0
 * @property {(steps: number) => void} spend
 */

/** Digits before the point, and after it, unless the bounds call for more. */
const FREE_DIGITS = 21;
/** A double keeps this many digits, so up to here a multiple stays one, and two texts stay apart. */
const EXACT_DIGITS = 15;
/** The remainder of a number that falls between two units. */
const BETWEEN = -1n;

// Most schemas have plain numbers or integers, so their terms are kept.
const COMMON_KEYS = /^(-Infinity|0) Infinity 1? {2}false$/;
/** @type {Record<string, Term>} */
const commonTerms = {};

const DIGIT = chars([48, 57]);
/** @type {(first: number, last: number) => Term} */
const digitsFrom = (first, last) => (last - first === 9 ? DIGIT : chars([48 + first, 48 + last]));

/**
 * @param {import('./conditions.js').NumberShape} shape
 * @param {boolean} isCanonical each number has one spelling
 * @param {(steps: number) => void} spend
 * @returns {Term}
 */
export function numberTerm(shape, isCanonical, spend) {
  const key = `${shape.min} ${shape.max} ${shape.steps} ${shape.avoids} ${isCanonical}`;
  if (!COMMON_KEYS.test(key)) return spellNumbers(shape, isCanonical, spend);
  return (commonTerms[key] ??= spellNumbers(shape, isCanonical, () => {}));
}

/** @type {typeof numberTerm} */
function spellNumbers(shape, isCanonical, spend) {
  const { min, max, steps, avoids } = shape;
  const hasSteps = steps.length > 0;
  const scale = hasSteps ? placesOf(steps) : Math.max(0, ...avoids.map((step) => placesOf([step])));
  const leadingZeros = -toDecimal(Math.min(Math.max(-min, max), 1)).exponent;
  const places = hasSteps ? scale : Math.max(leadingZeros, scale) + FREE_DIGITS;
  // Multiples of 1000 are spelled as whole numbers, and then three zeros.
  const zeros = Math.max(-places, 0);
  const stride = lcm(steps.map((step) => unitsPerStep(step, scale)));
  const mustBeExact = isCanonical || stride > 1n || zeros > 0 || avoids.length > 0;
  /** @type {Grid} */
  const grid = {
    places: places + zeros,
    digits: mustBeExact ? EXACT_DIGITS - zeros : Infinity,
    scale: scale + zeros,
    stride,
    avoided: avoids.map((step) => unitsPerStep(step, scale)),
    isCanonical,
    spend,
  };

  /** @type {(least: number, most: number, hasZero: boolean) => Term} */
  function magnitudes(least, most, hasZero) {
    if (most < 0) return NOTHING;
    least = Math.max(least, hasZero ? 0 : Number.MIN_VALUE);
    const usual = Math.min(Math.max(least * 1e3, 10 ** FREE_DIGITS), Number.MAX_VALUE);
    const high = most === Infinity ? floorAt(usual, places) - 1n : floorAt(most, places);
    const plain = decimals(-floorAt(-least, places), high, grid);
    if (zeros > 0) return seq([plain, '0'.repeat(zeros)]);
    // A digit that could begin a number only with an exponent would lead a model astray.
    const takesExponent = !hasSteps && !mustBeExact && least <= 1 && most >= 10;
    return takesExponent ? alt([plain, scientific(least, most, grid)]) : plain;
  }

  const positive = magnitudes(min, max, zeros === 0);
  const zero = zeros > 0 && holdsNumber(shape, 0) ? ['0'] : [];
  if (min === -max && !isCanonical) return rule(alt([seq([optional('-'), positive]), ...zero]));
  const negative = min < 0 ? [seq(['-', magnitudes(-max, -min, false)])] : [];
  return rule(alt([positive, ...zero, ...negative]));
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
 * @type {(least: number, most: number, grid: Grid) => Term}
 */
function scientific(least, most, grid) {
  const upTo = (/** @type {number} */ last) =>
    seq([optional('0'), decimals(0n, BigInt(last), { ...grid, places: 0 })]);
  const smallest = Math.min(toDecimal(Math.max(least, 1e-308)).exponent + 1, 0);
  const largest = toDecimal(Math.min(most, Number.MAX_VALUE)).exponent - 1;
  return seq([
    digitsFrom(1, 9),
    optional(seq(['.', repeat(DIGIT, 1, FREE_DIGITS)])),
    alt(['e', 'E']),
    alt([seq(['-', upTo(-smallest)]), seq([optional('+'), upTo(largest)])]),
  ]);
}

/**
 * What matters of the digits of a number so far.
 * @typedef {object} Digits
 * @property {number} place how many follow the point, or -1 before it
 * @property {number} count how many precede the point; after it, how many are significant
 * @property {number} toLow -1, 0 or 1, as they compare with the digits of the lower bound. It is 0
 *   only while the digits to come could still fall below
 * @property {number} toHigh
 * @property {bigint} remainder
 * @property {boolean} atZero the last is a 0 that is the whole part, or that may not end a fraction
 */

/**
 * The plain decimals from `low` to `high`, both in units of the grid's last place.
 * @type {(low: bigint, high: bigint, grid: Grid) => Term}
 */
function decimals(low, high, { places, digits, scale, stride, avoided, isCanonical, spend }) {
  if (low > high) return NOTHING;
  const [lowText, highText] = [low, high].map((bound) => String(bound).padStart(places + 1, '0'));
  const [lowPoint, highPoint] = [lowText.length - places, highText.length - places];
  // From these digits on, a bound is all zeros or all nines, and no digits can pass it.
  const [lowEnd, highEnd] = [lowText.search(/0*$/), highText.search(/9*$/)];
  const modulus = lcm([stride, ...avoided]);
  // The digits still to come cannot change a remainder by the powers of ten that they stand for.
  const moduli = Array.from({ length: scale + 1 }, (_, place) => {
    const power = powerOfTen(scale - place);
    return lcm([modulus, power]) / power;
  });

  /** @type {(digit: number, at: number) => number} */
  const compareToLow = (digit, at) =>
    Math.sign(digit - Number(lowText[at])) || (at + 1 >= lowEnd ? 1 : 0);
  /** @type {(digit: number, at: number) => number} */
  const compareToHigh = (digit, at) =>
    Math.sign(digit - Number(highText[at])) || (at + 1 >= highEnd ? -1 : 0);

  /** @type {(from: Digits, digit: number) => Digits | undefined} */
  function afterWholeDigit({ count, toLow, toHigh, remainder, atZero }, digit) {
    if (atZero || count >= Math.min(highPoint, digits)) return;
    return {
      place: -1,
      count: count + 1,
      toLow: count >= lowPoint ? 1 : toLow || compareToLow(digit, count),
      toHigh: toHigh || compareToHigh(digit, count),
      remainder: modulus > 1n ? (remainder * 10n + BigInt(digit)) % moduli[0] : 0n,
      atZero: count + digit === 0,
    };
  }

  /** @type {(from: Digits) => Digits | undefined} */
  function afterPoint({ count, toLow, toHigh, remainder, atZero }) {
    // A whole part that is shorter than a bound's is below it, whatever its digits.
    if (count < highPoint) toHigh = -1;
    if (count < lowPoint || toLow < 0 || toHigh > 0) return;
    if (atZero || digits === Infinity) count = 0;
    return { place: 0, count, toLow, toHigh, remainder, atZero: true };
  }

  /** @type {(from: Digits, digit: number) => Digits | undefined} */
  function afterFractionDigit({ place, count, toLow, toHigh, remainder }, digit) {
    toLow ||= compareToLow(digit, lowPoint + place);
    toHigh ||= compareToHigh(digit, highPoint + place);
    if (place >= places || count >= digits || toLow < 0 || toHigh > 0) return;
    if (digits < Infinity && count + digit > 0) count++;
    if (place < scale) remainder = (remainder * 10n + BigInt(digit)) % moduli[place + 1];
    else if (digit > 0 && avoided.length > 0) remainder = BETWEEN;
    return {
      place: place + 1,
      count,
      toLow,
      toHigh,
      remainder,
      atZero: digit === 0 && isCanonical,
    };
  }

  /** @param {Digits} after the point */
  function isNumber({ place, toLow, remainder }) {
    if (toLow === 0) return false;
    if (remainder === BETWEEN) return true;
    const units = remainder * powerOfTen(Math.max(scale - place, 0));
    return units % stride === 0n && avoided.every((step) => units % step !== 0n);
  }

  /** @type {Digits[]} */
  const found = [];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  function numberOf(/** @type {Digits} */ state) {
    const { place, count, toLow, toHigh, remainder, atZero } = state;
    const key = `${place} ${count} ${toLow} ${toHigh} ${remainder} ${atZero}`;
    if (!numbers.has(key)) numbers.set(key, found.push(state) - 1);
    return /** @type {number} */ (numbers.get(key));
  }
  numberOf({ place: -1, count: 0, toLow: 0, toHigh: 0, remainder: 0n, atZero: false });

  /** @type {import('../terms.js').GraphState[]} */
  const states = [];
  for (const from of found) {
    spend(modulus > 1n ? 40 : 5);
    const isWhole = from.place < 0;
    /** @type {[Term, number][]} */
    const edges = [];
    // With no bound or step to tell them apart, the digits from 1 to 9 go the same way.
    const areAlike = modulus === 1n && from.toLow !== 0 && from.toHigh !== 0;
    for (let digit = 0, first = 0; digit < 10; digit += areAlike ? 9 : 1) {
      const to = (isWhole ? afterWholeDigit : afterFractionDigit)(from, digit);
      if (!to) continue;
      const target = numberOf(to);
      // Neighbouring digits that lead to one state share an edge.
      if (edges.at(-1)?.[1] === target) edges.pop();
      else first = areAlike ? Math.min(digit, 1) : digit;
      edges.push([digitsFrom(first, digit), target]);
    }
    const point = isWhole ? afterPoint(from) : undefined;
    if (point && places > 0) edges.push([text('.'), numberOf(point)]);
    states.push({
      edges,
      accepts: isWhole ? !!point && isNumber(point) : !from.atZero && isNumber(from),
    });
  }
  return graph(states);
}
