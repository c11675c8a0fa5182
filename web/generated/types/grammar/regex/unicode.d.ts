/**
 * The characters that `\p{name}` matches.
 * @param {string} name
 */
export function propertyRanges(name: string): import("../terms.js").Ranges;
/**
 * What an atom matches under the `i` flag.
 * @param {Ranges} ranges what it matches without
 * @param {RegExp} atom with the `g` and `i` flags
 */
export function ignoringCase(ranges: Ranges, atom: RegExp): import("../terms.js").Ranges;
export type Ranges = import("../terms.js").Ranges;
