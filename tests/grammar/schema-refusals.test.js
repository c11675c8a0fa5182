import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grammarOf, spelled } from './validating.js';
import { matches } from './walks.js';

const range = (length) => Array.from({ length }, (_, index) => index);
const byKey = (length, make) =>
  Object.fromEntries(range(length).map((index) => [`k${index}`, make(index)]));
const needing = (a) => ({ type: 'object', properties: { a }, required: ['a'] });
const nested = (depth) => (depth ? needing(nested(depth - 1)) : { const: 1 });
const setOf = (items, more) => ({ type: 'array', items, uniqueItems: true, ...more });
const cyclic = { type: 'array' };
cyclic.items = cyclic;

function refuses(code, cases) {
  for (const [schema, message] of cases) {
    test(`${code}: ${message.source}`, () =>
      assert.rejects(grammarOf({ schema }), { code, message }));
  }
}

refuses('INVALID_OPTION', [
  ['{"type": "string"}', /schema at # must be an object, true or false/],
  [needing({ type: 'text' }), /#\/properties\/a\/type must be one of object, /],
  [needing({ required: true }), /#\/properties\/a\/required must be an array of keys/],
  [{ properties: { 'a/b': null } }, /#\/properties\/a~1b must be an object/],
  [{ maxLength: -1 }, /#\/maxLength must be a whole number/],
  [{ enum: [NaN] }, /#\/enum must be JSON/],
  [{ pattern: '(' }, /#\/pattern is not a regular expression/],
  [{ $ref: '#/$defs/gone' }, /#\/\$ref refers to #\/\$defs\/gone, which does not exist/],
  [false, /at # allows no value/],
  [
    needing({ type: 'number', minimum: 2, maximum: 1 }),
    /#\/properties\/a allows no value: its minimum is above/,
  ],
  [
    needing({ type: 'integer', exclusiveMinimum: 1, exclusiveMaximum: 2 }),
    /a allows no value: no number within/,
  ],
  [needing({ type: 'string', format: 'date', maxLength: 9 }), /a allows no value/],
  [
    needing({ type: 'string', pattern: '^a{3}$', maxLength: 2 }),
    /a allows no value: no string fits/,
  ],
  [
    needing({ type: 'string', enum: [1] }),
    /a allows no value: its keywords have no value in common/,
  ],
  [
    { type: 'object', required: ['b'], additionalProperties: false },
    /it requires "b", and forbids it/,
  ],
  [
    { type: 'object', additionalProperties: false, minProperties: 1 },
    /more properties than it allows/,
  ],
  [setOf({ type: 'boolean' }, { minItems: 3 }), /more unique items than there are/],
  [{ contains: { type: 'null' }, items: { type: 'string' } }, /it cannot contain what it must/],
  [needing({ $ref: '#' }), /it must contain itself, without end/],
]);

refuses('UNSUPPORTED', [
  [
    needing({ $ref: 'https://example.com/a.json' }),
    /a\/\$ref refers to https:\S+ outside the schema/,
  ],
  [needing({ pattern: '(a)\\1' }), /a\/pattern has a back-reference/],
  [{ patternProperties: { '(?<=a)b': {} } }, /patternProperties\/.* has a look-behind/],
  [needing({ type: 'array', not: { uniqueItems: true } }), /#\/properties\/a is not supported/],
  [setOf(setOf({})), /#\/items has uniqueItems within/],
  [
    setOf({
      anyOf: [
        { a: {}, b: {} },
        { b: {}, a: {} },
      ].map((properties) => needing({ properties })),
    }),
    /a has its keys in another order/,
  ],
  [setOf({ type: 'object' }), /#\/items needs properties/],
  [
    { anyOf: [{ $ref: '#' }, { type: 'null' }] },
    /refers to itself with no object or array between/,
  ],
  [nested(100), /a is more than 100 deep/],
  [cyclic, /items is more than 100 deep/],
  [{ minItems: 10_001 }, /#\/minItems is above the limit of 10000/],
  [
    { type: 'object', dependentRequired: byKey(11, (index) => [`d${index}`]) },
    /more than 1024 alternatives/,
  ],
  [{ type: 'string', not: { pattern: 'a.{30}$' } }, /at #\S* is too complex/],
  [{ type: 'integer', multipleOf: 1_000_003 }, /at # is too complex/],
  [{ properties: byKey(100_000, () => ({})) }, /properties\/k\d+ is too complex/],
]);

test('large schemas within the limits compile', async () => {
  const deep = (depth) => (depth ? { a: deep(depth - 1) } : 1);
  const link = (index) => ({
    type: 'object',
    properties: { next: { $ref: `#/$defs/k${(index + 1) % 3000}` } },
  });
  const variant = (index) => ({
    type: 'object',
    properties: { kind: { const: index }, ...byKey(5, () => ({ type: 'string' })) },
    required: ['kind'],
  });
  const doubled = (index) =>
    index < 60 ? { allOf: range(2).map(() => ({ $ref: `#/$defs/k${index + 1}` })) } : { const: 1 };
  for (const [schema, value] of [
    [nested(99), deep(99)],
    [{ properties: byKey(5000, () => ({ type: 'string' })) }, { k7: '', k4999: '' }],
    [{ enum: range(20_000).map(String) }, '19999'],
    [{ oneOf: range(2000).map((index) => ({ const: index, title: 'a choice' })) }, 1999],
    [{ oneOf: range(300).map(variant) }, { kind: 299, k4: '' }],
    [{ $ref: '#/$defs/k0', $defs: byKey(3000, link) }, { next: { next: {} } }],
    [{ $ref: '#/$defs/k0', $defs: byKey(61, doubled) }, 1],
    [{ type: 'string', format: 'uri', maxLength: Number.MAX_SAFE_INTEGER }, 'a:b'],
    [{ type: 'array', minItems: 10_000, maxItems: 2 ** 32 }, range(10_000).fill(0)],
    [{ enum: ['a'.repeat(200), 'ab'], pattern: '^(a+)+b$' }, 'ab'],
  ]) {
    assert.ok(matches(await grammarOf({ schema }), spelled(value)));
  }
});
