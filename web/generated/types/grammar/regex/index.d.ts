/**
 * The texts that a regular expression matches whole. A source is read with the u flag.
 * @param {RegExp | string} regex
 * @returns {import('../terms.js').Term}
 */
export function regexTerm(regex: RegExp | string): import("../terms.js").Term;
