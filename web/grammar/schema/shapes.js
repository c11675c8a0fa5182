// The values that two shapes have in common, and the values that are not in a shape.

import {
  ALWAYS,
  EVERY_TYPE,
  NEVER,
  all,
  array,
  between,
  constants,
  copies,
  having,
  itemAt,
  lacking,
  namedKeys,
  not,
  number,
  object,
  string,
} from './conditions.js';
import { adjacent } from './decimals.js';

/**
 * @typedef {import('./conditions.js').Condition} Condition
 * @typedef {import('./conditions.js').Shape} Shape
 * @typedef {Exclude<Shape, import('./conditions.js').Constants>} TypeShape
 * @typedef {(keys: Condition, key: string) => boolean} KeyTest
 */

/** @type {<T>(a: Iterable<T>, b: Iterable<T>) => T[]} */
const either = (a, b) => [...new Set([...a, ...b])];

/**
 * @param {TypeShape} a
 * @param {any} b of the same kind
 * @returns {TypeShape}
 */
export function intersect(a, b) {
  const common = {
    min: Math.max(a.min, b.min),
    max: Math.min(a.max, b.max),
    path: a.path ?? b.path,
    isImplied: a.isImplied || b.isImplied,
  };
  switch (a.kind) {
    case 'string':
      return string({
        ...common,
        patterns: either(a.patterns, b.patterns),
        except: either(a.except, b.except),
        avoids: either(a.avoids, b.avoids),
      });
    case 'number':
      return number({
        ...common,
        steps: either(a.steps, b.steps),
        avoids: either(a.avoids, b.avoids),
      });
    case 'array': {
      const length = Math.max(a.prefix.length, b.prefix.length);
      return array({
        ...common,
        prefix: Array.from({ length }, (_, index) => all([itemAt(a, index), itemAt(b, index)])),
        rest: all([a.rest, b.rest]),
        isUnique: a.isUnique || b.isUnique,
        counts: either(a.counts, b.counts),
      });
    }
    case 'object': {
      const values = new Map(a.values);
      for (const [key, value] of b.values) values.set(key, all([values.get(key) ?? ALWAYS, value]));
      return object({
        ...common,
        values,
        required: new Set([...a.required, ...b.required]),
        listed: a.listed && b.listed ? new Set([...a.listed, ...b.listed]) : (a.listed ?? b.listed),
        rules: either(a.rules, b.rules),
        witnesses: either(a.witnesses, b.witnesses),
      });
    }
  }
}

/** How many entries `shape` has, which is what it costs to copy. */
export function sizeOf(/** @type {TypeShape} */ shape) {
  if (shape.kind === 'object') return shape.values.size + shape.required.size + shape.rules.length;
  if (shape.kind === 'array') return shape.prefix.length + shape.counts.length;
  return shape.avoids.length + (shape.kind === 'string' ? shape.except.length : 0);
}

/**
 * The ways in which a value of `within` can fail to be in `shape`. They may overlap.
 * @type {(shape: Shape, within: Shape, isKeyOf: KeyTest) => Condition[]}
 */
export function waysToFail(shape, within, isKeyOf) {
  if (shape.kind === 'constants') return otherThan([...shape.values], within);
  /** @type {Condition[]} */
  const ways = EVERY_TYPE.filter(({ kind }) => kind !== shape.kind);
  const { min, max } = shape;
  if (shape.kind === 'number') {
    if (min > -Infinity) ways.push(number({ max: adjacent(min, -1) }));
    if (max < Infinity) ways.push(number({ min: adjacent(max, 1) }));
    return ways.concat(
      shape.steps.map((step) => number({ avoids: [step] })),
      shape.avoids.map((step) => number({ steps: [step] })),
    );
  }

  const make = { string, array, object }[shape.kind];
  if (min > 0) ways.push(make({ max: min - 1 }));
  if (max < Infinity) ways.push(make({ min: max + 1 }));
  if (shape.kind === 'string') {
    return ways.concat(
      shape.patterns.map((pattern) => string({ avoids: [pattern] })),
      shape.avoids.map((pattern) => string({ patterns: [pattern] })),
      constants(shape.except),
    );
  }
  return ways.concat(
    shape.kind === 'array' ? waysToFailArray(shape) : waysToFailObject(shape, within, isKeyOf),
  );
}

/** @type {(values: import('./conditions.js').Scalar[], within: Shape) => Condition[]} */
function otherThan(values, within) {
  if (within.kind === 'constants') {
    const excluded = new Set(values);
    return [constants([...within.values].filter((value) => !excluded.has(value)))];
  }
  if (within.kind === 'string')
    return [string({ except: values.filter((value) => typeof value === 'string') })];
  if (within.kind !== 'number') return [ALWAYS];
  const gaps = [
    -Infinity,
    ...values.filter((value) => typeof value === 'number').sort((a, b) => a - b),
    Infinity,
  ];
  return gaps
    .slice(1)
    .map((end, index) => number({ min: adjacent(gaps[index], 1), max: adjacent(end, -1) }));
}

/** @type {(shape: import('./conditions.js').ArrayShape) => Condition[]} */
function waysToFailArray({ prefix, rest, isUnique, counts, path }) {
  /** @type {Condition[]} */
  const ways = prefix.map((item, index) =>
    array({ min: index + 1, prefix: [...copies(index, ALWAYS), not(item)] }),
  );
  for (const count of [...counts, { from: prefix.length, item: not(rest), min: 0, max: 0 }]) {
    if (count.min > 0) ways.push(array({ counts: [{ ...count, min: 0, max: count.min - 1 }] }));
    if (count.max < Infinity && count.item !== NEVER) {
      ways.push(array({ counts: [{ ...count, min: count.max + 1, max: Infinity }] }));
    }
  }
  // No grammar can demand that an item comes twice.
  if (isUnique) ways.push(between(NEVER, array({ min: 2 }), path));
  return ways;
}

/** @type {(shape: import('./conditions.js').ObjectShape, within: Shape, isKeyOf: KeyTest) => Condition[]} */
function waysToFailObject({ required, values, rules, witnesses }, within, isKeyOf) {
  if (within.kind !== 'object') return [];
  const named = [...namedKeys(within)];
  /** @type {Condition[]} */
  const ways = [...required].map(lacking);
  for (const [key, value] of values) if (value !== ALWAYS) ways.push(having(key, not(value)));
  for (const { keys, except, value } of rules.filter((rule) => rule.value !== ALWAYS)) {
    // The key that breaks a rule is one that `within` names, or else some other.
    for (const key of named)
      if (!except.has(key) && isKeyOf(keys, key)) ways.push(having(key, not(value)));
    ways.push(
      object({ witnesses: [{ keys, except: new Set([...except, ...named]), value: not(value) }] }),
    );
  }
  return ways.concat(
    witnesses.map((rule) => object({ rules: [{ ...rule, value: not(rule.value) }] })),
  );
}
