/**
 * @param {import('./conditions.js').NumberShape} shape
 * @param {boolean} isCanonical each number has one spelling
 * @param {(steps: number) => void} spend
 * @returns {Term}
 */
export function numberTerm(shape: import("./conditions.js").NumberShape, isCanonical: boolean, spend: (steps: number) => void): Term;
/** The one spelling that a canonical `numberTerm` would give `value`. */
export function plainDecimal(value: number): string;
/**
 * What matters of the digits of a number so far.
 */
export type Digits = {
    /**
     * how many follow the point, or -1 before it
     */
    place: number;
    /**
     * how many precede the point; after it, how many are significant
     */
    count: number;
    /**
     * -1, 0 or 1, as they compare with the digits of the lower bound. It is 0
     * only while the digits to come could still fall below
     */
    toLow: number;
    toHigh: number;
    remainder: bigint;
    /**
     * the last is a 0 that is the whole part, or that may not end a fraction
     */
    atZero: boolean;
};
export type Term = import("../terms.js").Term;
/**
 * the numbers to spell
 */
export type Grid = {
    /**
     * the most digits after the point
     */
    places: number;
    /**
     * the most significant digits
     */
    digits: number;
    /**
     * multiples are told apart in units of 10^-`scale`
     */
    scale: number;
    /**
     * a number is a multiple of this many units, unless it falls between two
     */
    stride: bigint;
    /**
     * and it is no multiple of any of these
     */
    avoided: bigint[];
    /**
     * a fraction does not end in 0
     */
    isCanonical: boolean;
    spend: (steps: number) => void;
};
