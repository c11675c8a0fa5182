// Distinct tries, against models whose replies can all be listed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { complete, generate } from 'logit-sieve/generate';
import { ask, listReplies, speaker } from './speakers.js';
import { END, collect } from './toys.js';

const prompt = ask();
const textsOf = async (model, options) => {
  const { replies } = await complete(model, { prompt, tries: 'distinct', ...options });
  return replies.map(({ text }) => text);
};
const from = (table) => (text) => table[text];

// "ab" can be spelled in two ways.
const TREE = from({
  '': { a: 5, b: 2, ab: 1 },
  a: { a: 1, b: 2, [END]: 3 },
  b: { a: 1, [END]: 2 },
});
const babble = (text) => ({ a: 3, b: 2, ab: 1, ' ': 1, [END]: text.length / 8 });
const PIECES = ['a', 'b', 'ab', ' '];

/** The chance of each ordered list of `n` texts, drawn one by one from those that are left. */
function withoutReplacement(replies, n) {
  if (n === 0) return [[[], 1]];
  const total = replies.reduce((sum, [, chance]) => sum + chance, 0);
  return replies.flatMap(([text, chance], i) =>
    withoutReplacement(replies.toSpliced(i, 1), n - 1).map(([rest, restChance]) => [
      [text, ...rest],
      (chance / total) * restChance,
    ]),
  );
}

for (const temperature of [1, 0.6]) {
  test(`at temperature ${temperature}, the frequencies are those of sampling without replacement`, async () => {
    const RUNS = 2000;
    const tempered = (text) =>
      TREE(text) &&
      Object.fromEntries(
        Object.entries(TREE(text)).map(([key, p]) => [key, p ** (1 / temperature)]),
      );
    const exact = withoutReplacement([...listReplies(tempered)], 3);
    const model = speaker(PIECES, TREE);
    const counts = new Map(exact.map(([texts]) => [texts.join(), 0]));
    for (let seed = 0; seed < RUNS; seed++) {
      const key = (await textsOf(model, { n: 3, seed, temperature })).join();
      counts.set(key, counts.get(key) + 1);
    }
    assert.equal(counts.size, 60);
    let chiSquare = 0;
    for (const [texts, chance] of exact) {
      chiSquare += (counts.get(texts.join()) - RUNS * chance) ** 2 / (RUNS * chance);
    }
    // The 99.9th percentile, for 59 degrees of freedom.
    assert.ok(chiSquare < 98.3, `${chiSquare}`);
  });
}

test('so are they among many tokens, most of them rare', async () => {
  const RUNS = 1000;
  const rare = Array.from({ length: 200 }, (_, i) => `r${i}`);
  const odds = from({
    '': { a: 1, b: 1 },
    a: { c: 600, ...Object.fromEntries(rare.map((r) => [r, 2])) },
  });
  const model = speaker([...'abc', ...rare], odds);
  const pairs = withoutReplacement([...listReplies(odds)], 2);
  const kindOf = (texts) => texts.join().replace(/\d/g, '');
  const [expected, counts] = [{}, {}];
  for (const [texts, chance] of pairs)
    expected[kindOf(texts)] = (expected[kindOf(texts)] ?? 0) + RUNS * chance;
  for (let seed = 0; seed < RUNS; seed++) {
    const kind = kindOf(await textsOf(model, { n: 2, seed }));
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  for (const [kind, mean] of Object.entries(expected)) {
    assert.ok(
      Math.abs(counts[kind] - mean) < 3.5 * Math.sqrt(mean),
      `${kind}: ${counts[kind]}, ${mean}`,
    );
  }
  assert.equal((await textsOf(model, { n: 300, seed: 1 })).length, 202);
});

test('there are fewer than n only if no more exist', async () => {
  const model = speaker(PIECES, TREE);
  const all = [...listReplies(TREE).keys()].sort();
  for (const options of [{ seed: 1 }, { seed: 2, temperature: 0.1 }, { temperature: 0 }]) {
    assert.deepEqual((await textsOf(model, { n: 20, ...options })).sort(), all);
  }
  assert.deepEqual((await textsOf(model, { n: 20, top_k: 2, seed: 1 })).sort(), [
    'a',
    'ab',
    'b',
    'ba',
  ]);
  assert.deepEqual((await textsOf(model, { n: 20, maxTokens: 1 })).sort(), ['a', 'ab', 'b']);
  assert.deepEqual((await textsOf(model, { n: 20, stop: 'b' })).sort(), ['', 'a', 'aa']);
  assert.deepEqual(await textsOf(model, { n: 20, maxTokens: 0 }), ['']);
});

test('a seed gives the same replies in a batch, in turn and for a greater n', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const options = { seed, maxTokens: 12, banned_strings: seed % 2 ? ['aba', 'b b'] : null };
    const [batched, alone] = [true, false].map((batches) => speaker(PIECES, babble, { batches }));
    const texts = await textsOf(batched, { ...options, n: 12 });
    assert.equal(new Set(texts).size, 12);
    assert.deepEqual(await textsOf(alone, { ...options, n: 12 }), texts);
    assert.deepEqual((await textsOf(batched, { ...options, n: 50 })).slice(0, 12), texts);
    assert.equal((await complete(alone, { prompt, ...options })).text, texts[0]);
    if (seed % 2) for (const text of texts) assert.doesNotMatch(text, /\baba|\bb b/);
  }
});

test('a batch takes a pass for each token, however many replies branch there', async () => {
  const model = speaker([...'abc'], (text) => (text.length < 6 ? { a: 3, b: 2, c: 1 } : undefined));
  assert.equal((await textsOf(model, { n: 32, seed: 1 })).length, 32);
  assert.equal(model.passes.length, 7);
});

test('every reply without a banned phrase is found, and none with one', async () => {
  const odds = from({
    '': { tap: 8, rug: 1 },
    tap: { est: 8, ir: 1 },
    tapest: { ry: 8, s: 1 },
  });
  const model = speaker(['tap', 'rug', 'est', 'ir', 'ry', 's'], odds);
  for (let seed = 0; seed < 20; seed++) {
    const texts = await textsOf(model, { n: 9, seed, banned_strings: ['tapestry'] });
    assert.deepEqual(texts.sort(), ['rug', 'tapests', 'tapir']);
  }
});

test('a greedy request gives what a plain beam search finds', async () => {
  const weightOf = (text) =>
    1.1 + Math.sin([...text].reduce((sum, c) => 3 * sum + c.charCodeAt(0), 0));
  const odds = (text) => {
    const pieces = text.length < 7 ? [...'abc', ...(text.length > 3 ? [END] : [])] : [END];
    const total = pieces.reduce((sum, piece) => sum + weightOf(text + piece), 0);
    return Object.fromEntries(pieces.map((piece) => [piece, weightOf(text + piece) / total]));
  };
  for (const n of [1, 2, 5, 40]) {
    let beam = [['', 1]];
    while (!beam.every(([text]) => text.endsWith(END))) {
      const grown = beam.flatMap(([text, chance]) =>
        text.endsWith(END)
          ? [[text, chance]]
          : Object.entries(odds(text)).map(([piece, p]) => [text + piece, chance * p]),
      );
      beam = grown.sort((a, b) => b[1] - a[1]).slice(0, n);
    }
    const expected = beam.map(([text]) => text.replace(END, ''));
    assert.deepEqual(await textsOf(speaker([...'abc'], odds), { n, temperature: 0 }), expected);
  }
});

test('the first reply streams, and each has a logprob for each token', async () => {
  const options = { prompt, tries: 'distinct', n: 6, seed: 3, logprobs: 1 };
  const { pieces } = await collect(generate(speaker(PIECES, babble), options));
  assert.ok(pieces.filter(({ index }) => index === 0).length > 2);
  assert.deepEqual(
    pieces.filter(({ finish }) => finish).map(({ index }) => index),
    [0, 1, 2, 3, 4, 5],
  );
  for (const { tokens, logprobs } of pieces) {
    assert.deepEqual(
      logprobs.map(({ token }) => token),
      tokens,
    );
  }
});

test('a text with countless spellings is not searched for ever', async () => {
  const odds = (text) =>
    text.length < 59 ? { a: 1, aa: 1 } : text.length < 60 ? { a: 1 } : undefined;
  assert.deepEqual(await textsOf(speaker(['a', 'aa'], odds), { n: 2, seed: 1 }), ['a'.repeat(60)]);
});
