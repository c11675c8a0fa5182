import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { grammarOf, parseStrictly, randomText, validatorOf } from './validating.js';
import { matches, randomFrom } from './walks.js';
import { checkRandomSchemas } from './random-schemas.js';

test('whatever the grammar of a random schema lets through, Ajv accepts', async (t) => {
  const tally = await checkRandomSchemas({ seed: 1, numRuns: 600 });
  t.diagnostic(JSON.stringify(tally));
  assert.ok(tally.compiled > 450 && tally.unsupported < 30);
  // The rest have their keys in another order, or fall to a narrowing.
  assert.ok(tally.validAccepted > 0.9 * tally.valid);
});

test('a number is accepted just when it is within its bounds and a multiple', async () => {
  const decimals = fc
    .tuple(fc.integer({ min: -3000, max: 3000 }), fc.integer({ min: -3, max: 2 }))
    .map(([digits, power]) => Number(`${digits}e${power}`));
  const steps = fc.constantFrom(1, 2, 7, 60, 1000, 0.25, 0.01, 0.3);
  const limits = {
    minimum: decimals,
    maximum: decimals,
    exclusiveMinimum: decimals,
    exclusiveMaximum: decimals,
  };
  const schemas = fc
    .record(
      {
        type: fc.constantFrom('number', 'integer'),
        ...limits,
        multipleOf: steps,
        not: fc.record({ multipleOf: fc.constantFrom(1, 3, 0.5) }),
      },
      { requiredKeys: ['type'], noNullPrototype: true },
    )
    .chain((full) =>
      fc
        .subarray(Object.keys(full))
        .map((keys) => Object.fromEntries(['type', ...keys].map((key) => [key, full[key]]))),
    );
  const property = fc.asyncProperty(
    schemas,
    fc.array(decimals, { minLength: 30 }),
    async (schema, tried) => {
      const isValid = validatorOf(schema);
      const grammar = await grammarOf({ schema }).catch((error) =>
        assert.match(error.message, /allows no value/),
      );
      const bounds = Object.keys(limits).flatMap((key) => schema[key] ?? []);
      for (const value of [
        0,
        ...tried,
        ...bounds,
        ...bounds.map(Math.floor),
        ...bounds.map(Math.ceil),
      ]) {
        assert.equal(
          !!grammar && matches(grammar, JSON.stringify(value)),
          isValid(value),
          `${value}`,
        );
      }
      for (let seed = 0; grammar && seed < 5; seed++) {
        const text = randomText(grammar, randomFrom(seed * 7919));
        assert.ok(isValid(parseStrictly(text)), text);
      }
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test('bounds hold at the ends of the range of doubles, and between two that are neighbours', async () => {
  const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
  const property = fc.asyncProperty(doubles, fc.constantFrom(0, 1e-15, 1), async (minimum, gap) => {
    const maximum = Math.min(minimum + Math.abs(minimum) * gap, Number.MAX_VALUE);
    for (const bounds of [
      { minimum, maximum },
      Math.abs(minimum) < 1e308 ? { exclusiveMinimum: minimum } : { maximum },
    ]) {
      const schema = { type: 'number', ...bounds };
      const text = randomText(await grammarOf({ schema }), randomFrom(7), 400);
      assert.ok(validatorOf(schema)(parseStrictly(text)), text);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});

test('any JSON, given as a schema, compiles or is refused with a path', async () => {
  const KEYWORDS =
    `type enum const properties required items prefixItems additionalItems additionalProperties
    patternProperties propertyNames contains minContains allOf anyOf oneOf not if then else $ref $id $anchor $defs
    $schema $dynamicRef dependencies pattern format minimum exclusiveMaximum multipleOf minLength maxItems
    minProperties uniqueItems nullable unevaluatedItems unevaluatedProperties __proto__ constructor`.split(
      /\s+/,
    );
  const { junk } = fc.letrec((tie) => ({
    junk: fc.dictionary(fc.constantFrom(...KEYWORDS), tie('part'), { maxKeys: 3 }),
    part: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        null,
        true,
        false,
        0,
        2,
        -1,
        0.5,
        1e300,
        '',
        '#',
        '#/not',
        '#a',
        '#%',
        'a',
        '(',
        'object',
        'array',
        'date',
        '\ud800',
      ),
      tie('junk'),
      fc.array(tie('part'), { maxLength: 2 }),
    ),
  }));
  let compiled = 0;
  const property = fc.asyncProperty(junk, async (schema) => {
    const grammar = await grammarOf({ schema }).catch((error) => {
      assert.match(
        `${error.code} ${error.message}`,
        /^(UNSUPPORTED|INVALID_OPTION) schema at #/,
        error,
      );
    });
    if (grammar) parseStrictly(randomText(grammar, randomFrom(compiled++), 10));
  });
  await fc.assert(property, { seed: 4, numRuns: 3000 });
  assert.ok(compiled > 300);
});

test('minProperties is met where the shortest kind of key runs out', async () => {
  const patternProperties = { '^.$': { type: 'integer' }, '^(?!a)': false };
  for (const named of [{}, { dependentRequired: { a: [] } }]) {
    const schema = { type: 'object', patternProperties, minProperties: 2, ...named };
    const grammar = await grammarOf({ schema, loose: true });
    assert.ok(grammar.minTokens < 30);
    assert.ok(matches(grammar, '{"ab": 0, "ac": 0}'));
  }
});
