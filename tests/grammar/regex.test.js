import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { grammarOf, randomText } from './validating.js';
import { matches, randomFrom } from './walks.js';
import { patterns, shortTexts } from './random-schemas.js';

const whole = ({ source, flags }) => new RegExp(`^(?:${source})$`, flags);
const texts = fc.array(shortTexts, { minLength: 25, maxLength: 25 });

/** The grammar, or nothing if no text matches. */
const compile = (options) =>
  grammarOf(options).catch((error) => assert.equal(error.code, 'INVALID_OPTION', error));

test('a pattern with the u flag matches just what RegExp does', async () => {
  let matched = 0;
  const property = fc.asyncProperty(
    patterns(),
    fc.constantFrom('u', 'iu', 'su'),
    texts,
    async (source, flags, tried) => {
      const regex = new RegExp(source, flags);
      const grammar = await compile({ regex });
      if (grammar) tried = [...tried, randomText(grammar, randomFrom(source.length), 6)];
      for (const text of tried) {
        assert.equal(!!grammar && matches(grammar, text), whole(regex).test(text), text);
        matched += whole(regex).test(text);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
  assert.ok(matched > 1000);
});

test('without the u flag, it matches what RegExp does but for some astral characters', async () => {
  const sources = patterns().filter((source) => !/😀|\\p|\\u\{/i.test(source));
  const property = fc.asyncProperty(
    sources,
    fc.constantFrom('', 'i', 's'),
    texts,
    async (source, flags, tried) => {
      const regex = new RegExp(source, flags);
      const grammar = await compile({ regex });
      if (grammar) tried = [...tried, randomText(grammar, randomFrom(source.length), 6)];
      for (const text of tried) {
        const isAccepted = !!grammar && matches(grammar, text);
        if (isAccepted || !text.includes('😀'))
          assert.equal(isAccepted, whole(regex).test(text), text);
      }
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test("a schema's pattern, and its negation, search as RegExp does, with look-aheads too", async () => {
  const property = fc.asyncProperty(
    patterns(true),
    fc.boolean(),
    texts,
    async (pattern, isNegated, tried) => {
      const grammar = await compile({
        schema: { type: 'string', ...(isNegated ? { not: { pattern } } : { pattern }) },
      });
      // RegExp would also try to match between the two halves of an astral character.
      const search = new RegExp(`^[^]*?(?:${pattern})`, 'u');
      for (const text of tried) {
        assert.equal(
          !!grammar && matches(grammar, JSON.stringify(text)),
          search.test(text) !== isNegated,
          text,
        );
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

for (const [regex, accepted, refused] of [
  [/[\w-.]+/, ['a-.'], ['/']],
  [/a{,2}]}/, ['a{,2}]}'], ['a]}']],
  [/(?<year>\d{4})-\cJ\x41\u0042\/[\b]/, ['2024-\nAB/\b'], []],
  [/😀 \ud83d\ude00/, ['😀 😀'], ['😀']],
  [/.+/, ['a😀'], ['\n']],
  ['[^]{2}[]?', ['\n😀'], ['😀']],
  [/\p{Script=Greek}\P{L}/u, ['λ1'], ['l1', 'λl']],
  [/straße/i, ['STRAßE'], ['STRASSE']],
  [/a+?b/gy, ['aab'], ['b']],
  ['\\d\\-\\p{Lu}.', ['1-É😀'], ['1-p{Lu}.']],
  [/a{3,5000}/, ['aaa', 'a'.repeat(5000)], ['aa', 'a'.repeat(5001)]],
  [/(a+)+b/, ['aab'], ['a'.repeat(500)]],
  [/[ab]*a[ab]{200}/, ['ba' + 'b'.repeat(200)], ['b'.repeat(300)]],
]) {
  test(`${regex} matches what it should`, async () => {
    const grammar = await grammarOf({ regex });
    for (const text of accepted) assert.ok(matches(grammar, text), text);
    for (const text of refused) assert.ok(!matches(grammar, text), text);
  });
}

test('what no automaton can follow, or is past a limit, is refused by name', async () => {
  for (const [regex, message] of [
    [/(a)\1/, /back-reference/],
    [/(?<a>a)\k<a>/, /back-reference/],
    [/a(?=b)b/, /look-ahead/],
    [/(?<!a)b/, /look-behind/],
    [/^a$/m, /m flag/],
    [new RegExp('a', 'v'), /v flag/],
    [/😀+/, /no u flag/],
    // eslint-disable-next-line no-misleading-character-class
    [/[😀]/, /no u flag/],
    ['\\Aa\\z', /escape \\A/],
    ['('.repeat(101) + ')'.repeat(101), /more than 100 deep/],
    ['a'.repeat(100_001), /more than 100000 characters/],
    [/((a{999}){999}\b){999}/, /too complex/],
    [/((a{999}){999}){9999999}/, /too large/],
  ]) {
    await assert.rejects(grammarOf({ regex }), { code: 'UNSUPPORTED', message });
  }
  for (const regex of ['(', '\\p{Nonsense}', 7]) {
    await assert.rejects(grammarOf({ regex }), { code: 'INVALID_OPTION', message: /^regex/ });
  }
});
