import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grammarOf, parseStrictly, randomText, spelled, validatorOf } from './validating.js';
import { matches, randomFrom } from './walks.js';

const DRAFT_4 = 'http://json-schema.org/draft-04/schema#';
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const [string, integer, boolean] = ['string', 'integer', 'boolean'].map((type) => ({ type }));
const objectOf = (properties, more) => ({ type: 'object', properties, ...more });
const setOf = (items, more) => ({ type: 'array', items, uniqueItems: true, ...more });
const abc = { a: integer, b: integer, c: integer };

/** Each row has a schema, valid values that it must accept, and invalid ones. Ajv confirms both lists. */
const CASES = {
  'a list of types': [{ type: ['integer', 'null'] }, [1, null], [1.5, 'a']],
  nullable: [{ ...string, nullable: true }, ['a', null], [1]],
  'an enum under other keywords': [
    { enum: ['a', 'bb', 3, [1], { b: 1, a: 2 }], minLength: 2, maximum: 2 },
    ['bb', [1], { b: 1, a: 2 }],
    ['a', 3, [], { b: 1 }],
  ],
  'optional and required properties': [
    objectOf(abc, { required: ['b'] }),
    [{ b: 1 }, { a: 1, b: 2, c: 3 }],
    [{}, { a: 1, c: 1 }],
  ],
  'a required key with no schema': [
    objectOf({ a: integer }, { required: ['z'] }),
    [{ z: [{}] }],
    [{ a: 1 }],
  ],
  'counts of properties': [
    objectOf(abc, { minProperties: 2, maxProperties: 2 }),
    [
      { a: 1, c: 1 },
      { b: 1, c: 1 },
    ],
    [{ a: 1 }, { a: 1, b: 1, c: 1 }],
  ],
  'a map with few keys': [
    { type: 'object', propertyNames: { enum: ['x', 'y'] }, minProperties: 2 },
    [{ y: 1, x: 1 }],
    [{ x: 1 }, { x: 1, z: 1 }],
  ],
  'patterns that overlap each other and a name': [
    objectOf(
      { ab: { maximum: 7 } },
      { patternProperties: { '^a': integer, b$: { minimum: 5 } }, additionalProperties: boolean },
    ),
    [{ ab: 6, a: 1, axb: 5, z: true }],
    [{ ab: 4 }, { ab: 8 }, { axb: 4 }, { axb: 5.5 }, { z: 1 }],
  ],
  'a tuple': [
    { type: 'array', prefixItems: [string, integer], items: boolean, minItems: 1, maxItems: 3 },
    [['a'], ['a', 1, true]],
    [[], [1], ['a', 1, 1], ['a', 1, true, true]],
  ],
  'a tuple of draft 7': [
    { $schema: DRAFT_7, items: [string], additionalItems: false },
    [[], ['a']],
    [['a', 'b']],
  ],
  contains: [
    { type: 'array', items: integer, contains: { const: 7 }, maxContains: 2 },
    [[7], [1, 2, 7, 7, 3]],
    [[], [1], [7, 7, 7]],
  ],
  'contains, with recursion': [
    {
      type: 'array',
      contains: true,
      anyOf: [{ prefixItems: [true, { $ref: '#' }], minItems: 2 }, { items: integer }],
    },
    [[1], ['a', [1]]],
    [[], ['a', []]],
  ],
  "the pattern of Pydantic's decimals": [
    {
      ...string,
      pattern: '^(?!^[-+.]*$)[+-]?0*(?:\\d{0,3}|(?=[\\d.]{1,6}0*$)\\d{0,3}\\.\\d{0,2}0*$)',
    },
    ['-12.50'],
    ['', '+.'],
  ],
  'lengths in characters': [
    { ...string, minLength: 2, maxLength: 3 },
    ['😀😀', '\n"\\'],
    ['😀', 'abcd'],
  ],
  'a pattern with lengths': [
    { ...string, pattern: '^(ab)+$', minLength: 3, maxLength: 7 },
    ['abab', 'ababab'],
    ['ab', 'abababab'],
  ],
  'a pattern with look-aheads': [
    { ...string, pattern: '^(?=.*\\d)(?!.*  ).{3,9}$' },
    ['a 1'],
    ['abc', 'a  1'],
  ],
  'unique constants': [
    setOf({ enum: ['a', 'b', 1] }, { minItems: 2 }),
    [['b', 1, 'a']],
    [['a'], ['a', 'b', 'a']],
  ],
  'unique strings': [
    setOf({ ...string, maxLength: 2 }),
    [['a', 'ab', '']],
    [['a', 'b', 'a'], ['abc']],
  ],
  'unique numbers': [setOf({ type: 'number' }), [[1, 10, 1.5, -1, 51.5073219]], [[1.5, 1.5]]],
  'unique objects': [
    setOf(objectOf({ a: integer, b: { ...string, maxLength: 3 } })),
    [[{ a: 1 }, { a: 1, b: 'x' }, {}]],
    [[{ a: 1 }, { a: 1 }], [{ b: 'long' }]],
  ],
  'unique objects with alternatives': [
    setOf(objectOf(abc, { anyOf: [{ required: ['a'] }, { required: ['b'] }] })),
    [[{ a: 1, b: 1 }, { b: 1 }]],
    [
      [
        { a: 1, b: 1 },
        { a: 1, b: 1 },
      ],
    ],
  ],
  'a unique tuple': [
    { type: 'array', prefixItems: [string, boolean, boolean], minItems: 3, uniqueItems: true },
    [['a', true, false]],
    [['a', true, true]],
  ],
  recursion: [
    objectOf({ next: { $ref: '#' }, n: integer }),
    [{ next: { next: {}, n: 1 } }],
    [{ next: { n: 'a' } }],
  ],
  'references by id, anchor and escaped pointer': [
    {
      $id: 'https://example.com/a/root.json',
      $defs: {
        x: {
          $id: 'x.json',
          type: 'string',
          allOf: [{ $ref: '#/$defs/y' }],
          $defs: { y: { minLength: 1 } },
        },
        y: { $anchor: 'why', ...integer },
        'a/b c': boolean,
      },
      prefixItems: [
        { $ref: 'https://example.com/a/x.json' },
        { $ref: '#why' },
        { $ref: '#/$defs/a~1b%20c' },
      ],
    },
    [['a', 1, true]],
    [[''], ['a', 'a'], ['a', 1, 1]],
  ],
  'keywords beside a reference': [
    { $ref: '#/$defs/n', maximum: 3, $defs: { n: integer } },
    [3],
    [4, 2.5],
  ],
  allOf: [
    {
      allOf: [
        objectOf({ a: { minimum: 2 } }),
        objectOf({ b: string, a: integer }, { required: ['a'] }),
      ],
    },
    [{ a: 2, b: '' }],
    [{ a: 1 }, { a: 2.5 }, {}],
  ],
  'oneOf over ranges that overlap': [
    { type: 'number', oneOf: [{ maximum: 5 }, { minimum: 3 }] },
    [2.9, 5.1],
    [3, 4, 5],
  ],
  'oneOf over integer and number': [{ oneOf: [integer, { type: 'number' }] }, [1.5], [1]],
  'oneOf over required keys': [
    objectOf(abc, { oneOf: [{ required: ['a'] }, { required: ['b', 'c'] }] }),
    [{ a: 1 }, { a: 1, c: 1 }, { b: 1, c: 1 }],
    [{ b: 1 }, { a: 1, b: 1, c: 1 }],
  ],
  'oneOf over formats': [
    { ...string, oneOf: [{ format: 'date' }, { format: 'date-time' }] },
    ['2024-01-01', '2024-01-01T00:00:00Z'],
    ['a'],
  ],
  'oneOf over maps': [
    {
      type: 'object',
      oneOf: [{ additionalProperties: string }, { additionalProperties: integer }],
    },
    [{ x: 'a', y: 'b' }, { x: 1 }],
    [{}, { x: 1, y: 'b' }],
  ],
  'oneOf over arrays': [
    { type: 'array', oneOf: [{ items: string }, { items: integer }] },
    [['a', 'b'], [1]],
    [[], [1, 'a']],
  ],
  'not, of constants': [
    { type: ['string', 'integer', 'boolean'], not: { enum: ['a', 2, true] } },
    ['', 'ab', 1, 3, false],
    ['a', 2, true],
  ],
  'not, of two keys together': [
    objectOf(abc, { not: { required: ['a', 'b'] } }),
    [{ a: 1 }, { b: 1, c: 1 }],
    [{ a: 1, b: 1 }],
  ],
  dependencies: [
    objectOf(abc, {
      $schema: DRAFT_7,
      dependencies: { c: ['a'], a: { properties: { b: { minimum: 5 } } } },
    }),
    [{ b: 1 }, { a: 1, b: 5, c: 1 }],
    [{ c: 1 }, { a: 1, b: 1 }],
  ],
  'if, then and else': [
    objectOf(
      { country: string, code: string },
      {
        required: ['country'],
        if: { properties: { country: { const: 'US' } } },
        then: { properties: { code: { pattern: '^\\d{5}$' } } },
        else: { required: ['code'] },
      },
    ),
    [{ country: 'US' }, { country: 'US', code: '12345' }, { country: 'USSR', code: 'x' }],
    [{ country: 'US', code: 'x' }, { country: 'FR' }],
  ],
  unevaluatedProperties: [
    {
      allOf: [objectOf({ a: integer })],
      anyOf: [objectOf({ b: integer }), objectOf({ c: integer })],
      unevaluatedProperties: false,
    },
    [
      { a: 1, b: 1 },
      { b: 1, c: 1 },
    ],
    [{ z: 1 }, { b: 1, c: 'a' }],
  ],
  unevaluatedItems: [
    { type: 'array', allOf: [{ prefixItems: [string] }], unevaluatedItems: integer },
    [['a', 1]],
    [['a', 'b']],
  ],
  'keys that objects inherit': [
    JSON.parse(
      '{"properties": {"constructor": {"type": "integer"}}, "required": ["constructor", "__proto__"]}',
    ),
    [JSON.parse('{"constructor": 1, "__proto__": 1}')],
    [{ constructor: 1 }],
  ],
};

for (const [name, [schema, valid, invalid]] of Object.entries(CASES)) {
  test(name, async () => {
    const isValid = validatorOf(schema);
    for (const loose of [false, true]) {
      const grammar = await grammarOf({ schema, loose });
      for (const value of [...valid, ...invalid]) {
        assert.equal(isValid(value), valid.includes(value), `Ajv on ${spelled(value)}`);
        assert.equal(matches(grammar, spelled(value)), valid.includes(value), spelled(value));
      }
      const random = randomFrom(1);
      for (let round = 0; round < 10; round++) {
        const text = randomText(grammar, random, 60);
        assert.ok(isValid(parseStrictly(text)), text);
      }
    }
  });
}

async function assertTexts(options, accepted, refused) {
  const grammar = await grammarOf(options);
  for (const text of accepted) assert.ok(matches(grammar, text), text);
  for (const text of refused) assert.ok(!matches(grammar, text), text);
}

test('draft 4 has flags for exclusive bounds, ids without $, and references that stand alone', async () => {
  const definitions = {
    n: {
      id: '#n',
      type: 'integer',
      minimum: 1,
      exclusiveMinimum: true,
      maximum: 3,
      exclusiveMaximum: false,
    },
  };
  await assertTexts(
    { schema: { $schema: DRAFT_4, definitions, $ref: '#n', maximum: 2 } },
    ['2', '3'],
    ['1', '4'],
  );
});

test('by default there is one spelling, and no keys but those asked for', async () => {
  const schema = objectOf({ a: { type: 'array' } });
  const others = ['{"a":[]}', '{ "a" : [ 1 ,\n\t2 ] }', '{"a": [], "z": 1}'];
  await assertTexts({ schema }, ['{"a": [1, {"b": null}]}'], others);
  await assertTexts({ schema, loose: true }, others, [`{${' '.repeat(41)}}`, '{"a": [1,]}']);
  await assertTexts({ schema: objectOf({}) }, ['{}'], ['{"z": 1}']);
  await assertTexts(
    { schema: { ...schema, additionalProperties: true } },
    ['{"a": [], "z": 1}'],
    [],
  );
  await assertTexts(
    { schema: { ...schema, patternProperties: { '^x': {} } } },
    ['{"x1": 1}'],
    ['{"z": 1}'],
  );
});

test('by default, the keywords of a type stand for that type', async () => {
  const schema = { properties: { a: { minimum: 1 } } };
  await assertTexts({ schema }, ['{"a": 1}'], ['1', '{"a": null}']);
  await assertTexts({ schema, loose: true }, ['1', '{"a": null}'], ['{"a": 0}']);
});

test('a key or a unique item does not repeat in another spelling', async () => {
  const repeats = [
    '{"a": 1, "a": 1}',
    '{"a": 1, "\\u0061": 1}',
    '{"z": 1, "z": 1}',
    '{"/": 1, "\\/": 1}',
  ];
  await assertTexts(
    { schema: objectOf({ a: {} }), loose: true },
    ['{"a": 1, "z": {"z": 1}}'],
    repeats,
  );
  const items = [
    '[1, 1.0]',
    '[0, -0]',
    '[10, 1e1]',
    '["a", "\\u0061"]',
    '[0.1, 0.10000000000000001]',
    '[9007199254740992, 9007199254740993]',
  ];
  await assertTexts({ schema: setOf({}), loose: true }, ['[1, "1", null]'], items);
});

test('strings take every escape of JSON, but no half of a character', async () => {
  const accepted = ['"\\u00e9\\/\\b"', '"\\ud83d\\uDE00"'];
  await assertTexts({ schema: { ...string, maxLength: 3 } }, accepted, [
    '"\\ud83d"',
    '"\\ude00"',
    '"\n"',
    '"\\x"',
  ]);
});

test('numbers are finite and end', async () => {
  const accepted = ['0', '-0.5', '1.50', '6.02e23', '1E-07', '9.9e+307'];
  await assertTexts({ schema: { type: 'number' } }, accepted, [
    '01',
    '1.',
    '.5',
    '+1',
    '1e309',
    '9'.repeat(22),
    `0.${'3'.repeat(22)}`,
  ]);
  await assertTexts(
    { schema: { type: 'number', exclusiveMaximum: 1 } },
    ['0.9999999999999999'],
    ['0.99999999999999999'],
  );
  await assertTexts(
    { schema: { type: 'number', not: integer } },
    ['1.5'],
    ['1.0', '1.00000000000000001'],
  );
});

const FORMATS = {
  date: [
    ['2024-02-29', '2000-02-29', '1999-12-31'],
    ['2023-02-29', '1900-02-29', '2024-04-31'],
  ],
  time: [
    ['23:59:59.123Z', '00:00:00-08:00'],
    ['24:00:00Z', '12:00:00'],
  ],
  'date-time': [['2024-01-31T09:30:00+05:30'], ['2024-01-31']],
  duration: [
    ['P1Y2M3DT4H5M6S', 'P2W', 'PT30M'],
    ['P', 'P1DT', 'P1Y2W'],
  ],
  email: [['first.last+tag@mail.example-site.org'], ['a..b@example.com', 'a@-b.com', 'a']],
  hostname: [
    ['www.example.com', 'localhost'],
    ['a_b', '-a', 'a'.repeat(64)],
  ],
  ipv4: [['192.168.0.255'], ['256.0.0.1', '01.2.3.4']],
  ipv6: [
    ['::', '2001:db8::1', '1:2:3:4:5:6:7:8', '::ffff:1.2.3.4'],
    ['1::2::3', '1:2:3:4:5:6:7'],
  ],
  uri: [
    ['https://u:p@example.com:80/a%20b?q=1#top', 'mailto:a@b.c', 'file:///etc'],
    ['/a', 'http://a b', 'a:%z'],
  ],
  'uri-reference': [['../a?b', '//host', '#top', ''], ['a b']],
  'uri-template': [['/users/{id}{?a,b*}'], ['/{id']],
  uuid: [['123e4567-e89b-12d3-A456-426614174000'], ['123e4567']],
  'json-pointer': [
    ['', '/a~1b/0'],
    ['a', '/~2'],
  ],
  'relative-json-pointer': [
    ['0#', '12/a'],
    ['01', '/a'],
  ],
  regex: [['^(a|b)+[a-z0-9_]{2}\\d*$'], ['(', '*a']],
};

for (const [format, [valid, invalid]] of Object.entries(FORMATS)) {
  test(`format ${format}`, async () => {
    const schema = { ...string, format };
    await assertTexts({ schema }, valid.map(spelled), invalid.map(spelled));
    await assertTexts(
      { schema: { ...string, anyOf: [{ not: { format } }, { const: '?' }] } },
      [],
      valid.map(spelled),
    );
    const [grammar, isValid, random] = [
      await grammarOf({ schema }),
      validatorOf(schema),
      randomFrom(1),
    ];
    for (let round = 0; round < 100; round++) {
      const text = randomText(grammar, random, 60);
      assert.ok(isValid(JSON.parse(text)), text);
    }
  });
}

test('annotations, and formats that no standard names, are passed over', async () => {
  const schema = {
    ...string,
    format: 'colour',
    title: 'x',
    default: 1,
    examples: [{ $id: 1 }],
    'x-note': { type: 7 },
  };
  await assertTexts({ schema }, ['"anything"'], ['1']);
});
