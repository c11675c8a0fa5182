/** @typedef {import('./conditions.js').NumberShape} NumberShape */
/** The next double above `value`, or below it if `direction` is -1. */
export function adjacent(value: number, direction: number): number;
/** `value` is `digits` × 10^-`places`. Its first digit stands for 10^`exponent`. */
export function toDecimal(value: number): {
    digits: bigint;
    places: number;
    exponent: number;
};
/** `value` in units of 10^-`places`, rounded down. */
export function floorAt(value: number, places: number): bigint;
/** The fewest units of 10^-`places` that make a multiple of `step`. */
export function unitsPerStep(step: number, places: number): bigint;
export function holdsNumber(shape: NumberShape, value: number): boolean;
/** Whether the steps of `shape` surely leave no number. */
export function missesEveryStep({ min, max, steps, avoids }: NumberShape): boolean;
export function powerOfTen(exponent: number): bigint;
/** @type {(numbers: bigint[]) => bigint} */
export const lcm: (numbers: bigint[]) => bigint;
export function placesOf(steps: number[]): number;
export type NumberShape = import("./conditions.js").NumberShape;
