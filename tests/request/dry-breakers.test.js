import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler, dryBreakers } from '../../web/index.js';
import { recordedVocabulary } from '../../recorded/index.js';
import { tokenizerOf } from '../support/tokenizer.js';

const pieces = ['a', 'b', 'c', '\n', '.\n', 'xa', 'bc', 'abc!', 'xab'];
const tokenizer = tokenizerOf(pieces);
const spelt = (strings) =>
  dryBreakers(strings, tokenizer).map((ids) => ids.map((id) => pieces[id]));

test('every token that contains a string is a breaker, once', () => {
  assert.deepEqual(spelt(['\n', '.', '\n']), [['\n'], ['.\n']]);
});

test('a string may start inside a token and run on', () => {
  assert.deepEqual(spelt(['abc']), [['a', 'bc'], ['xa', 'bc'], ['abc!'], ['xab', 'c']]);
});

test('a character of several tokens is one breaker', () => {
  const bytes = tokenizerOf([[0x61], [0xe3], [0x80, 0x82]]);
  assert.deepEqual(dryBreakers(['。'], bytes), [[1, 2]]);
});

test('no strings need no tokenizer, and an empty string breaks nothing', () => {
  assert.deepEqual(dryBreakers([]), []);
  assert.deepEqual(spelt(['']), []);
});

test('bad arguments are refused by name', () => {
  for (const [strings, given, message] of [
    ['\n', tokenizer, /array of strings/],
    [[10], tokenizer, /array of strings/],
    [['\n'], undefined, /vocabSize, encode/],
    [['\n'], { ...tokenizer, vocabSize: undefined }, /vocabSize, encode/],
    [['\n'], { ...tokenizer, decode: undefined }, /vocabSize, encode/],
  ]) {
    assert.throws(() => dryBreakers(strings, given), { code: 'INVALID_OPTION', message });
  }
});

test("with a real vocabulary, DRY stops counting at a line's end", async () => {
  const vocabulary = recordedVocabulary();
  const real = tokenizerOf(vocabulary);
  const breakers = dryBreakers(['\n', ':', '"', '*'], real);
  const marks = Buffer.from('\n:"*');
  const marked = [...vocabulary.keys()].filter((id) =>
    vocabulary[id].some((byte) => marks.includes(byte)),
  );
  assert.deepEqual(
    breakers,
    marked.map((id) => [id]),
  );

  const [four] = real.encode(' four');
  const lastAfter = async (text) => {
    const sampler = await createSampler({ chain: [{ type: 'dry', multiplier: 1, breakers }] });
    sampler.accept(real.encode(`${text} four${text}`));
    return sampler.filter(new Float32Array(real.vocabSize)).ids.at(-1);
  };
  assert.equal(await lastAfter(' one two three'), four);
  assert.equal(await lastAfter(' one two\n three'), real.vocabSize - 1);
});
