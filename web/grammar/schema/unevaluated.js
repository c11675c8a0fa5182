// `unevaluatedProperties` and `unevaluatedItems` are about what no subschema has looked at, which
// depends on which subschemas held. So each way in which they can hold is a case of its own.
import {
  ALWAYS,
  NEVER,
  all,
  any,
  array,
  copies,
  having,
  ifOfType,
  not,
  object,
} from './conditions.js';
import { MAX_ALTERNATIVES, unsupported } from './limits.js';
import { REFERENCE_KEYWORDS, itemKeywords, partOf, partsOf } from './keywords.js';
import { isContainer } from './references.js';

/**
 * @typedef {import('./conditions.js').Condition} Condition
 * @typedef {import('./references.js').Place} Place
 * @typedef {import('./read.js').Reader} Reader
 * @typedef {{ when: Condition[], places: Place[] }} Case the schemas that apply under some conditions
 */

/** @type {(reader: Reader, place: Place, keyword: string) => Condition} */
export function readUnevaluated(reader, place, keyword) {
  const value = reader.read(partOf(place, keyword));
  const readRest = keyword === 'unevaluatedItems' ? restOfArray : restOfObject;
  const cases = casesOf(reader, place).map(({ when, places }) => {
    const isCovered = places.slice(1).some(({ schema }) => schema[keyword] !== undefined);
    return all([...when, isCovered ? ALWAYS : readRest(reader, places, value)]);
  });
  return any(cases, place.path);
}

/** @type {(reader: Reader, places: Place[], value: Condition) => Condition} */
function restOfObject(reader, places, value) {
  if (places.some(({ schema }) => schema.additionalProperties !== undefined)) return ALWAYS;
  const each = (/** @type {string} */ keyword) =>
    places.flatMap((place) => partsOf(place, keyword));
  const except = new Set(each('properties').map(({ key }) => key));
  const keys = all(
    each('patternProperties').map(({ key, path }) => not(reader.matching(key, path))),
  );
  return ifOfType(object({ rules: [{ keys, except, value, invites: value !== NEVER }] }));
}

/** @type {(reader: Reader, places: Place[], value: Condition) => Condition} */
function restOfArray(reader, places, value) {
  let length = 0;
  const allowed = [value];
  for (const place of places) {
    const [prefix, rest] = itemKeywords(place.schema);
    if (place.schema[rest] !== undefined) return ALWAYS;
    length = Math.max(length, place.schema[prefix]?.length ?? 0);
    if (place.schema.contains !== undefined) allowed.push(reader.read(partOf(place, 'contains')));
  }
  return ifOfType(array({ prefix: copies(length, ALWAYS), rest: any(allowed) }));
}

/**
 * The first place of each case is `place` itself.
 * @type {(reader: Reader, place: Place) => Case[]}
 */
function casesOf(reader, place) {
  const { schema, path } = place;
  /** @type {Case} */
  const none = { when: [], places: [] };
  if (!isContainer(schema)) return [none];

  const inside = (/** @type {Place} */ part) => reader.nested(path, () => casesOf(reader, part));
  /** @type {(condition: Condition, cases: Case[]) => Case[]} */
  const under = (condition, cases) =>
    cases.map(({ when, places }) => ({ when: [condition, ...when], places }));
  const ifHolds = (/** @type {Place} */ part) => under(reader.read(part), inside(part));
  /** @type {(first: Case[], second: Case[]) => Case[]} */
  const product = (first, second) => {
    reader.spend(first.length * second.length, path);
    if (first.length * second.length > MAX_ALTERNATIVES)
      throw unsupported(path, `has more than ${MAX_ALTERNATIVES} alternatives`);
    return first.flatMap((a) =>
      second.map((b) => ({ when: [...a.when, ...b.when], places: [...a.places, ...b.places] })),
    );
  };

  const choices = [
    ...REFERENCE_KEYWORDS.filter((key) => schema[key]).map((key) =>
      inside(reader.references.resolve(place, key)),
    ),
    ...partsOf(place, 'allOf').map(inside),
    ...partsOf(place, 'anyOf').map((part) => [none, ...ifHolds(part)]),
    ...partsOf(place, 'dependentSchemas').map((part) => [
      none,
      ...under(having(part.key), inside(part)),
    ]),
  ];
  if (schema.oneOf) choices.push(partsOf(place, 'oneOf').flatMap(ifHolds));
  if (schema.if !== undefined) {
    const [test, then, otherwise] = ['if', 'then', 'else'].map((key) => partOf(place, key));
    choices.push([
      ...product(ifHolds(test), inside(then)),
      ...under(not(reader.read(test)), inside(otherwise)),
    ]);
  }
  return choices.reduce(product, [{ when: [], places: [place] }]);
}
