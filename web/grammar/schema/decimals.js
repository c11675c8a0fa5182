// Exact arithmetic on numbers as JSON spells them: 0.07 is seven hundredths, not the nearest double.

/** @typedef {import('./conditions.js').NumberShape} NumberShape */

/** The next double above `value`, or below it if `direction` is -1. */
export function adjacent(/** @type {number} */ value, /** @type {number} */ direction) {
  if (value === 0) return direction * Number.MIN_VALUE;
  if (!Number.isFinite(value)) return value;
  const double = Float64Array.of(value);
  new BigInt64Array(double.buffer)[0] += value * direction > 0 ? 1n : -1n;
  return double[0];
}

/** `value` is `digits` × 10^-`places`. Its first digit stands for 10^`exponent`. */
export function toDecimal(/** @type {number} */ value) {
  const [mantissa, power] = value.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  const exponent = Number(power);
  return { digits: BigInt(whole + fraction), places: fraction.length - exponent, exponent };
}

export const powerOfTen = (/** @type {number} */ exponent) => 10n ** BigInt(exponent);

/** `value` in units of 10^-`places`, rounded down. */
export function floorAt(/** @type {number} */ value, /** @type {number} */ places) {
  const decimal = toDecimal(value);
  if (places >= decimal.places) return decimal.digits * powerOfTen(places - decimal.places);
  return decimal.digits / powerOfTen(decimal.places - places) - (value < 0 ? 1n : 0n);
}

/** @type {(a: bigint, b: bigint) => bigint} */
const gcd = (a, b) => (b ? gcd(b, a % b) : a);

/** @type {(numbers: bigint[]) => bigint} */
export const lcm = (numbers) => numbers.reduce((a, b) => (a / gcd(a, b)) * b, 1n);

/** The fewest units of 10^-`places` that make a multiple of `step`. */
export function unitsPerStep(/** @type {number} */ step, /** @type {number} */ places) {
  const { digits, places: own } = toDecimal(step);
  return own > places
    ? digits / gcd(digits, powerOfTen(own - places))
    : digits * powerOfTen(places - own);
}

/** No multiple of all of `steps` has more decimal places. For whole thousands it is -3. */
export const placesOf = (/** @type {number[]} */ steps) =>
  Math.min(...steps.map((step) => toDecimal(step).places));

/** @type {(shape: NumberShape, value: number) => boolean} */
export function holdsNumber({ min, max, steps, avoids }, value) {
  const isMultipleOf = (/** @type {number} */ step) => {
    const { digits, places } = toDecimal(value);
    return digits % unitsPerStep(step, places) === 0n;
  };
  return value >= min && value <= max && steps.every(isMultipleOf) && !avoids.some(isMultipleOf);
}

/** Whether the steps of `shape` surely leave no number. */
export function missesEveryStep(/** @type {NumberShape} */ { min, max, steps, avoids }) {
  if (steps.length === 0) return false;
  const places = placesOf(steps);
  const stride = lcm(steps.map((step) => unitsPerStep(step, places)));
  if (avoids.some((step) => stride % unitsPerStep(step, places) === 0n)) return true;
  if (!Number.isFinite(min) || !Number.isFinite(max)) return false;
  const top = floorAt(max, places);
  return top - (((top % stride) + stride) % stride) < -floorAt(-min, places);
}
