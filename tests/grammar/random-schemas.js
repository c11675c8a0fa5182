// Random patterns, values and schemas, drawn from few enough parts that they often meet.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { grammarOf, parseStrictly, randomText, spelled, validatorOf } from './validating.js';
import { matches, randomFrom } from './walks.js';

const { constantFrom: pick, oneof, record, tuple } = fc;

const ATOMS =
  String.raw`a b K . \w \W \d \s [^a] [a-k] ["\\] \n é 😀 \u{1F600} \p{Lu} \P{Ll} ^ $ \b \B`.split(
    ' ',
  );
const QUANTIFIERS = ['', '*', '+', '?', '{2}', '{1,2}', '{2,}', '{0,12}', '*?'];

export const shortTexts = fc.string({ unit: pick(...'aabbkK1 "\\\né😀\u212a'), maxLength: 4 });

export function patterns(looksAhead = false, depth = 3) {
  if (depth === 0) return pick('', ...ATOMS);
  const part = patterns(looksAhead, depth - 1);
  return oneof(
    part,
    tuple(part, pick('', '', '|'), part).map((parts) => parts.join('')),
    tuple(part, pick(...QUANTIFIERS)).map(([body, quantifier]) => `(${body})${quantifier}`),
    tuple(looksAhead ? pick('=', '!') : pick(':'), part).map(([mark, body]) => `(?${mark}${body})`),
  );
}

// Ajv overlooks a required key that is the empty string.
const keys = pick('a', 'b', 'ab', '"');
const numbers = pick(0, 1, 2, 3, 6, 10, 100, -1, -4, 0.5, 1.5, -2.25, 0.07);
const scalars = oneof(
  numbers,
  pick(null, true, false, '', 'a', 'b', 'ab', 'ba', '😀"', '2024-02-29'),
);
const mapOf = (part, from = keys) =>
  fc.dictionary(from, part, { maxKeys: 3, noNullPrototype: true });
const containers = (part) => oneof(fc.array(part, { maxLength: 3 }), mapOf(part));
const values = oneof(scalars, containers(scalars), containers(oneof(scalars, containers(scalars))));

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const keyList = fc.uniqueArray(keys, { maxLength: 2 });
const keyPatterns = pick('^a', 'b$', '^.$', '^[ab]+$', '^(?!a)');
const count = fc.nat(3);

/** A few of `keywords`. */
const someOf = (keywords, most = 3) =>
  fc
    .subarray(Object.keys(keywords), { minLength: 1, maxLength: most })
    .chain((names) => record(Object.fromEntries(names.map((name) => [name, keywords[name]]))));
const merged = (...parts) => tuple(...parts).map((objects) => Object.assign({}, ...objects));
const typed = (types, keywords) =>
  merged(record({ type: pick(...types, undefined) }), someOf(keywords));

const leaves = oneof(
  fc.boolean(),
  record({ type: oneof(pick(...TYPES), fc.subarray(TYPES, { minLength: 1 })) }),
  record({ enum: fc.array(values, { minLength: 1, maxLength: 4 }) }),
  record({ const: scalars }),
  record({ required: keyList }),
  typed(['string'], {
    minLength: count,
    maxLength: pick(0, 1, 2, 12),
    pattern: keyPatterns,
    format: pick('date', 'email', 'uri', 'ipv4'),
  }),
  typed(['number', 'integer'], {
    minimum: numbers,
    maximum: numbers,
    exclusiveMinimum: numbers,
    exclusiveMaximum: numbers,
    multipleOf: pick(1, 2, 3, 10, 0.5, 0.01, 1.5),
  }),
);

/** `inner` is for the items and properties, which alone may refer back to the root. */
function schemasOf(depth) {
  if (depth === 0) return leaves;
  const part = schemasOf(depth - 1);
  const inner = oneof(
    { arbitrary: part, weight: 12 },
    { arbitrary: fc.constant({ $ref: '#/$defs/root' }), weight: 1 },
  );
  const parts = fc.array(part, { minLength: 1, maxLength: 3 });
  const objects = typed(['object'], {
    properties: mapOf(inner),
    required: keyList,
    additionalProperties: oneof(inner, fc.boolean()),
    patternProperties: mapOf(inner, keyPatterns),
    propertyNames: oneof(
      record({ pattern: keyPatterns }),
      record({ enum: keyList.filter((list) => list.length > 0) }),
      record({ maxLength: count }),
    ),
    minProperties: count,
    maxProperties: count,
    dependentRequired: mapOf(keyList),
    dependentSchemas: mapOf(part),
  });
  const arrays = typed(['array'], {
    items: inner,
    prefixItems: fc.array(inner, { minLength: 1, maxLength: 2 }),
    minItems: count,
    maxItems: count,
    uniqueItems: fc.constant(true),
  });
  // Ajv misjudges an empty array where `contains` stands beside `prefixItems`, or follows another array.
  const containing = merged(
    record({ contains: part, minItems: pick(1, 2) }),
    someOf({ minContains: count, maxContains: count, items: inner }),
  );
  const logic = oneof(
    someOf({ allOf: parts, anyOf: parts, oneOf: parts, not: part }, 2),
    record({ if: part, then: part, else: part }, { requiredKeys: ['if'] }),
  );
  return oneof(
    leaves,
    objects,
    objects,
    arrays,
    containing,
    logic,
    merged(objects, logic),
    merged(arrays, logic),
  );
}

export const schemas = schemasOf(2).map((root) =>
  JSON.parse(JSON.stringify({ $ref: '#/$defs/root', $defs: { root } })),
);

/**
 * Holds random schemas to Ajv: every text that a grammar writes or accepts is valid, and a schema is
 * said to allow no value only if none is found. Returns counts of what happened.
 */
export async function checkRandomSchemas(options) {
  const tally = { compiled: 0, empty: 0, unsupported: 0, valid: 0, validAccepted: 0 };
  const samples = fc.array(values, { minLength: 30, maxLength: 30 });
  const property = fc.asyncProperty(
    schemas,
    fc.boolean(),
    samples,
    fc.nat(),
    async (schema, loose, tried, seed) => {
      const isValid = validatorOf(schema);
      let grammar;
      try {
        grammar = await grammarOf({ schema, loose });
      } catch (error) {
        if (error.code === 'UNSUPPORTED') return void tally.unsupported++;
        assert.match(error.message, /^schema at #\S* allows no value/);
        // By default, the keywords of a type rule out the other types, which Ajv allows.
        assert.deepEqual(loose ? tried.filter((value) => isValid(value)) : [], [], error.message);
        return void tally.empty++;
      }
      tally.compiled++;
      const random = randomFrom(seed);
      for (let round = 0; round < 6; round++) {
        const text = randomText(grammar, random, round * 12);
        assert.ok(isValid(parseStrictly(text)), text);
      }
      for (const value of tried) {
        const isAccepted = matches(grammar, spelled(value));
        assert.ok(isValid(value) || !isAccepted, spelled(value));
        if (!loose || !isValid(value)) continue;
        tally.valid++;
        tally.validAccepted += isAccepted;
      }
    },
  );
  await fc.assert(property, options);
  return tally;
}
