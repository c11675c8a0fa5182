// Sets of code points.

/** @typedef {import('../terms.js').Ranges} Ranges */

const LAST = 0x10ffff;

/** @type {Ranges} */
export const EVERY_CHARACTER = [0, LAST];
export const SURROGATES = [0xd800, 0xdfff];

/**
 * @param {Ranges[]} sets
 * @returns {Ranges}
 */
export function union(sets) {
  if (sets.length === 1) return sets[0];
  const pairs = [];
  for (const set of sets) for (let i = 0; i < set.length; i += 2) pairs.push([set[i], set[i + 1]]);
  /** @type {Ranges} */
  const merged = [];
  for (const [first, last] of pairs.sort((a, b) => a[0] - b[0])) {
    const end = merged.length - 1;
    if (end > 0 && first <= merged[end] + 1) merged[end] = Math.max(merged[end], last);
    else merged.push(first, last);
  }
  return merged;
}

/** @type {(set: Ranges) => Ranges} */
export function complement(set) {
  const gaps = [];
  for (let i = 0; i <= set.length; i += 2) {
    const first = i > 0 ? set[i - 1] + 1 : 0;
    const last = i < set.length ? set[i] - 1 : LAST;
    if (first <= last) gaps.push(first, last);
  }
  return gaps;
}

/** @type {(a: Ranges, b: Ranges) => Ranges} */
export function intersection(a, b) {
  if (a === EVERY_CHARACTER) return b;
  if (b === EVERY_CHARACTER) return a;
  const common = [];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const first = Math.max(a[i], b[j]);
    const last = Math.min(a[i + 1], b[j + 1]);
    if (first <= last) common.push(first, last);
    if (a[i + 1] === last) i += 2;
    else j += 2;
  }
  return common;
}

/** @type {(a: Ranges, b: Ranges) => Ranges} */
export const difference = (a, b) => intersection(a, complement(b));

/** @type {(set: Ranges, point: number) => boolean} */
export const contains = (set, point) => intersection(set, [point, point]).length > 0;

/** @param {Ranges} set */
export function* pointsOf(set) {
  for (let i = 0; i < set.length; i += 2) {
    for (let point = set[i]; point <= set[i + 1]; point++) yield point;
  }
}

/** @param {string} character */
export const pointOf = (character) => /** @type {number} */ (character.codePointAt(0));

/** @type {(character: string) => Ranges} */
export const only = (character) => [pointOf(character), pointOf(character)];
