// Memory, and grammars that are large or ambiguous. Each would take far too long if its cost were exponential.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGrammar } from 'logit-sieve/grammar';
import { createVocabulary } from 'logit-sieve/text';
import { recordedVocabulary } from '../../recorded/index.js';
import { engineFor } from '../../web/grammar/engine.js';
import { byteVocabulary, encode, idsOf, matches, randomFrom, textOf, walk } from './walks.js';

const bytes = byteVocabulary();
const MiB = 2 ** 20;

test("the index of SmolLM2's tokens takes at most 40 bytes for each", async () => {
  const vocabulary = createVocabulary(recordedVocabulary(), { endTokens: [2] });
  assert.ok((await engineFor(vocabulary)).indexBytes <= 40 * vocabulary.size);
});

test('many grammars take no more memory than a few, and the first still works', async () => {
  const vocabulary = byteVocabulary();
  const first = (await createGrammar({ vocabulary, choices: ['abc', 'abd'] })).matcher();
  for (const byte of encode('ab')) first.accept(byte);
  for (let i = 0; i < 300; i++) {
    assert.ok(matches(await createGrammar({ vocabulary, regex: `n${i}` }), `n${i}`));
  }
  assert.ok((await engineFor(vocabulary)).memoryBytes < 17 * MiB);
  assert.deepEqual(idsOf(first.allowed()), [...encode('cd')]);
  first.rewind(1);
  assert.equal(first.forcedText(), 'b');
});

test('replies side by side outlast many clearings of their grammar, and can still rewind', async () => {
  const vocabulary = byteVocabulary();
  const grammar = await createGrammar({
    vocabulary,
    schema: { type: 'string', maxLength: 30_000 },
  });
  const [long, short] = [grammar.matcher(), grammar.matcher()];
  for (const matcher of [long, short]) matcher.accept(0x22);
  for (let i = 0; i < 30_000; i++) {
    long.allowed();
    long.accept(0x61);
    if (i % 1000 === 0) short.accept(0x62);
  }
  assert.deepEqual([long.forcedText(), short.forcedText()], ['"', '']);
  long.rewind(30_000);
  assert.ok(long.allows(0x61));
  assert.ok((await engineFor(vocabulary)).memoryBytes < 50 * MiB);
});

test('a pattern whose automaton has 2^200 states', async () => {
  const grammar = await createGrammar({ vocabulary: bytes, regex: /[ab]*a[ab]{200}/ });
  const text = textOf(bytes, walk(grammar.matcher({ maxTokens: 700 }), bytes, randomFrom(1)));
  assert.match(text, /^[ab]{298,498}a[ab]{200}$/);
});

test('patterns on which RegExp backtracks for ever', async () => {
  for (const regex of [
    '(a*)*b',
    '(a|aa)+b',
    '(a{1,30}){1,30}b',
    '(((a?){9}){9}){9}b',
    '(.*a){20}b',
  ]) {
    const grammar = await createGrammar({ vocabulary: bytes, regex });
    assert.deepEqual(
      [matches(grammar, 'a'.repeat(200)), matches(grammar, `${'a'.repeat(200)}b`)],
      [false, true],
    );
  }
});

test('a schema that can be read in 2^300 ways', async () => {
  const either = (more) => ({ type: 'array', items: { $ref: '#' }, ...more });
  const grammar = await createGrammar({
    vocabulary: bytes,
    schema: { anyOf: [either({ maxItems: 2 }), either({ minItems: 1 })] },
  });
  assert.ok(matches(grammar, '['.repeat(300) + ']'.repeat(300)));
  assert.ok(!matches(grammar, '['.repeat(300) + ']'.repeat(299)));
});

test('an object of 2,000 keys remembers the first', async () => {
  const grammar = await createGrammar({ vocabulary: bytes, schema: { type: 'object' } });
  const members = Array.from({ length: 2000 }, (_, i) => `"key ${i}": 0`).join(', ');
  assert.deepEqual(
    ['0', '2000'].map((i) => matches(grammar, `{${members}, "key ${i}": 0}`)),
    [false, true],
  );
});

test('50,000 choices', async () => {
  const choices = Array.from({ length: 50_000 }, (_, i) => `item ${7 * i}`);
  const grammar = await createGrammar({ vocabulary: bytes, choices });
  const text = textOf(bytes, walk(grammar.matcher({ maxTokens: 11 }), bytes, randomFrom(1)));
  assert.ok(choices.includes(text));
  assert.deepEqual(
    ['item 349993', 'item 349994'].map((one) => matches(grammar, one)),
    [true, false],
  );
});

test('a grammar that is too large is refused', async () => {
  for (const options of [{ regex: 'a{2000000}' }, { choices: ['x'.repeat(2 ** 20)] }]) {
    await assert.rejects(createGrammar({ vocabulary: bytes, ...options }), { code: 'UNSUPPORTED' });
  }
  await assert.rejects(
    createGrammar({ vocabulary: bytes, regex: '((a{999}){999}){999}' }),
    /a million bytes/,
  );
});
