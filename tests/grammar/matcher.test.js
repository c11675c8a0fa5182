import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { createSampler } from 'logit-sieve';
import { createGrammar } from 'logit-sieve/grammar';
import { createVocabulary } from 'logit-sieve/text';
import { recordedRows, recordedVocabulary } from '../../recorded/index.js';
import { byteVocabulary, encode, has, idsOf, matches, randomFrom, textOf, walk } from './walks.js';

const bytes = byteVocabulary();
const smol = createVocabulary(recordedVocabulary(), { endTokens: [2], controlTokens: [0, 1] });
const END = 256;

function after(grammar, text, options) {
  const matcher = grammar.matcher(options);
  for (const byte of encode(text)) matcher.accept(byte);
  return matcher;
}

const wordsOf = (vocabulary, mask) =>
  idsOf(mask).map((id) => new TextDecoder().decode(vocabulary.bytes(id)));

describe('masks', () => {
  test('allow every way of splitting a choice, and end tokens just when it is whole', async () => {
    const vocabulary = byteVocabulary(['ye', 'yes', 'yes!', 'es', 'no', 'not', '<eot>'], {
      endTokens: [END, 263],
    });
    const matcher = (await createGrammar({ vocabulary, choices: ['yes', 'no', 'not'] })).matcher();
    assert.deepEqual(wordsOf(vocabulary, matcher.allowed()), ['n', 'y', 'ye', 'yes', 'no', 'not']);
    matcher.accept(261);
    assert.deepEqual(wordsOf(vocabulary, matcher.allowed()), ['t', '<end>', '<eot>']);
    assert.deepEqual([matcher.isComplete, matcher.isEnded], [true, false]);
    matcher.accept(263n);
    assert.deepEqual([matcher.isComplete, matcher.isEnded], [true, true]);
    assert.deepEqual(idsOf(matcher.allowed()), [END, 263]);
  });

  test('never allow a control token, an empty one or a huge one as text', async () => {
    const vocabulary = byteVocabulary(['<tool>', '', 'x'.repeat(1024), 'x'.repeat(1023)], {
      controlTokens: [257],
    });
    const matcher = (await createGrammar({ vocabulary, regex: /.+/s })).matcher();
    assert.deepEqual(
      idsOf(matcher.allowed()).filter((id) => id >= END),
      [260],
    );
    assert.deepEqual(
      [END, 257, 258, 259, 260, 261].filter((id) => matcher.allows(id)),
      [260],
    );
  });

  test('allow just the bytes of well-formed UTF-8', async () => {
    const grammar = await createGrammar({ vocabulary: bytes, regex: /./su });
    const next = (...begun) => {
      const matcher = grammar.matcher();
      for (const byte of begun) matcher.accept(byte);
      return idsOf(matcher.allowed());
    };
    const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
    // Table 3-7 of the Unicode Standard.
    assert.deepEqual(next(), [...range(0, 0x7f), ...range(0xc2, 0xf4)]);
    const second = {
      0xe0: [0xa0, 0xbf],
      0xed: [0x80, 0x9f],
      0xf0: [0x90, 0xbf],
      0xf4: [0x80, 0x8f],
    };
    for (const lead of range(0xc2, 0xf4)) {
      assert.deepEqual(next(lead), range(...(second[lead] ?? [0x80, 0xbf])));
    }
    assert.deepEqual(next(0xf4, 0x8f, 0xbf), range(0x80, 0xbf));
    assert.deepEqual(next(0xf4, 0x8f, 0xbf, 0xbf), [END]);
  });

  test('do not lead toward a character that the vocabulary lacks', async () => {
    const vocabulary = createVocabulary(['<end>', 'a', 'b', 'c'], { endTokens: [0] });
    const grammar = await createGrammar({ vocabulary, choices: ['abc', 'bcd'] });
    assert.deepEqual(wordsOf(vocabulary, grammar.matcher().allowed()), ['a']);
    await assert.rejects(createGrammar({ vocabulary, regex: 'a+d' }), /spelt in this vocabulary/);
  });

  test('work with a vocabulary of whole words, and have no dead end there', async () => {
    const vocabulary = createVocabulary(['<end>', 'yes', 'ye', 'no', ' way', ' x'], {
      endTokens: [0],
    });
    const grammar = await createGrammar({ vocabulary, choices: ['yes', 'no way', 'no xy'] });
    const matcher = grammar.matcher();
    assert.deepEqual(wordsOf(vocabulary, matcher.allowed()), ['yes', 'no']);
    matcher.accept(3);
    assert.deepEqual(wordsOf(vocabulary, matcher.allowed()), [' way']);
    assert.equal(matcher.wasLimited, false);
  });

  test('hold a sampler to a schema on real rows', async () => {
    const schema = {
      type: 'object',
      properties: { name: { type: 'string' }, age: { type: 'integer' } },
      required: ['name', 'age'],
    };
    const matcher = (await createGrammar({ vocabulary: smol, schema })).matcher({ maxTokens: 24 });
    const sampler = await createSampler({ chain: [{ type: 'minP', p: 0.1 }], seed: 1 });
    const rows = recordedRows();
    const tokens = [];
    while (!matcher.isEnded) {
      tokens.push(sampler.sample(rows[tokens.length].logits, { allowed: matcher.allowed() }));
      matcher.accept(tokens.at(-1));
    }
    const { name, age } = JSON.parse(textOf(smol, tokens));
    assert.ok(typeof name === 'string' && Number.isInteger(age));
  });
});

describe('a matcher', () => {
  test('refuses a token that is not allowed, and stays as it was', async () => {
    const matcher = after(await createGrammar({ vocabulary: bytes, regex: 'ab' }), 'a');
    assert.throws(() => matcher.accept(0x61), {
      code: 'BAD_TOKEN',
      message: /token 97, "a", at position 1/,
    });
    for (const token of [END, 257, -1, 1.5, '98', undefined]) {
      assert.throws(() => matcher.accept(token), { code: 'BAD_TOKEN' });
    }
    assert.deepEqual([matcher.length, idsOf(matcher.allowed())], [1, [0x62]]);
  });

  test('rewinds, and its clones go their own ways', async () => {
    const matcher = after(
      await createGrammar({ vocabulary: bytes, choices: ['abc', 'axe'] }),
      'abc',
    );
    const copy = matcher.clone();
    const mask = copy.allowed();
    matcher.accept(END);
    matcher.rewind(1);
    assert.deepEqual(idsOf(matcher.allowed()), [...encode('bx')]);
    matcher.accept(0x78);
    assert.deepEqual([matcher.forcedText(), matcher.isEnded], ['e', false]);
    assert.deepEqual([copy.length, copy.isComplete, idsOf(mask)], [3, true, [END]]);
    for (const length of [3, -1, 0.5])
      assert.throws(() => matcher.rewind(length), { code: 'INVALID_OPTION' });
  });

  test('gives the text that must come next', async () => {
    const grammar = await createGrammar({
      vocabulary: bytes,
      regex: /\uFEFFcafé (au lait|noir)(!!)?/,
    });
    const texts = ['', '\uFEFFcafé ', '\uFEFFcafé a', '\uFEFFcafé noir', '\uFEFFcafé noir!'];
    const forced = texts.map((text) => after(grammar, text).forcedText());
    assert.deepEqual(forced, ['\uFEFFcafé ', '', 'u lait', '', '!']);
    const inside = after(grammar, '\uFEFFcaf');
    inside.accept(0xc3);
    assert.equal(inside.forcedText(), '');
    const long = await createGrammar({ vocabulary: bytes, regex: '€{2000}' });
    assert.equal(long.matcher().forcedText(), '€'.repeat(1365));
  });

  test('takes fixed text around a grammar', async () => {
    const grammar = await createGrammar({
      vocabulary: bytes,
      choices: ['a', ''],
      prefix: '<',
      suffix: '>',
    });
    assert.deepEqual(
      ['<a>', '<>', 'a', '<a'].map((text) => matches(grammar, text)),
      [true, true, false, false],
    );
  });
});

describe('maxTokens', () => {
  test('is refused below the shortest reply, with the number that would do', async () => {
    const grammar = await createGrammar({ vocabulary: smol, choices: ['positive', 'xqz'] });
    assert.equal(grammar.minTokens, 2);
    assert.throws(() => grammar.matcher({ maxTokens: 1 }), {
      code: 'INVALID_OPTION',
      message: /at least 2$/,
    });
    assert.deepEqual(wordsOf(smol, grammar.matcher({ maxTokens: 2 }).allowed()), ['positive']);
    for (const maxTokens of [-1, 2.5, '9', NaN]) {
      assert.throws(() => grammar.matcher({ maxTokens }), { code: 'INVALID_OPTION' });
    }
  });

  test('counts tokens, where the text with the fewest bytes takes more of them', async () => {
    const vocabulary = byteVocabulary([' quite', ' long']);
    const grammar = await createGrammar({ vocabulary, choices: ['a quite long', 'a xyz'] });
    assert.equal(grammar.minTokens, 4);
    assert.equal(
      textOf(vocabulary, walk(grammar.matcher({ maxTokens: 4 }), vocabulary, randomFrom(1))),
      'a quite long',
    );
  });

  test('closes a string that the model never would, and says so', async () => {
    const grammar = await createGrammar({
      vocabulary: bytes,
      schema: { type: 'array', items: { type: 'string' } },
    });
    const matcher = grammar.matcher({ maxTokens: 10 });
    const tokens = [];
    while (!matcher.isEnded) {
      const mask = matcher.allowed();
      tokens.push([...encode('x["]'), END].find((token) => has(mask, token)));
      matcher.accept(tokens.at(-1));
    }
    assert.deepEqual([textOf(bytes, tokens), matcher.wasLimited], ['["xxxxx"]', true]);
    matcher.rewind(3);
    assert.equal(matcher.wasLimited, false);
  });

  test('leaves no mark on a reply that had room', async () => {
    const grammar = await createGrammar({ vocabulary: bytes, choices: ['yes', 'no'] });
    const matcher = grammar.matcher({ maxTokens: 4 });
    walk(matcher, bytes, randomFrom(1));
    assert.equal(matcher.wasLimited, false);
  });
});

describe('createGrammar', () => {
  for (const [options, message] of [
    [{}, /one of schema, regex and choices, not none/],
    [{ regex: 'a', choices: ['a'] }, /not regex and choices/],
    [{ choices: [] }, /at least one string/],
    [{ choices: 'yes' }, /at least one string/],
    [{ choices: ['a', 1] }, /choices\[1\] must be a string/],
    [{ choices: ['\ud83d'] }, /whole characters/],
    [{ choices: ['a'], loose: true }, /loose is for a schema/],
    [{ schema: {}, loose: 1 }, /loose must be/],
    [{ choice: ['a'] }, /unknown key "choice"/],
    [{ regex: '[]' }, /no text/],
    [{ regex: 'a', vocabulary: ['a'] }, /createVocabulary/],
    [{ regex: 'a', vocabulary: createVocabulary(['a']) }, /needs an end token/],
  ]) {
    test(`refuses with ${message}`, () =>
      assert.rejects(createGrammar({ vocabulary: bytes, ...options }), {
        code: 'INVALID_OPTION',
        message,
      }));
  }

  test('takes null as unset', async () => {
    const grammar = await createGrammar({
      vocabulary: bytes,
      schema: null,
      regex: 'a',
      loose: null,
    });
    assert.ok(grammar.matcher({ maxTokens: null }).allows(0x61));
  });

  test('takes the compiled module, and no other', async () => {
    const create = (name) =>
      createGrammar({
        vocabulary: byteVocabulary(),
        regex: 'a',
        module: new WebAssembly.Module(
          readFileSync(new URL(import.meta.resolve(`logit-sieve/${name}`))),
        ),
      });
    assert.ok(matches(await create('grammar.wasm'), 'a'));
    await assert.rejects(create('sieve.wasm'), { code: 'INVALID_OPTION', message: /grammar.wasm/ });
  });
});
