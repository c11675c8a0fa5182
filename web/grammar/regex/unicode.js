// Unicode's properties and letter cases, asked of the host's RegExp so that no table is shipped.
import { SURROGATES, difference, only, pointOf, pointsOf, union } from './ranges.js';

/** @typedef {import('../terms.js').Ranges} Ranges */

/** @type {Map<string, Ranges>} */
const properties = new Map();
/** @type {Ranges | undefined} the characters that have another case */
let cased;
/** @type {string | undefined} */
let casedLetters;

/** Every character from `first` to `last`, in order. */
function spell(/** @type {number} */ first, /** @type {number} */ last) {
  const units = new Uint16Array(2 * (last - first + 1));
  let length = 0;
  for (let point = first; point <= last; point++) {
    if (point > 0xffff) units[length++] = 0xd7c0 + (point >> 10);
    units[length++] = point > 0xffff ? 0xdc00 + (point & 0x3ff) : point;
  }
  return new TextDecoder('utf-16le').decode(units.subarray(0, length));
}

/**
 * The characters that `\p{name}` matches.
 * @param {string} name
 */
export function propertyRanges(name) {
  let ranges = properties.get(name);
  if (!ranges) {
    const runs = new RegExp(`\\p{${name}}+`, 'gu');
    ranges = [spell(0, SURROGATES[0] - 1), spell(SURROGATES[1] + 1, 0x10ffff)].flatMap((text) =>
      [...text.matchAll(runs)].flatMap(([run]) => [
        pointOf(run),
        pointOf([...run.slice(-2)].pop() ?? ''),
      ]),
    );
    properties.set(name, ranges);
  }
  return ranges;
}

/**
 * What an atom matches under the `i` flag.
 * @param {Ranges} ranges what it matches without
 * @param {RegExp} atom with the `g` and `i` flags
 */
export function ignoringCase(ranges, atom) {
  cased ??= union([propertyRanges('CWCM'), propertyRanges('CWCF')]);
  casedLetters ??= String.fromCodePoint(...pointsOf(cased));
  const matched = (casedLetters.match(atom) ?? []).map(only);
  return union([difference(ranges, cased), ...matched]);
}
