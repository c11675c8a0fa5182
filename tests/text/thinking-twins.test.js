// The budget, in C, and a reply's text, in JS, must agree on what is thinking.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { createSampler } from 'logit-sieve';
import { createVocabulary } from 'logit-sieve/text';
import { ReplyText } from '../../web/reply/text.js';

const TEXT = ['a', ' ', '\n', '`', '“', '\u00a0', 'So:'];
const PIECES = ['<', 'think', '>', '</', '<think', '/'];

for (const [name, words, thinkingTags] of [
  ['tags that are tokens', ['<think>', '<think>', '</think>'], {}],
  ['tags in pieces', PIECES, { start: '<think>', end: '</think>' }],
  ['plain text', ['.'], { start: 'So:', end: '.' }],
  [
    'a start that spans control tokens',
    ['<|channel|>', 'a', '<|message|>'],
    { start: '<|channel|>a<|message|>', end: '<|end|>' },
  ],
]) {
  test(`they agree at every token, for ${name}`, async () => {
    const all = [...new Set(['<|end|>', ...words, ...TEXT])];
    const controlTokens = [...all.keys()].filter((id) => all[id].startsWith('<|'));
    const vocabulary = createVocabulary(all, { controlTokens });
    const chain = [{ type: 'thinkingBudget', tokens: 0, ...thinkingTags }];
    const sampler = await createSampler({ vocabulary, chain, vocabSize: all.length });
    const id = fc.noBias(fc.constantFrom(...all.keys(), ...words.map((word) => all.indexOf(word))));
    const ids = fc.array(id, { maxLength: 12 });
    let thinking = 0;
    const property = fc.property(ids, ids, (prompt, reply) => {
      const text = new ReplyText({ vocabulary, prompt, thinkingTags });
      sampler.reset();
      sampler.accept(prompt, { prompt: true });
      for (const token of [...reply, 0]) {
        const isForcing = sampler.filter().ids.length === 1;
        assert.equal(
          text.isThinking,
          isForcing,
          JSON.stringify([prompt, reply].map((part) => part.map((i) => all[i]))),
        );
        thinking += isForcing;
        text.push(token);
        sampler.accept([token]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
    assert.ok(thinking > 100, `only ${thinking} tokens of thinking`);
  });
}
