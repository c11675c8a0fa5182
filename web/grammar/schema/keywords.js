// What the keywords of a schema hold.
import { mustBe } from '../../core/checks.js';
import { MAX_MINIMUM, nameOf, unsupported } from './limits.js';
import { isContainer, pathTo } from './references.js';

/** @typedef {import('./references.js').Place} Place */

export const REFERENCE_KEYWORDS = ['$ref', '$dynamicRef', '$recursiveRef'];
const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

/** @type {(value: unknown) => boolean} */
const isMap = (value) => isContainer(value) && !Array.isArray(value);
/** @type {(value: unknown) => boolean} */
const isNumber = (value) => typeof value === 'number' && !Number.isNaN(value);
/** @type {(value: unknown) => boolean} */
const isKeyList = (value) => Array.isArray(value) && value.every((key) => typeof key === 'string');

/** @type {[keywords: string, kind: string, test: (value: any) => boolean][]} */
const KINDS = [
  [
    'type',
    `one of ${TYPES.join(', ')}, or a list of them`,
    (value) => [value].flat().every((type) => TYPES.includes(type)),
  ],
  ['enum allOf anyOf oneOf prefixItems', 'an array', Array.isArray],
  ['required', 'an array of keys', isKeyList],
  ['properties patternProperties dependentSchemas', 'an object', isMap],
  [
    'dependentRequired',
    'an object of arrays of keys',
    (value) => isMap(value) && Object.values(value).every(isKeyList),
  ],
  [
    'dependencies',
    'an object of schemas, or of arrays of keys',
    (value) => isMap(value) && Object.values(value).filter(Array.isArray).every(isKeyList),
  ],
  ['$ref $dynamicRef $recursiveRef pattern', 'a string', (value) => typeof value === 'string'],
  ['uniqueItems nullable', 'true or false', (value) => typeof value === 'boolean'],
  ['minimum maximum', 'a number', isNumber],
  [
    'exclusiveMinimum exclusiveMaximum',
    'a number',
    (value) => isNumber(value) || typeof value === 'boolean',
  ],
  ['multipleOf', 'a number above 0', (value) => Number.isFinite(value) && value > 0],
  [
    'minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains',
    'a whole number, 0 or more',
    (value) => Number.isInteger(value) && value >= 0,
  ],
];
const KIND_OF = new Map(KINDS.flatMap((row) => row[0].split(' ').map((keyword) => [keyword, row])));

/** Checks that each keyword has a value of the right kind, so that the reader need not. */
export function checkKeywords(/** @type {Place} */ { schema, path }) {
  if (!isMap(schema)) throw mustBe(nameOf(path), 'an object, true or false', schema);
  for (const [keyword, value] of Object.entries(schema)) {
    const [, kind, test] = KIND_OF.get(keyword) ?? [];
    if (!kind || value === undefined) continue;
    if (!test?.(value)) throw mustBe(nameOf(pathTo(path, keyword)), kind, value);
    if (/^min[A-Z]/.test(keyword) && value > MAX_MINIMUM) {
      throw unsupported(pathTo(path, keyword), `is above the limit of ${MAX_MINIMUM}`);
    }
  }
}

/** @type {(place: Place, key: string | number) => Place} */
export const partOf = ({ schema, path }, key) => ({ schema: schema[key], path: pathTo(path, key) });

/** The schemas in the array or object that `keyword` holds, with their keys. */
export function partsOf(/** @type {Place} */ place, /** @type {string} */ keyword) {
  if (!place.schema[keyword]) return [];
  const parts = partOf(place, keyword);
  return Object.keys(parts.schema).map((key) => ({ key, ...partOf(parts, key) }));
}

/** The keywords that `schema` uses for its first items, and for the rest. */
export const itemKeywords = (/** @type {Record<string, any>} */ schema) =>
  Array.isArray(schema.items) ? ['items', 'additionalItems'] : ['prefixItems', 'items'];
