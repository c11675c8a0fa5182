// SIEVE_GRAMMAR_RUNS multiplies the number of cases.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { createGrammar } from 'logit-sieve/grammar';
import { createVocabulary } from 'logit-sieve/text';
import { recordedVocabulary } from '../../recorded/index.js';
import { CASES, nameOf } from './cases.js';
import {
  AWKWARD_TOKENS,
  byteVocabulary,
  has,
  idsOf,
  matches,
  randomFrom,
  textOf,
  walk,
} from './walks.js';

const RUNS = Number(process.env.SIEVE_GRAMMAR_RUNS ?? 1);
const bytes = byteVocabulary();
const awkward = byteVocabulary(AWKWARD_TOKENS);
const smol = createVocabulary(recordedVocabulary(), { endTokens: [2], controlTokens: [0, 1] });
/** As a Unigram vocabulary is: whole characters only, and no line break. */
const characters = createVocabulary(
  recordedVocabulary()
    .slice(0, 6000)
    .map((token) => new TextDecoder().decode(token))
    .map((text) => (/[\n\ufffd]/.test(text) ? '' : text))
    .concat(
      'é',
      '€',
      Array.from({ length: 1000 }, (_, i) => String.fromCodePoint(0x4e00 + 3 * i)),
    ),
  { endTokens: [2], controlTokens: [0, 1] },
);

/** As a test's toy is: some letters are only inside words. */
const words = createVocabulary(
  [
    '<end>',
    ...'{}[]",: -.TZ0123456789abcxy',
    '{"',
    '": ',
    '", "',
    'z',
    'true',
    'null',
    'hello',
    'no',
    'é',
    '"at"',
    '"to"',
  ],
  { endTokens: [0] },
);

function assertValid({ schema, regex, choices }, text) {
  if (choices) assert.ok(choices.includes(text), text);
  if (regex) assert.match(text, new RegExp(`^(?:${regex.source})$`, regex.flags));
  if (!schema) return;
  assert.ok(validatorOf(schema)(JSON.parse(text)), text);
  // Parsing drops a key that repeats, and with it a colon.
  const colons = (json) => json.replace(/"(\\.|[^"\\])*"/gs, '').split(':').length;
  assert.equal(colons(JSON.stringify(JSON.parse(text))), colons(text), text);
}

const ajv = addFormats(new Ajv({ strict: false }));
const validatorOf = (schema) => ajv.compile(schema);

/** Whether a token's bytes get through, one at a time. */
function passes(byteMatcher, token) {
  const trial = byteMatcher.clone();
  return token.every((byte) => trial.allows(byte) && (trial.accept(byte), true));
}

for (const options of CASES) {
  describe(nameOf(options), () => {
    test('a mask has the tokens whose bytes would pass one by one', async () => {
      const grammar = await createGrammar({ ...options, vocabulary: awkward });
      const byteGrammar = await createGrammar({ ...options, vocabulary: bytes });
      for (let seed = 0; seed < 6 * RUNS; seed++) {
        const byteMatcher = byteGrammar.matcher();
        const onMask = (mask, tokens) => {
          if (tokens.length)
            for (const byte of awkward.bytes(tokens.at(-1))) byteMatcher.accept(byte);
          const expected = Array.from({ length: awkward.size }, (_, id) => id).filter((id) =>
            id === 256 ? byteMatcher.isComplete : passes(byteMatcher, awkward.bytes(id)),
          );
          assert.deepEqual(idsOf(mask), expected, `after ${tokens}`);
        };
        walk(grammar.matcher(), awkward, randomFrom(seed), { steps: 25, onMask });
      }
    });

    for (const [name, vocabulary, walks, trials] of [
      ['awkward tokens', awkward, 12, awkward.size],
      ["SmolLM2's tokens", smol, 2, 300],
      ['a few words', words, 4, words.size],
      ['whole characters', characters, 2, 300],
    ]) {
      test(`with ${name}, a reply is valid and in time, and masks agree with allows`, async () => {
        const grammar = await createGrammar({ ...options, vocabulary });
        for (let seed = 0; seed < walks * RUNS; seed++) {
          const random = randomFrom(seed);
          const maxTokens = grammar.minTokens + (seed && Math.floor(40 * random() ** 2));
          const matcher = grammar.matcher({ maxTokens });
          const onMask = (mask, tokens) => {
            for (let i = 0; i < trials; i++) {
              const id = trials < vocabulary.size ? Math.floor(vocabulary.size * random() ** 3) : i;
              if (has(mask, id) !== matcher.allows(id))
                assert.fail(`token ${id} after ${tokens}, of ${maxTokens}`);
            }
          };
          const tokens = walk(matcher, vocabulary, random, { onMask });
          assert.ok(tokens.length <= maxTokens);
          assertValid(options, textOf(vocabulary, tokens));
        }
      });
    }
  });
}

test('nested repeats match what RegExp does', async () => {
  const count = fc.oneof(
    fc.constantFrom('*', '+', '?'),
    fc
      .tuple(fc.nat(3), fc.constantFrom(0, 1, 2, 9, 11))
      .map(([min, more]) => `{${min},${min + more}}`),
    fc.nat(3).map((min) => `{${min},}`),
  );
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('a', 'b', '[ab]', 'ab', ''),
      fc.tuple(tie('pattern'), count).map(([inner, times]) => `(?:${inner})${times}`),
      fc.tuple(tie('pattern'), tie('pattern')).map((parts) => parts.join('')),
      fc.tuple(tie('pattern'), tie('pattern')).map((parts) => `(?:${parts.join('|')})`),
    ),
  }));
  // Short, because RegExp takes exponential time on such patterns.
  const texts = Array.from({ length: 31 }, (_, i) =>
    (i + 1).toString(2).slice(1).replaceAll(0, 'a').replaceAll(1, 'b'),
  );
  const agrees = async (regex) => {
    const grammar = await createGrammar({ vocabulary: bytes, regex });
    const expected = new RegExp(`^(?:${regex})$`);
    for (const text of texts) assert.equal(matches(grammar, text), expected.test(text), text);
  };
  await fc.assert(fc.asyncProperty(pattern, agrees), { numRuns: 300 * RUNS, seed: 1 });
});

test('a counted repeat stops at its bounds', async () => {
  for (const [regex, unit, least, most] of [
    ['(?:ab){3,40}', 'ab', 3, 40],
    ['(?:a?){30}', 'a', 0, 30],
    ['(?:a{2,11}){2,12}', 'a', 4, 132],
    ['(?:(?:a?){0,3}){2,10}', 'a', 0, 30],
  ]) {
    const grammar = await createGrammar({ vocabulary: bytes, regex });
    for (let count = 0; count <= most + 2; count++) {
      assert.equal(
        matches(grammar, unit.repeat(count)),
        count >= least && count <= most,
        `${regex}, ${count}`,
      );
    }
  }
});

test('among choices, maxTokens rules out just the tokens after which nothing fits', async () => {
  const word = (maxLength) =>
    fc.string({ unit: fc.constantFrom(...'abc'), minLength: 1, maxLength });
  const words = (length, maxLength) => fc.uniqueArray(word(length), { minLength: 1, maxLength });
  const isExact = async (choices, pieces, slack, seed) => {
    const vocabulary = createVocabulary(['<end>', ...pieces], { endTokens: [0] });
    const fewest = (text) => {
      if (choices.includes(text)) return 1;
      if (!choices.some((choice) => choice.startsWith(text))) return Infinity;
      return 1 + Math.min(...pieces.map((piece) => fewest(text + piece)));
    };
    const created = createGrammar({ vocabulary, choices }).then(
      (grammar) => grammar.minTokens && grammar,
    );
    if (fewest('') === Infinity) return assert.rejects(created, { code: 'INVALID_OPTION' });
    const grammar = await created;
    assert.equal(grammar.minTokens, fewest(''));
    const maxTokens = grammar.minTokens + slack;
    const onMask = (mask, tokens) => {
      const text = textOf(vocabulary, tokens);
      const fits = pieces.map((piece) => tokens.length + 1 + fewest(text + piece) <= maxTokens);
      assert.deepEqual(
        pieces.map((_, i) => has(mask, i + 1)),
        fits,
      );
    };
    walk(grammar.matcher({ maxTokens }), vocabulary, randomFrom(seed), { onMask });
  };
  const pieces = fc
    .tuple(words(4, 12), fc.subarray([...'abc'], { minLength: 2 }))
    .map((lists) => [...new Set(lists.flat())]);
  await fc.assert(fc.asyncProperty(words(9, 6), pieces, fc.nat(4), fc.nat(), isExact), {
    numRuns: 200 * RUNS,
    seed: 1,
  });
});
