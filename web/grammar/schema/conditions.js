// What a schema says, with its keywords and drafts gone. A *shape* is a set of values of one type,
// and a *condition* combines shapes with and, or and not.

/**
 * @typedef {null | boolean | number | string} Scalar
 * @typedef {import('./strings.js').Pattern} Pattern
 *
 * @typedef {object} Origin
 * @property {string} [path] where in the schema it was read
 * @property {boolean} [isImplied] the schema has keywords for this type, but no `type`
 *
 * @typedef {Origin & { kind: 'constants', values: Set<Scalar> }} Constants
 * @typedef {Origin & { min: number, max: number }} Bounded by value, or by length or count
 * @typedef {Bounded & { kind: 'string', patterns: Pattern[], avoids: Pattern[], except: string[] }} StringShape
 *   matches each of `patterns` and none of `avoids`, and is none of `except`
 * @typedef {Bounded & { kind: 'number', steps: number[], avoids: number[] }} NumberShape
 *   a multiple of each of `steps`, and of none of `avoids`
 *
 * @typedef {{ from: number, item: Condition, min: number, max: number }} Count
 *   how many items, from an index on, meet a condition
 * @typedef {Bounded & { kind: 'array', prefix: Condition[], rest: Condition, isUnique: boolean,
 *   counts: Count[] }} ArrayShape
 *
 * @typedef {object} KeyRule
 * @property {Condition} keys the keys that it is about
 * @property {Set<string>} except but for these
 * @property {Condition} value
 * @property {boolean} [invites] the schema asks for such keys, and does not just put up with them
 *
 * @typedef {object} ObjectFields
 * @property {'object'} kind
 * @property {Map<string, Condition>} values what the value of a key must meet, if the key is there
 * @property {Set<string>} required
 * @property {Set<string>} [listed] the keys of `properties`, in order
 * @property {KeyRule[]} rules each holds for every key that it is about
 * @property {KeyRule[]} witnesses each holds for at least one key that it is about
 * @typedef {Bounded & ObjectFields} ObjectShape
 *
 * @typedef {Constants | StringShape | NumberShape | ArrayShape | ObjectShape} Shape
 * @typedef {Shape | Origin & (
 *   | { kind: 'all', parts: Condition[] }
 *   | { kind: 'any', parts: Condition[] }
 *   | { kind: 'not', part: Condition }
 *   | { kind: 'ref', target: () => Condition }
 *   | { kind: 'between', narrow: Condition, wide: Condition })} Condition
 *   `between` stands for a condition that is only known to lie between two others
 */

/** @type {Condition} */
export const ALWAYS = { kind: 'all', parts: [] };
/** @type {Condition} */
export const NEVER = { kind: 'any', parts: [] };
/** @type {Set<string>} */
export const NO_KEYS = new Set();

/** @type {(parts: Condition[], path?: string) => Condition} */
export function all(parts, path) {
  parts = parts.filter((part) => part !== ALWAYS);
  return parts.length > 1 ? { kind: 'all', parts, path } : (parts[0] ?? ALWAYS);
}

/** @type {(parts: Condition[], path?: string) => Condition} */
export const any = (parts, path) => (parts.length === 1 ? parts[0] : { kind: 'any', parts, path });

/** @type {(narrow: Condition, wide: Condition, path?: string) => Condition} */
export const between = (narrow, wide, path) => ({ kind: 'between', narrow, wide, path });

/** @type {WeakMap<Condition, Condition>} */
const negations = new WeakMap().set(ALWAYS, NEVER).set(NEVER, ALWAYS);

/**
 * A condition has one negation, so that a recursive schema leads to finitely many conditions.
 * @type {(part: Condition) => Condition}
 */
export function not(part) {
  if (part.kind === 'not') return part.part;
  const negation = negations.get(part) ?? { kind: 'not', part, path: part.path };
  negations.set(part, negation);
  return negation;
}

/** @type {(values: Iterable<Scalar>, path?: string) => Constants} */
export const constants = (values, path) => ({ kind: 'constants', values: new Set(values), path });

/** @type {(fields?: Partial<StringShape>) => StringShape} */
export const string = (fields) => ({
  kind: 'string',
  min: 0,
  max: Infinity,
  patterns: [],
  avoids: [],
  except: [],
  ...fields,
});

/** @type {(fields?: Partial<NumberShape>) => NumberShape} */
export const number = (fields) => ({
  kind: 'number',
  min: -Infinity,
  max: Infinity,
  steps: [],
  avoids: [],
  ...fields,
});

/** @type {(fields?: Partial<ArrayShape>) => ArrayShape} */
export const array = (fields) => ({
  kind: 'array',
  min: 0,
  max: Infinity,
  prefix: [],
  rest: ALWAYS,
  isUnique: false,
  counts: [],
  ...fields,
});

/** @type {(fields?: Partial<ObjectShape>) => ObjectShape} */
export const object = (fields) => ({
  kind: 'object',
  min: 0,
  max: Infinity,
  values: new Map(),
  required: NO_KEYS,
  rules: [],
  witnesses: [],
  ...fields,
});

/** Every JSON value is in one of these. */
export const EVERY_TYPE = [object(), array(), string(), number(), constants([true, false, null])];

/** @type {(condition: Condition) => condition is Shape} */
export const isShape = (condition) => condition.kind === 'constants' || 'min' in condition;

/** @type {(shape: Shape) => boolean} */
export const isWholeType = (shape) => EVERY_TYPE.includes(shape);

/** The values of `shape`, and those of every other type. */
export const ifOfType = (/** @type {Shape} */ shape) =>
  any(
    EVERY_TYPE.map((type) => (type.kind === shape.kind ? shape : type)),
    shape.path,
  );

/** @type {(key: string, value?: Condition) => ObjectShape} */
export const having = (key, value = ALWAYS) =>
  object({ required: new Set([key]), values: new Map([[key, value]]) });

/** @type {(key: string) => ObjectShape} */
export const lacking = (key) => object({ values: new Map([[key, NEVER]]) });

/** @type {(shape: ArrayShape, index: number) => Condition} */
export const itemAt = (shape, index) => shape.prefix[index] ?? shape.rest;

/** @type {(count: number, condition: Condition) => Condition[]} */
export const copies = (count, condition) => Array(count).fill(condition);

/** The keys that `shape` says anything of by name, in the order in which they are written. */
export const namedKeys = (/** @type {ObjectShape} */ shape) =>
  new Set([...(shape.listed ?? []), ...shape.required, ...shape.values.keys()]);
