// Schemas as the usual tools write them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { z } from 'zod';
import { z as zod3 } from 'zod/v3';
import { grammarOf, parseStrictly, randomText, spelled, validatorOf } from './validating.js';
import { matches, randomFrom } from './walks.js';

async function check(schema, example, isValid = validatorOf(schema)) {
  assert.ok(isValid(example));
  const grammar = await grammarOf({ schema });
  assert.ok(matches(grammar, spelled(example)));
  const random = randomFrom(1);
  for (let round = 0; round < 20; round++) {
    const text = randomText(grammar, random);
    assert.ok(isValid(parseStrictly(text)), text);
  }
}

const Tree = z.object({
  name: z.string().min(1).max(9),
  get children() {
    return z.array(Tree).max(3);
  },
});
const Shape = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('circle'), radius: z.number().positive() }),
  z.strictObject({ kind: z.literal('square'), side: z.int().multipleOf(5) }),
]);

for (const [name, [schema, example]] of Object.entries({
  recursion: [Tree, { name: 'a', children: [{ name: 'b', children: [] }] }],
  unions: [z.array(Shape.nullable()), [{ kind: 'square', side: 15 }, null]],
  defaults: [
    z.object({
      a: z.boolean().default(true),
      b: z.string().optional(),
      c: z.string().transform(Number),
    }),
    { c: '1' },
  ],
  records: [
    z.tuple([z.record(z.enum(['x', 'y']), z.int32()), z.record(z.string(), z.null())]),
    [{ x: 1, y: 2 }, { z: null }],
  ],
  intersections: [z.object({ a: z.int() }).and(z.object({ b: z.int() })), { a: 1, b: 2 }],
  'loose objects': [z.looseObject({ a: z.any() }), { a: [], more: 1 }],
  json: [z.json(), { a: [1.5, 'b'] }],
  'parts of strings': [z.string().startsWith('a-').includes('x').lowercase(), 'a-xy'],
  templates: [z.templateLiteral([z.int(), z.enum(['px', 'em'])]), '12px'],
  email: [z.email(), 'first.last@example.com'],
  uuid: [z.uuid(), '123e4567-e89b-12d3-a456-426614174000'],
  datetime: [z.iso.datetime(), '2024-02-29T12:00:00.5Z'],
  time: [z.iso.time(), '12:00'],
  duration: [z.iso.duration(), 'P1DT2H'],
  hostname: [z.hostname(), 'example.com'],
  ipv6: [z.ipv6(), '2001:db8::1'],
  base64: [z.base64(), 'aGk='],
  emoji: [z.emoji(), '😀'],
})) {
  test(`Zod's ${name}`, async () => {
    const isValid = (value) => schema.safeParse(value).success;
    await check(schema, example, isValid);
    await check(z.toJSONSchema(schema, { target: 'draft-7', io: 'input' }), example, isValid);
  });
}

test('an edit to what z.toJSONSchema returned is kept', async () => {
  const schema = Object.assign(z.toJSONSchema(z.string()), { maxLength: 1 });
  assert.ok(!matches(await grammarOf({ schema }), '"ab"'));
});

test('a schema object that gives no JSON Schema is refused', async () => {
  await assert.rejects(grammarOf({ schema: zod3.string() }), {
    code: 'UNSUPPORTED',
    message: /zod schema lacks/,
  });
  await assert.rejects(grammarOf({ schema: z.date() }), { code: 'UNSUPPORTED', message: /Date/ });
});

test("Pydantic's models", async () => {
  await check(JSON.parse(readFileSync(new URL('pydantic.json', import.meta.url), 'utf8')), {
    id: '123e4567-e89b-12d3-a456-426614174000',
    email: 'a@example.com',
    site: 'https://example.com/',
    placed: '2024-01-01T10:00:00Z',
    due: '2024-01-02',
    opens: '09:00:00Z',
    wait: 'PT5M',
    size: 'small',
    price: '9.99',
    count: 99,
    weight: 1.75,
    tags: ['new', 'red'],
    place: [51.5, -0.12],
    stock: { large: 1 },
    payment: { kind: 'card', last_digits: '1234' },
    part: { name: 'lid', parts: [{ name: 'hinge' }] },
    notes: { gift: true },
  });
});

test("OpenAI's tool definitions, strict or with no parameters", async () => {
  const strict = (properties) => ({
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const schema = {
    ...strict({
      city: { type: 'string', description: 'A city and its country' },
      unit: { type: ['string', 'null'], enum: ['C', 'F', null] },
      days: { type: 'array', items: { $ref: '#/$defs/day' } },
    }),
    $defs: {
      day: strict({
        date: { type: 'string', format: 'date' },
        then: { anyOf: [{ $ref: '#' }, { type: 'null' }] },
      }),
    },
  };
  await check(schema, { city: 'Oslo', unit: null, days: [{ date: '2025-01-01', then: null }] });
  await check({ type: 'object', properties: {}, required: [] }, {});
});
