/**
 * @param {Ranges[]} sets
 * @returns {Ranges}
 */
export function union(sets: Ranges[]): Ranges;
export function complement(set: Ranges): Ranges;
export function intersection(a: Ranges, b: Ranges): Ranges;
/** @param {Ranges} set */
export function pointsOf(set: Ranges): Generator<number, void, unknown>;
/** @type {Ranges} */
export const EVERY_CHARACTER: Ranges;
export const SURROGATES: number[];
/** @type {(a: Ranges, b: Ranges) => Ranges} */
export const difference: (a: Ranges, b: Ranges) => Ranges;
/** @type {(set: Ranges, point: number) => boolean} */
export const contains: (set: Ranges, point: number) => boolean;
export function pointOf(character: string): number;
/** @type {(character: string) => Ranges} */
export const only: (character: string) => Ranges;
export type Ranges = import("../terms.js").Ranges;
