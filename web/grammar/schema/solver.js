// Multiplies a condition out into shapes. Where that cannot be exact, it errs to a known side:
// *narrow* shapes hold only valid values, and are what gets written; *wide* shapes hold every valid
// value, and are what proves two conditions apart. Each `not` swaps the two.
import {
  ALWAYS,
  EVERY_TYPE,
  all,
  any,
  between,
  constants,
  isShape,
  isWholeType,
  itemAt,
  not,
} from './conditions.js';
import { holdsNumber, missesEveryStep } from './decimals.js';
import { MAX_ALTERNATIVES, MAX_DEPTH, MAX_WAYS, unsupported } from './limits.js';
import { intersect, sizeOf, waysToFail } from './shapes.js';
import { Strings } from './strings.js';

/**
 * @typedef {import('./conditions.js').Condition} Condition
 * @typedef {import('./conditions.js').Shape} Shape
 * @typedef {import('./conditions.js').ObjectShape} ObjectShape
 * @typedef {'narrow' | 'wide'} Side
 * @typedef {{ path?: string, reason: string, isUnsupported?: boolean }} Conflict why there is no value
 * @typedef {(steps: number, path?: string) => void} Spend
 */

/** Added to the cost of a way to fail for each key that it needs and the schema does not list. */
const UNLISTED_KEY = 1e6;

export class Solver {
  /** @type {Map<Condition, number>} */
  #ids = new Map();
  /** @type {Record<Side, Map<Condition | string, Shape[]>>} by condition, and by the ids of its parts */
  #shapes = { narrow: new Map(), wide: new Map() };
  /** @type {Map<Shape, Conflict | undefined>} */
  #conflicts = new Map();
  #depth = 0;

  /**
   * @param {boolean} isLoose
   * @param {Spend} spend
   */
  constructor(isLoose, spend) {
    this.isLoose = isLoose;
    this.spend = spend;
    this.strings = new Strings(spend);
  }

  /**
   * Conditions with the same parts give the same array, which is what closes a recursive schema.
   * @type {(condition: Condition, side: Side) => Shape[]}
   */
  shapesOf(condition, side) {
    const known = this.#shapes[side];
    let shapes = known.get(condition);
    if (shapes) return shapes;
    const parts = this.#partsOf(condition);
    for (const part of parts) if (!this.#ids.has(part)) this.#ids.set(part, this.#ids.size);
    const key = parts.map((part) => this.#ids.get(part)).join();
    shapes = known.get(key);
    if (!shapes) {
      // Only a search for conflicts, which is wide, can come back here before the answer is known.
      known.set(key, EVERY_TYPE);
      const isDenied = (/** @type {Condition} */ part) =>
        part.kind === 'not' && this.#partsOf(part.part).every((inner) => parts.includes(inner));
      shapes = parts.some(isDenied) ? [] : this.refine(EVERY_TYPE, all(parts), side);
      known.set(key, shapes);
    }
    if (shapes !== EVERY_TYPE) known.set(condition, shapes);
    return shapes;
  }

  /**
   * The values of `shapes` that meet `condition`.
   * @type {(shapes: Shape[], condition: Condition, side: Side) => Shape[]}
   */
  refine(shapes, condition, side) {
    if (shapes.length === 0 || condition === ALWAYS) return shapes;
    this.spend(shapes.length, condition.path);
    if (isShape(condition)) return shapes.flatMap((shape) => this.#meet(shape, condition));
    const refined = this.nested(condition.path, () => {
      switch (condition.kind) {
        case 'between':
          return this.refine(shapes, condition[side], side);
        case 'any':
          return gather(condition.parts.flatMap((part) => this.refine(shapes, part, side)));
        case 'not':
          return gather(shapes.flatMap((shape) => this.#subtract(shape, condition.part, side)));
        default:
          return this.#partsOf(condition).reduce(
            (rest, part) => this.refine(rest, part, side),
            shapes,
          );
      }
    });
    if (refined.length <= MAX_ALTERNATIVES) return refined;
    if (side === 'wide') return shapes;
    throw unsupported(condition.path, `has more than ${MAX_ALTERNATIVES} alternatives`);
  }

  /**
   * What the value of `key` must meet.
   * @type {(shape: ObjectShape, key: string, side: Side) => Condition}
   */
  valueOf(shape, key, side) {
    const keySide = side === 'wide' ? 'narrow' : 'wide';
    const rules = shape.rules.filter(
      ({ keys, except }) => !except.has(key) && this.#isKeyOf(keys, key, keySide),
    );
    return all([shape.values.get(key) ?? ALWAYS, ...rules.map(({ value }) => value)]);
  }

  /**
   * A reason why no value meets `condition`, if one is found.
   * @type {(condition: Condition, path?: string) => Conflict | undefined}
   */
  conflictOf(condition, path) {
    const shapes = this.shapesOf(condition, 'wide');
    if (shapes.length === 0)
      return { path: condition.path ?? path, reason: 'its keywords have no value in common' };
    return shapes.every((shape) => this.conflictIn(shape)) ? this.conflictIn(shapes[0]) : undefined;
  }

  /** @type {(shape: Shape) => Conflict | undefined} */
  conflictIn(shape) {
    if (!this.#conflicts.has(shape)) {
      this.#conflicts.set(shape, undefined);
      const found = this.nested(shape.path, () => this.#findConflict(shape));
      this.#conflicts.set(
        shape,
        typeof found === 'string' ? { path: shape.path, reason: found } : found,
      );
    }
    return this.#conflicts.get(shape);
  }

  /**
   * Runs `work` one level deeper. A level of a schema takes a few of these.
   * @type {<T>(path: string | undefined, work: () => T) => T}
   */
  nested(path, work) {
    if (++this.#depth > 4 * MAX_DEPTH) {
      throw unsupported(
        path,
        `refers to itself with no object or array between, or is more than ${MAX_DEPTH} deep`,
      );
    }
    const result = work();
    this.#depth--;
    return result;
  }

  /** @type {(shape: Shape) => Conflict | string | undefined} */
  #findConflict(shape) {
    if (shape.kind === 'constants') return;
    const { min, max, path } = shape;
    if (min > max || min === Infinity || max === -Infinity)
      return 'its minimum is above its maximum';
    if (shape.kind === 'number')
      return missesEveryStep(shape) ? 'no number within its bounds is such a multiple' : undefined;
    if (shape.kind === 'string')
      return this.strings.isEmpty(shape)
        ? 'no string fits its pattern, format and length'
        : undefined;

    if (shape.kind === 'array') {
      for (let index = 0; index < min && index <= shape.prefix.length; index++) {
        const conflict = this.conflictOf(itemAt(shape, index), path);
        if (conflict)
          return conflict.path === path ? 'it needs more items than it allows' : conflict;
      }
      const isImpossible = shape.counts.some(({ from, item, min: least, max: most }) => {
        const places = [...shape.prefix.slice(from), shape.rest];
        if (least === 0) return false;
        return (
          least > Math.min(most, max - from) ||
          places.every((place) => this.conflictOf(all([item, place])))
        );
      });
      return isImpossible ? 'it cannot contain what it must' : undefined;
    }

    if (shape.required.size > max) return 'it requires more properties than it allows';
    for (const key of shape.required) {
      const conflict = this.conflictOf(this.valueOf(shape, key, 'wide'), path);
      if (conflict)
        return conflict.path === path
          ? `it requires ${JSON.stringify(key)}, and forbids it`
          : conflict;
    }
    for (const witness of shape.witnesses) {
      const covering = shape.rules.filter(
        ({ keys, except }) =>
          keys === ALWAYS && [...except].every((key) => witness.except.has(key)),
      );
      if (this.conflictOf(all([witness, ...covering].map(({ value }) => value))))
        return 'it needs a key that it forbids';
    }
  }

  /**
   * The conditions that must all hold, with those that name properties ahead of those that branch.
   * @type {(condition: Condition) => Condition[]}
   */
  #partsOf(condition) {
    /** @type {Condition[][]} */
    const [plain, branching, negated] = [[], [], []];
    const seen = new Set();
    const visit = (/** @type {Condition} */ part) => {
      if (seen.has(part)) return;
      this.spend(1, part.path);
      if (part.kind === 'ref') this.nested(part.path, () => visit(part.target()));
      else if (part.kind === 'all') this.nested(part.path, () => part.parts.forEach(visit));
      else if (part.kind === 'not') negated.push(part);
      else (part.kind === 'any' && !part.parts.every(isShape) ? branching : plain).push(part);
      seen.add(part);
    };
    visit(condition);
    return plain.concat(branching, negated);
  }

  /** @type {(keys: Condition, key: string, side: Side) => boolean} */
  #isKeyOf(keys, key, side) {
    return keys === ALWAYS || this.refine([constants([key])], keys, side).length > 0;
  }

  /** @type {(a: Shape, b: Shape) => Shape[]} */
  #meet(a, b) {
    if (a.kind === 'constants') return this.#filter(a, b);
    if (b.kind === 'constants') return this.#filter(b, a);
    if (a.kind !== b.kind) return [];
    if (isWholeType(a)) return [b];
    if (isWholeType(b) || a === b) return [a];
    if (a.kind === 'object' && b.kind === 'object' && this.#haveOtherTags(a, b)) return [];
    const shape = intersect(a, b);
    this.spend(1 + sizeOf(shape) / 4, shape.path);
    return this.conflictIn(shape) ? [] : [shape];
  }

  /** @type {(from: import('./conditions.js').Constants, shape: Shape) => Shape[]} */
  #filter(from, shape) {
    this.spend(from.values.size / 16, from.path);
    const values = [...from.values].filter((value) => {
      if (shape.kind === 'constants') return shape.values.has(value);
      if (shape.kind === 'string')
        return typeof value === 'string' && this.strings.holds(shape, value);
      return shape.kind === 'number' && typeof value === 'number' && holdsNumber(shape, value);
    });
    if (values.length === 0) return [];
    return [values.length === from.values.size ? from : constants(values, from.path)];
  }

  /**
   * The values of `shape` that do not meet `condition`.
   * @type {(shape: Shape, condition: Condition, side: Side) => Shape[]}
   */
  #subtract(shape, condition, side) {
    let ways = [shape];
    for (const part of condition.kind === 'any' ? condition.parts : [condition]) {
      ways = ways.flatMap((way) => {
        return this.#isApart(way, part)
          ? way
          : this.refine([way], this.#negate(part, way, side), side);
      });
      ways = gather(ways);
      if (side === 'narrow' && shape.kind === 'object')
        ways = this.#likeliest(/** @type {ObjectShape[]} */ (ways), shape);
      if (side === 'wide' && ways.length > MAX_WAYS) return [shape];
      if (shape.kind === 'array') ways = ways.slice(0, MAX_WAYS);
    }
    return ways;
  }

  /** @type {(shape: Shape, condition: Condition) => boolean} */
  #isApart(shape, condition) {
    if (shape.kind === 'constants') return false;
    const others = this.shapesOf(condition, 'wide');
    this.spend(others.length, condition.path);
    return others.every((other) => this.#meet(shape, other).length === 0);
  }

  /**
   * Whether a key that `a` requires has no constant that `b` allows too. Most objects in a `oneOf`
   * differ so, and this tells it without the work of intersecting them.
   * @type {(a: ObjectShape, b: ObjectShape) => boolean}
   */
  #haveOtherTags(a, b) {
    for (const key of a.required) {
      const [own, other] = [a, b].map(({ values }) =>
        this.shapesOf(values.get(key) ?? ALWAYS, 'wide'),
      );
      const [tags] = own;
      if (own.length !== 1 || tags.kind !== 'constants') continue;
      if (other.every((shape) => this.#filter(tags, shape).length === 0)) return true;
    }
    return false;
  }

  /**
   * Moves a `not` one level into `condition`.
   * @type {(condition: Condition, within: Shape, side: Side) => Condition}
   */
  #negate(condition, within, side) {
    if (isShape(condition))
      return any(
        waysToFail(condition, within, (keys, key) => this.#isKeyOf(keys, key, side)),
        condition.path,
      );
    switch (condition.kind) {
      case 'ref':
        return not(condition.target());
      case 'between':
        return between(not(condition.wide), not(condition.narrow));
      case 'all':
        return any(condition.parts.map(not), condition.path);
      default:
        return not(condition);
    }
  }

  /**
   * Of the ways for an object to fail, those that ask the least of it.
   * @type {(ways: ObjectShape[], shape: ObjectShape) => ObjectShape[]}
   */
  #likeliest(ways, shape) {
    if (ways.length < 2) return ways;
    const { listed } = shape;
    const ranked = ways.map((way) => {
      let cost = UNLISTED_KEY * (way.witnesses.length - shape.witnesses.length);
      if (way.min !== shape.min || way.max !== shape.max || way.rules.length > shape.rules.length)
        cost++;
      for (const key of way.required)
        if (!shape.required.has(key)) cost += way.listed?.has(key) ? 1 : UNLISTED_KEY;
      for (const key of way.listed ?? []) if (way.values.get(key) !== shape.values.get(key)) cost++;
      return { way, cost };
    });
    ranked.sort((a, b) => a.cost - b.cost);
    // An object that gets no unlisted keys needs no way that has one, nor any beside one that is free.
    const isClosed = listed && !this.isLoose && !shape.rules.some((rule) => rule.invites);
    const least = ranked[0].cost;
    if (isClosed && least === 0) return [ranked[0].way];
    const kept = ranked.filter(
      ({ cost }) => !isClosed || cost < UNLISTED_KEY || least >= UNLISTED_KEY,
    );
    return kept.slice(0, MAX_WAYS).map(({ way }) => way);
  }
}

/**
 * `shapes` without repeats, and with their constants in one.
 * @type {(shapes: Shape[]) => Shape[]}
 */
function gather(shapes) {
  shapes = [...new Set(shapes)];
  const lists = shapes.filter((shape) => shape.kind === 'constants');
  if (lists.length < 2) return shapes;
  const merged = constants(
    lists.flatMap(({ values }) => [...values]),
    lists[0].path,
  );
  return [...shapes.filter(({ kind }) => kind !== 'constants'), merged];
}
