// The stages that read text. tests/core/properties.test.js also runs them in random chains.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { phraseProgress, withoutBans } from '../../web/core/internal.js';
import { decode, isInsideWord, occurrences, straightened } from '../reference/decode.js';

const BYTES = Array.from({ length: 256 }, (_, byte) => Uint8Array.of(byte));
const byteVocabulary = createVocabulary(BYTES);
const sampleUnbanned = (sampler, row) => withoutBans(sampler, () => sampler.sample(row));
const bytesOf = (text) => [...Buffer.from(text)];

/** As most tokenizers would cut it. */
function upToInnerSpace(bytes) {
  const end = bytes.findIndex((byte, i) => i > 0 && (byte === 0x20 || byte === 0xc2));
  return end < 0 ? bytes : bytes.subarray(0, end);
}

/** A sampler whose flat row shows just what its chain masks. */
async function setUp(words, stage, options) {
  const vocabulary = words.size ? words : createVocabulary(words);
  return createSampler({
    vocabulary,
    vocabSize: vocabulary.size,
    chain: [stage],
    seed: 1,
    ...options,
  });
}

function masked(sampler) {
  const kept = new Set(sampler.filter().ids);
  return [...sampler.logits.keys()].filter((id) => !kept.has(id));
}

describe('banPhrases', () => {
  test('masks what decoding and searching finds, at every step of a reply', async () => {
    const unit = fc.noBias(fc.constantFrom(..."aaabA -ſSKéÉ猫😀’'\u00a0"));
    const text = (minLength, maxLength) => fc.string({ unit, minLength, maxLength, size: 'max' });
    const run = fc.record({
      corpus: text(12, 12),
      cuts: fc.array(fc.tuple(fc.nat(), fc.nat(6)), { minLength: 25, maxLength: 25 }),
      picks: fc.array(fc.tuple(fc.nat(11), fc.nat(3)), { minLength: 1, maxLength: 5 }),
      ignoreCase: fc.boolean(),
      wordStart: fc.boolean(),
      wholeWord: fc.boolean(),
      spansWords: fc.boolean(),
      maxHistory: fc.constantFrom(0, 100),
      reply: fc.array(fc.nat(24), { minLength: 15, maxLength: 15 }),
    });
    let across = 0;
    const property = fc.asyncProperty(
      run,
      async ({ corpus, cuts, picks, spansWords, maxHistory, reply, ...flags }) => {
        const bytes = Buffer.from(corpus);
        const words = [
          ...cuts
            .map(([at, length]) => bytes.subarray(at % bytes.length).subarray(0, length))
            .map((word) => (spansWords ? word : upToInnerSpace(word))),
          '',
        ];
        const phrases = picks.map(([at, more]) => [...corpus].slice(at, at + 1 + more).join(''));
        const sampler = await setUp(
          words,
          { type: 'banPhrases', phrases, ...flags },
          { maxHistory },
        );
        const found = (ids, next) =>
          phrases.reduce(
            (sum, phrase) =>
              sum + occurrences(decode(sampler.vocabulary, ids), phrase, flags, next),
            0,
          );
        sampler.accept(reply, { prompt: true });
        for (const [length, token] of reply.entries()) {
          const before = reply.slice(0, length);
          const expected = [...words.keys()].filter(
            (id) => words[id].length > 0 && found([...before, id]) > found(before, 'a'),
          );
          assert.deepEqual(masked(sampler), expected);
          across += expected.filter((id) => found([id]) === 0).length;
          sampler.accept([token]);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 400 });
    assert.ok(across > 200, `only ${across} bans depended on earlier tokens`);
  });

  test('masks the same in a vocabulary that is searched as in one that is read token by token', async () => {
    const unit = fc.noBias(fc.constantFrom(..."aaaaabbA  -ſSé猫😀’'"));
    const run = fc.record({
      corpus: fc.string({ unit, minLength: 40, maxLength: 40 }),
      picks: fc.array(fc.tuple(fc.nat(35), fc.nat(18)), { minLength: 1, maxLength: 8 }),
      sizes: fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 20, maxLength: 20 }),
      flags: fc.record({ wordStart: fc.boolean(), wholeWord: fc.boolean() }),
    });
    let bans = 0;
    const property = fc.asyncProperty(run, async ({ corpus, picks, sizes, flags }) => {
      // Every piece of the text up to 20 bytes is a token, and the reply spells the text.
      const bytes = Buffer.from(corpus);
      const words = [...bytes.keys()].flatMap((at) =>
        Array.from({ length: 20 }, (_, less) => bytes.subarray(at, at + 20 - less)),
      );
      const phrases = picks.map(([at, more]) => [...corpus].slice(at, at + 2 + more).join(''));
      const sampler = await setUp([...words, ''], { type: 'banPhrases', phrases, ...flags });
      let at = 0;
      for (const size of sizes) {
        if (at >= bytes.length) break;
        const oneByOne = [];
        for (let word = 0; 32 * word <= words.length; word += 4) {
          const allowed = new Int32Array((words.length >> 5) + 1).fill(-1, word, word + 4);
          allowed[words.length >> 5] |= 1 << words.length;
          oneByOne.push(...sampler.filter(undefined, { allowed }).ids);
        }
        const kept = new Set(sampler.filter().ids);
        assert.deepEqual(kept, new Set(oneByOne));
        bans += words.length + 1 - kept.size;
        sampler.accept([20 * at + 20 - size]);
        at += size;
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
    assert.ok(bans > 10_000, `only ${bans} bans`);
  });

  test('a token is masked for the last word of a phrase, and for more if it spans words', async () => {
    const stage = { type: 'banPhrases', phrases: ['as a rule', 'a b'] };
    for (const [extra, expected] of [
      [[], []],
      [[' a rule'], [5]],
      [[' a\u00a0rule'], [5]],
    ]) {
      const sampler = await setUp(['as', ' a', ' rule', ' b', ' ', ...extra], stage);
      sampler.accept([0]);
      assert.deepEqual(masked(sampler), expected);
      sampler.accept([1]);
      assert.deepEqual(masked(sampler), [2, 3]);
    }
  });

  test('ignoreCase joins just the characters that a Unicode regular expression joins', async () => {
    // Later blocks still gain letters, which a newer engine would know.
    const letters = Array.from({ length: 0x10500 }, (_, code) => String.fromCodePoint(code)).filter(
      (c) => /\p{Cased}/u.test(c) && !/[\u019b\u0264\u1c89\u1c8a\ua7c0-\ua7ff]/.test(c),
    );
    const sampler = await setUp([...letters, '.'], { type: 'pLess' });
    for (let bit = 0; bit < 12; bit++) {
      const phrases = letters.filter((_, i) => (Math.imul(i, 2654435761) >>> 20) % 12 === bit);
      sampler.setChain([{ type: 'banPhrases', phrases }]);
      const pattern = new RegExp(`[${phrases.join('')}]`, 'iu');
      assert.deepEqual(
        masked(sampler).map((id) => letters[id]),
        letters.filter((c) => pattern.test(c)),
      );
    }
  });

  test('wordStart knows the letters, digits and marks of every script, and which have no spaces', async () => {
    const isOld = (c) =>
      /[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hira}\p{sc=Thai}\p{Emoji}\p{P}\p{Nd}]/u.test(c);
    const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code))
      .filter(
        (c, code) =>
          c !== 'x' &&
          isOld(c) &&
          (code < 0x1b00 ||
            (code >= 0x1f300 && code < 0x1f700) ||
            (code >= 0x3000 && code < 0x3100)),
      )
      .concat('猫', '𠀀', '가', '𝟘', '\u{10ffff}');
    const stage = { type: 'banPhrases', phrases: ['x'], wordStart: true, ignoreCase: false };
    const sampler = await setUp(
      characters.map((c) => `${c}x`),
      stage,
    );
    assert.deepEqual(
      masked(sampler).map((id) => characters[id]),
      characters.filter((c) => !isInsideWord(`${straightened(c)}x`, c.length)),
    );
  });

  test('malformed bytes never pass for the character that they would spell', async () => {
    const words = [
      [0xc1, 0xa1],
      [0xe0, 0x81, 0xa1],
      [0xf0, 0x80, 0x81, 0xa1],
      [0xed, 0xa0, 0x80],
      [0xf4, 0x90, 0x80, 0x80],
      [0xe7, 0x61],
    ];
    const sampler = await setUp(
      words.map((bytes) => Uint8Array.from(bytes)),
      { type: 'banPhrases', phrases: ['a'] },
    );
    assert.deepEqual(masked(sampler), [5]);
  });

  test('exempt spares a token, and a new chain reads the reply so far', async () => {
    const sampler = await setUp(['e', 'nd', '<end>', 'x'], { type: 'pLess' });
    sampler.accept([0]);
    sampler.setChain([{ type: 'banPhrases', phrases: ['end'], exempt: [2] }]);
    assert.deepEqual(masked(sampler), [1]);
    sampler.accept([], { prompt: true });
    assert.deepEqual(masked(sampler), []);
  });

  test('a loop that rewinds can draw a phrase, and learn where it began', async () => {
    const words = ['A tap', 'estry猫', Uint8Array.of(0xe7), '!'];
    const sampler = await setUp(words, { type: 'banPhrases', phrases: ['tapestry', 'try'] });
    const only = (id) => words.map((_, other) => (other === id ? 0 : -99));
    sampler.sample(only(0));
    assert.deepEqual(phraseProgress(sampler), { completed: 0, pending: 3 });
    assert.equal(sampleUnbanned(sampler, only(1)), 1);
    assert.deepEqual(phraseProgress(sampler), { completed: 9, pending: 0 });
    assert.notEqual(sampler.sample(only(1)), 1);
  });

  test('10,000 phrases are taken, and what is past a limit is refused by name', async () => {
    const phrases = Array.from({ length: 10_000 }, (_, i) => `phrase ${i}.`);
    const sampler = await setUp(byteVocabulary, { type: 'banPhrases', phrases });
    sampler.accept(bytesOf('Phrase 9876'));
    assert.deepEqual(masked(sampler), bytesOf('.'));
    for (const [given, message] of [
      [new Array(1025).fill('x'.repeat(1023)), /phrases may hold 1048576 bytes/],
      [['é'.repeat(513)], /phrases\[0\].*1 to 1024 bytes, not 1026/],
      [['a', ''], /phrases\[1\].*1 to 1024 bytes, not 0/],
      [['\ud83d'], /whole characters/],
      [['a\0'], /NUL/],
      ['tapestry', /array of strings/],
    ]) {
      const chain = [{ type: 'banPhrases', phrases: given }];
      assert.throws(() => sampler.setChain(chain), { code: 'INVALID_OPTION', message });
    }
    assert.deepEqual(masked(sampler), bytesOf('.'));
  });
});

describe('thinkingBudget', () => {
  const WORDS = [
    'x',
    '<think>',
    '</',
    'think',
    '>',
    '<',
    '.',
    ' Done',
    Uint8Array.of(0xc3),
    Uint8Array.of(0xa9),
  ];
  const BUDGET = { type: 'thinkingBudget', start: '<think>', end: '</think>' };
  /** What a model writes that would like to write `wishes`, and then only "x". */
  async function replyTo(prompt, stage, wishes = [], options = {}) {
    const sampler = await setUp(WORDS, { ...BUDGET, ...stage }, options);
    sampler.accept(prompt, { prompt: true });
    const ids = Array.from({ length: 12 }, (_, i) =>
      sampler.sample(WORDS.map((_, id) => (id === (wishes[i] ?? 0) ? 0 : -99))),
    );
    return decode(sampler.vocabulary, ids);
  }

  test('closes thinking that the prompt or the reply opened', async () => {
    assert.equal(await replyTo([1, 0, 0], { tokens: 3 }), 'xxx</think>xxxxxx');
    assert.equal(
      await replyTo([1, 0, 0], { tokens: 3 }, [], { maxHistory: 0 }),
      'xxx</think>xxxxxx',
    );
    assert.equal(
      await replyTo([], { tokens: 2, closing: '. Done' }, [0, 5, 3, 4]),
      'x<think>xx. Done</think>x',
    );
    assert.equal(await replyTo([1], { tokens: 0 }), '</think>xxxxxxxxx');
  });

  test('leaves alone thinking that is closed, or that closes in time', async () => {
    assert.equal(await replyTo([1, 2, 3, 4], { tokens: 1 }), 'x'.repeat(12));
    assert.equal(await replyTo([1], { tokens: 5 }, [0, 2, 3, 4]), 'x</think>xxxxxxxx');
  });

  test('waits for an open character, and has one budget for all of a reply', async () => {
    assert.equal(await replyTo([1], { tokens: 2 }, [0, 8, 9]), 'xé</think>xxxxxx');
    assert.equal(
      await replyTo([1], { tokens: 1 }, [0, 0, 0, 0, 1]),
      'x</think><think></think>xxxx',
    );
  });

  test('stands aside while its token is masked', async () => {
    const sampler = await setUp(WORDS, { ...BUDGET, tokens: 0 });
    sampler.accept([1], { prompt: true });
    assert.deepEqual([...sampler.filter(undefined, { allowed: Int32Array.of(0b11) }).ids], [0, 1]);
    assert.deepEqual([...sampler.filter().ids], [2]);
  });

  test('text that the vocabulary cannot spell is refused', async () => {
    const message = /thinkingBudget\).*cannot spell/;
    await assert.rejects(setUp(WORDS, { ...BUDGET, tokens: 1, closing: '?' }), {
      message,
    });
  });
});

test('minTokens counts past what the history remembers', async () => {
  const sampler = await setUp(
    ['a', 'b', 'c'],
    { type: 'minTokens', count: 10, endTokens: [2, 1] },
    { maxHistory: 2 },
  );
  sampler.accept(new Array(20).fill(0), { prompt: true });
  sampler.accept(new Array(9).fill(0));
  assert.deepEqual(masked(sampler), [1, 2]);
  sampler.sample();
  assert.deepEqual(masked(sampler), []);
});

test("DRY lets a reply copy the prompt with scope 'reply', and stops at a string however it is split", async () => {
  const lowered = async (stage, prompt, reply) => {
    const sampler = await setUp(byteVocabulary, { type: 'dry', multiplier: 1, ...stage });
    sampler.accept(bytesOf(prompt), { prompt: true });
    sampler.accept(bytesOf(reply));
    const { ids, probs } = sampler.filter();
    return String.fromCharCode(...ids.filter((_, rank) => probs[rank] < probs[0]));
  };
  assert.equal(await lowered({}, 'https://a.b ', 'https:/'), '/');
  assert.equal(await lowered({ scope: 'reply' }, 'https://a.b ', 'https:/'), '');
  assert.equal(await lowered({ exempt: bytesOf('/') }, 'https://a.b ', 'https:/'), '');
  assert.equal(await lowered({ breakers: ['。'] }, '', 'ab。cd ab。c'), '');
  assert.equal(await lowered({ breakers: ['、'] }, '', 'ab。cd ab。c'), 'd');
});

test('a stage that reads text says that it needs a vocabulary', async () => {
  for (const stage of [
    { type: 'banPhrases', phrases: [] },
    { type: 'thinkingBudget', tokens: 1 },
    { type: 'dry', multiplier: 1, breakers: [[1], '\n'] },
  ]) {
    await assert.rejects(createSampler({ chain: [stage] }), {
      code: 'INVALID_OPTION',
      message: /needs the vocabulary option/,
    });
  }
  for (const vocabulary of [
    null,
    ['a'],
    { ...byteVocabulary, unicode: undefined },
    { ...createVocabulary(['a', '']), offsets: Uint32Array.of(0, 2, 1) },
  ]) {
    await assert.rejects(createSampler({ vocabulary }), { message: /createVocabulary/ });
  }
});

test('a vocabulary gives tokenCount its default', async () => {
  const kept = async (options) =>
    (await createSampler({ vocabulary: createVocabulary(['a', 'b', 'c']), ...options })).filter()
      .ids.length;
  assert.equal(await kept({ vocabSize: 5 }), 3);
  assert.equal(await kept({ vocabSize: 2 }), 2);
  assert.equal(await kept({ vocabSize: 5, tokenCount: 4 }), 4);
});
