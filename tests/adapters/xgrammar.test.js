import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSampler } from '../../web/index.js';
import { recordedRows } from '../../recorded/index.js';
import { Reference } from '../reference/index.js';
import { byteLevelTokens, END_OF_TURN, textOf } from '../support/byte-level.js';
import { xgrammar } from '../support/xgrammar.js';

const COLOURS = ['red', 'green', 'blue'];
const SCHEMA = {
  type: 'object',
  properties: { colour: { enum: COLOURS }, warm: { type: 'boolean' } },
  required: ['colour', 'warm'],
};
const CHAIN = [
  { type: 'temperature', value: 3 },
  { type: 'topP', p: 0.9 },
];

const tokens = byteLevelTokens();
const rows = recordedRows().map(({ logits }) => logits);

async function matcherFor(vocabSize) {
  const { GrammarCompiler, GrammarMatcher, TokenizerInfo } = xgrammar;
  const info = await TokenizerInfo.createTokenizerInfo(tokens, 'byte_level', false, vocabSize, [
    END_OF_TURN,
  ]);
  const compiler = await GrammarCompiler.createGrammarCompiler(info);
  const anyWhitespace = false;
  const grammar = await compiler.compileJSONSchema(JSON.stringify(SCHEMA), anyWhitespace);
  return GrammarMatcher.createGrammarMatcher(grammar);
}

// The second size is no multiple of 32, so the mask's last word has spare bits.
for (const vocabSize of [tokens.length, tokens.length + 5]) {
  test(`replies follow a JSON schema, with ${vocabSize} logits a row`, async () => {
    const matcher = await matcherFor(vocabSize);
    const replies = new Set();
    for (const seed of [1, 2, 3, 4]) {
      const sampler = await createSampler({ chain: CHAIN, seed });
      const reference = new Reference({ chain: CHAIN, seed });
      const ids = [];
      matcher.reset();
      while (!matcher.isTerminated()) {
        const row = new Float32Array(vocabSize).fill(100);
        row.set(rows[(seed + ids.length) % rows.length]);
        const allowed = await matcher.getNextTokenBitmask();
        const token = sampler.sample(row, { allowed });

        // xgrammar itself says which tokens its mask forbids.
        const masked = await xgrammar.Testings.debugGetMaskedTokensFromBitmask(allowed, vocabSize);
        for (const id of masked) row[id] = -Infinity;
        assert.equal(token, reference.sample(row));
        assert.ok(matcher.acceptToken(token));
        ids.push(token);
      }
      assert.equal(ids.pop(), END_OF_TURN);
      const { colour, warm } = JSON.parse(textOf(ids));
      assert.ok(COLOURS.includes(colour));
      assert.equal(typeof warm, 'boolean');
      replies.add(textOf(ids));
    }
    assert.ok(replies.size > 1);
  });
}
