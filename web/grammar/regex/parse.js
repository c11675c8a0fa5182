// Reads JavaScript's regular expressions. The host has checked the syntax, so none of it is checked here.
import { SieveError } from '../../core/errors.js';
import { EVERY_CHARACTER, SURROGATES, complement, difference, only, union } from './ranges.js';
import { ignoringCase, propertyRanges } from './unicode.js';

/**
 * @typedef {import('../terms.js').Ranges} Ranges
 * @typedef {import('../terms.js').Term
 *   | { kind: 'seq' | 'alt', terms: Expression[] }
 *   | { kind: 'repeat', term: Expression, min: number, max: number }
 *   | { kind: 'start' }
 *   | { kind: 'boundary', word: { kind: 'chars', ranges: Ranges }, isNegated: boolean }
 *   | { kind: 'ahead', term: Expression, isNegated: boolean, isWhole?: boolean }} Expression
 *   a term that may also hold assertions. A look-ahead that `isWhole` must match up to the text's end
 */

const MAX_LENGTH = 100_000;
const MAX_DEPTH = 100;

/** @type {Expression} */
export const ANY = { kind: 'chars', ranges: EVERY_CHARACTER };
/** @type {Expression} */
export const ANY_TEXT = { kind: 'repeat', term: ANY, min: 0, max: Infinity };
/** @type {Expression} */
export const START = { kind: 'start' };
/** @type {Expression} */
export const END = { kind: 'ahead', term: ANY, isNegated: true };

const NOT_NEWLINE = complement([10, 10, 13, 13, 0x2028, 0x2029]);
const ASTRAL = [0x10000, 0x10ffff];
/** @type {Record<string, Ranges>} */
const CLASSES = {
  d: [48, 57],
  w: [48, 57, 65, 90, 95, 95, 97, 122],
  s: union([
    [9, 13],
    [0x2000, 0x200a],
    ...[...' \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff'].map(only),
  ]),
};
/** @type {Record<string, string>} */
const CONTROLS = { 0: '\0', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/**
 * @param {string} source
 * @param {{ flags: string, name: string, spend: (steps: number) => void, looksAhead?: boolean }} options
 *   `name` is for errors
 * @returns {Expression}
 */
export function parse(source, { flags, name, spend, looksAhead }) {
  const isUnicode = flags.includes('u');
  /** @type {Map<string, Ranges>} */
  const atoms = new Map();
  let at = 0;

  /** @type {(what: string) => never} */
  const refuse = (what) => {
    throw new SieveError('UNSUPPORTED', `${name} has ${what}, which is not supported`);
  };

  /** Moves past a match of the sticky `token`, if one is next. */
  function take(/** @type {RegExp} */ token) {
    token.lastIndex = at;
    const match = token.exec(source);
    if (match) at = token.lastIndex;
    return match;
  }

  /** @type {(depth: number) => Expression} */
  function readAlternatives(depth) {
    if (depth > MAX_DEPTH) refuse(`groups more than ${MAX_DEPTH} deep`);
    /** @type {Expression[]} */
    const branches = [];
    do {
      const terms = [];
      while (at < source.length && !'|)'.includes(source[at])) terms.push(readRepeat(depth));
      branches.push(terms.length === 1 ? terms[0] : { kind: 'seq', terms });
    } while (source[at++] === '|');
    return branches.length === 1 ? branches[0] : { kind: 'alt', terms: branches };
  }

  /** @type {(depth: number) => Expression} */
  function readRepeat(depth) {
    const isGroup = source[at] === '(';
    spend(1);
    let term = isGroup ? readGroup(depth) : readAtom();
    const quantifier = take(/(?:([*+?])|\{(\d+)(,?)(\d*)\})\??/y);
    if (!quantifier) return term;
    const [, sign, least, comma, most] = quantifier;
    const min = sign ? Number(sign === '+') : Number(least);
    const max = sign === '?' ? 1 : sign || comma ? Number(most || Infinity) : min;
    if (!isUnicode && term.kind === 'chars') {
      // Without the u flag an astral character is two, so it fits only where there is no maximum.
      const { ranges } = term;
      if (!isGroup && ranges[0] > 0xffff) refuse('a repeated astral character and no u flag');
      if (max === Infinity && difference(SURROGATES, ranges).length === 0) {
        term = { kind: 'chars', ranges: union([ranges, ASTRAL]) };
      }
    }
    return { kind: 'repeat', term, min, max };
  }

  /** @type {(depth: number) => Expression} */
  function readGroup(depth) {
    const [, mark] = take(/\((?:\?(<?[=!]|<[^>]+>|.))?/y) ?? [];
    const isAhead = mark === '=' || mark === '!';
    if (mark === '<=' || mark === '<!') refuse('a look-behind');
    if (isAhead && !looksAhead) refuse('a look-ahead');
    if (/^[a-z-]/.test(mark ?? '')) refuse('a group with flags');
    const term = readAlternatives(depth + 1);
    return isAhead ? { kind: 'ahead', term, isNegated: mark === '!' } : term;
  }

  /** @returns {Expression} */
  function readAtom() {
    const from = at;
    const [assertion] = take(/[$^]|\\[bB]/y) ?? [];
    if (assertion?.[1]) {
      return {
        kind: 'boundary',
        word: { kind: 'chars', ranges: withFlags('\\w', CLASSES.w) },
        isNegated: assertion[1] === 'B',
      };
    }
    if (assertion && flags.includes('m')) refuse(`${assertion} under the m flag`);
    if (assertion) return assertion === '^' ? START : END;
    if (take(/\\[1-9k]/y)) refuse('a back-reference');

    let ranges;
    if (take(/\./y)) ranges = flags.includes('s') ? EVERY_CHARACTER : NOT_NEWLINE;
    else ranges = take(/\[/y) ? readClass() : readCharacters();
    return { kind: 'chars', ranges: withFlags(source.slice(from, at), ranges) };
  }

  /** @type {(atom: string, ranges: Ranges) => Ranges} */
  function withFlags(atom, ranges) {
    if (!isUnicode && ranges[0] > 0xffff) return ranges;
    let known = atoms.get(atom);
    if (!known) {
      known = isUnicode ? ranges : difference(ranges, ASTRAL);
      if (flags.includes('i')) {
        spend(100 + ranges.length);
        known = ignoringCase(known, new RegExp(atom, isUnicode ? 'giu' : 'gi'));
      }
      atoms.set(atom, known);
    }
    return known;
  }

  function readClass() {
    const isNegated = take(/\^/y);
    const isOne = (/** @type {Ranges} */ set) => set.length === 2 && set[0] === set[1];
    const readMember = () => {
      const set = readCharacters();
      if (!isUnicode && set[0] > 0xffff) refuse('an astral character in a class and no u flag');
      return set;
    };
    const members = [];
    while (!take(/\]/y)) {
      const first = readMember();
      const last = take(/-(?!\])/y) && readMember();
      if (!last) members.push(first);
      else if (isOne(first) && isOne(last)) members.push([first[0], last[0]]);
      else members.push(first, only('-'), last);
    }
    const set = isNegated ? complement(union(members)) : union(members);
    return isUnicode ? set : difference(set, ASTRAL);
  }

  /** Reads one character, or an escape for a class of them. */
  function readCharacters() {
    const plain = take(/[^\\]/uy);
    if (plain) return only(plain[0]);

    const named = take(/\\([dsw])/iy) ?? (isUnicode && take(/\\(p)\{(.+?)\}/iy));
    if (named) {
      const letter = named[1].toLowerCase();
      const set = CLASSES[letter] ?? propertyRanges(named[2]);
      spend(set.length / 4);
      return named[1] === letter ? set : complement(set);
    }
    const units = take(
      /\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|\\u[\da-fA-F]{4}/y,
    );
    if (units) return only(JSON.parse(`"${units[0]}"`));
    const hex = take(/\\x([\da-fA-F]{2})/y) ?? (isUnicode && take(/\\u\{([\da-fA-F]+)\}/y));
    if (hex) return only(String.fromCodePoint(parseInt(hex[1], 16)));
    const control = take(/\\c([a-zA-Z])/y);
    if (control) return only(String.fromCharCode(control[1].charCodeAt(0) % 32));

    // JavaScript may read \A or \z as a letter, which is never what its writer meant.
    const [escape, character] = take(/\\(0\d|.)/suy) ?? [];
    if (CONTROLS[character]) return only(CONTROLS[character]);
    return /[\da-z]/i.test(character) ? refuse(`the escape ${escape}`) : only(character);
  }

  if (source.length > MAX_LENGTH) refuse(`more than ${MAX_LENGTH} characters`);
  return readAlternatives(0);
}

/**
 * Throws unless `source`, a pattern given as text, can be read with the u flag.
 * @param {string} source
 * @param {string} name for errors
 */
export function checkSyntax(source, name) {
  try {
    new RegExp(source, 'u');
  } catch (cause) {
    // Other languages let any punctuation be escaped, as JavaScript does without the u flag.
    try {
      new RegExp(source);
      for (const [property] of source.matchAll(/\\[pu]\{.*?\}/gi)) new RegExp(property, 'u');
    } catch {
      const reason = /** @type {Error} */ (cause).message.split(': ').pop();
      throw new SieveError('INVALID_OPTION', `${name} is not a regular expression: ${reason}`, {
        cause,
      });
    }
  }
}
