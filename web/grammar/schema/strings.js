// Patterns, and the spelling of strings in JSON.
import { Automaton } from '../regex/automaton.js';
import { isPlain, lengthsOf, resolveAnchors } from '../regex/expressions.js';
import { ANY, ANY_TEXT, checkSyntax, parse } from '../regex/parse.js';
import {
  EVERY_CHARACTER,
  complement,
  intersection,
  only,
  pointsOf,
  union,
} from '../regex/ranges.js';
import { TICK, alt, chars, repeat, rule, seq } from '../terms.js';
import { nameOf } from './limits.js';

/**
 * @typedef {import('../terms.js').Term} Term
 * @typedef {import('../terms.js').Ranges} Ranges
 * @typedef {import('./conditions.js').StringShape} StringShape
 * @typedef {import('../regex/parse.js').Expression} Pattern matches a whole string
 */

/** @type {(source: string, path: string, spend: import('./solver.js').Spend) => Pattern} */
export function readPattern(source, path, spend) {
  const name = nameOf(path);
  checkSyntax(source, name);
  return resolveAnchors(parse(source, { flags: 'u', name, spend, looksAhead: true }), ANY_TEXT);
}

const MUST_ESCAPE = [0, 31, 34, 34, 92, 92];
const UNESCAPED = complement(MUST_ESCAPE);
const oneOf = (/** @type {string} */ letters) => chars(union([...letters].map(only)));
const HEX = chars([48, 57, 65, 70, 97, 102]);
const HIGH_SURROGATE = seq([oneOf('dD'), oneOf('89abAB'), HEX, HEX]);
const LOW_SURROGATE = seq([oneOf('dD'), oneOf('cdefCDEF'), HEX, HEX]);
const OTHER_UNIT = seq([
  alt([seq([oneOf('0123456789abcefABCEF'), HEX]), seq([oneOf('dD'), chars([48, 55])])]),
  HEX,
  HEX,
]);
/** Any character, in any spelling. */
const FREE_CHARACTER = alt([
  chars(UNESCAPED),
  rule(
    seq([
      '\\',
      alt([
        oneOf('"\\/bfnrt'),
        seq(['u', alt([OTHER_UNIT, seq([HIGH_SURROGATE, '\\u', LOW_SURROGATE])])]),
      ]),
    ]),
  ),
]);

/** The escapes that JSON.stringify has for `set`. */
function escapesOf(/** @type {Ranges} */ set) {
  /** @type {Record<string, string>} the last letters that can follow each beginning */
  const endings = {};
  for (const point of pointsOf(set)) {
    const escape = JSON.stringify(String.fromCharCode(point)).slice(2, -1);
    endings[escape.slice(0, -1)] = (endings[escape.slice(0, -1)] ?? '') + escape.at(-1);
  }
  return rule(
    seq(['\\', alt(Object.entries(endings).map(([start, last]) => seq([start, oneOf(last)])))]),
  );
}
const EVERY_ESCAPE = escapesOf(MUST_ESCAPE);

/** The strings of one schema. Shapes that say the same share their automaton and their term. */
export class Strings {
  /** @type {Map<Pattern, number>} */
  #ids = new Map();
  /** @type {Map<string, any>} */
  #known = new Map();
  #spend;

  /** @param {import('./solver.js').Spend} spend */
  constructor(spend) {
    this.#spend = spend;
  }

  /** @type {(shape: StringShape, value: string) => boolean} */
  holds(shape, value) {
    const { length } = [...value];
    if (length < shape.min || length > shape.max || shape.except.includes(value)) return false;
    return !hasPatterns(shape) || this.#automaton({ ...shape, min: 0, except: [] }).matches(value);
  }

  /**
   * `count` strings of `shape`, or all if it has fewer.
   * @type {(shape: StringShape, count: number) => string[]}
   */
  examples(shape, count) {
    return this.#once(`examples ${count}`, shape, () =>
      this.#automaton(shape).examples(count, shape.max),
    );
  }

  /** @param {StringShape} shape whose `min` is not above its `max` */
  isEmpty(shape) {
    const mayBeEmpty = shape.max === 0 || (hasPatterns(shape) && !plainPattern(shape));
    return mayBeEmpty && this.examples(shape, 1).length === 0;
  }

  /**
   * @param {StringShape} shape
   * @param {'free' | 'canonical' | 'nested'} spelling a canonical string has just the spelling of
   *   JSON.stringify. So has a nested one, which also has no ticks
   * @returns {Term}
   */
  term(shape, spelling) {
    return this.#once(spelling, shape, () => {
      const { min, max } = shape;
      const quoted = (/** @type {Term} */ body, maxTicks = Infinity) =>
        rule(seq(['"', body, '"']), maxTicks);
      const plain = plainPattern(shape);
      if (plain) return quoted(this.#spellAll(plain));

      const hasTicks = max < Infinity && spelling !== 'nested';
      const counted = (/** @type {Term} */ character) =>
        hasTicks ? seq([TICK, character]) : character;
      if (!hasPatterns(shape) && shape.except.length === 0) {
        this.#spend(min, shape.path);
        const character = spelling === 'free' ? FREE_CHARACTER : this.#spell(EVERY_CHARACTER);
        return hasTicks
          ? quoted(repeat(counted(character), min), max)
          : quoted(repeat(character, min, max));
      }
      const body = this.#automaton(shape, hasTicks ? Infinity : max).toTerm(
        (set) => counted(this.#spell(set)),
        max,
      );
      return quoted(body, hasTicks ? max : Infinity);
    });
  }

  /** @type {<T>(job: string, shape: StringShape, make: () => T) => T} */
  #once(job, { patterns, avoids, except, min, max }, make) {
    const idOf = (/** @type {Pattern} */ pattern) => {
      if (!this.#ids.has(pattern)) this.#ids.set(pattern, this.#ids.size);
      return this.#ids.get(pattern);
    };
    return this.#remember(
      `${job} ${patterns.map(idOf)} ${avoids.map(idOf)} ${min} ${max} ${JSON.stringify(except)}`,
      make,
    );
  }

  /** @type {<T>(key: string, make: () => T) => T} */
  #remember(key, make) {
    if (!this.#known.has(key)) this.#known.set(key, make());
    return this.#known.get(key);
  }

  /** A maximum length multiplies the states, so it is left out unless it is given here. */
  #automaton(/** @type {StringShape} */ shape, max = Infinity) {
    return this.#once('automaton', { ...shape, max }, () => {
      /** @type {(isNegated: boolean) => (term: Pattern) => Pattern} */
      const ahead = (isNegated) => (term) => ({ kind: 'ahead', term, isNegated, isWhole: true });
      const terms = [...shape.patterns.map(ahead(false)), ...shape.avoids.map(ahead(true))];
      if (shape.except.length > 0) terms.push(ahead(true)(alt(shape.except)));
      terms.push(
        shape.min > 0 || max < Infinity
          ? { kind: 'repeat', term: ANY, min: shape.min, max }
          : ANY_TEXT,
      );
      return new Automaton({ kind: 'seq', terms }, (steps) => this.#spend(steps, shape.path));
    });
  }

  /** @type {(term: Term) => Term} */
  #spellAll(term) {
    if (term.kind === 'chars') return this.#spell(term.ranges);
    if (term.kind === 'repeat') return { ...term, term: this.#spellAll(term.term) };
    return 'terms' in term
      ? { ...term, terms: term.terms.map((part) => this.#spellAll(part)) }
      : term;
  }

  /**
   * One character of `set`, as JSON.stringify spells it.
   * @type {(set: Ranges) => Term}
   */
  #spell(set) {
    const escaped = intersection(set, MUST_ESCAPE);
    if (escaped.length === 0) return chars(set);
    const escapes =
      set === EVERY_CHARACTER
        ? EVERY_ESCAPE
        : this.#remember(`escapes ${escaped}`, () => escapesOf(escaped));
    return this.#remember(`character ${set}`, () =>
      alt([chars(intersection(set, UNESCAPED)), escapes]),
    );
  }
}

/** @param {StringShape} shape */
const hasPatterns = ({ patterns, avoids }) => patterns.length + avoids.length > 0;

/** The one pattern that says all that `shape` does, if it has one that is a term as it stands. */
function plainPattern(/** @type {StringShape} */ { patterns, avoids, except, min, max }) {
  const [pattern] = patterns;
  if (patterns.length !== 1 || avoids.length + except.length > 0 || !isPlain(pattern)) return;
  const [least, most] = lengthsOf(pattern);
  return least >= min && most <= max ? pattern : undefined;
}
