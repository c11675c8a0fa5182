// The keys whose stages read text, or need the end tokens.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chainFrom, createSampler } from '../../web/index.js';
import { createVocabulary } from '../../web/text/index.js';
import { DIALECTS, assertRefused } from './refusals.js';

const openai = (options, context) => chainFrom(options, 'openai', context);
const ban = (phrases, ignoreCase, exempt = []) => ({
  type: 'banPhrases',
  phrases,
  ignoreCase,
  wordStart: true,
  exempt,
});

test('phrases come first in every dialect, and spare the end tokens', () => {
  for (const dialect of DIALECTS) {
    const options = { logit_bias: { 1: 1 }, banned_strings: ['a b', ''], bad_words: ['C'] };
    assert.deepEqual(chainFrom(options, dialect, { endTokens: [2] }).slice(0, 2), [
      ban(['a b'], true, [2]),
      ban(['C'], false, [2]),
    ]);
  }
  assertRefused({ bad_words: [5] }, 'openai', /bad_words/);
});

test('a pattern among the phrases is refused by name', () => {
  for (const key of ['banned_strings', 'bad_words', 'banned_tokens']) {
    for (const pattern of ['/colou?r/', '/a|b/i']) {
      assertRefused({ [key]: ['x', pattern] }, 'openai', new RegExp(`${key} has the pattern /`));
    }
    assert.deepEqual(openai({ [key]: ['and/or', '/usr/bin', '//'] })[0].phrases.length, 3);
  }
});

test("banned_tokens holds koboldcpp's phrases, or SillyTavern's lines", () => {
  assert.deepEqual(openai({ banned_tokens: ['12', 'x'] }), [ban(['12', 'x'], true)]);
  for (const newline of ['\n', '\r\n']) {
    const banned_tokens = ['" a, b"', '[4, 5]', '', '{ c}', 'word'].join(newline);
    assert.deepEqual(openai({ banned_tokens, global_banned_tokens: '"d"' }), [
      ban([' a, b', ' c', 'word', 'd'], true),
      { type: 'logitBias', bias: {}, ban: [4, 5] },
    ]);
  }
});

test('min_tokens takes the end tokens from the context and the settings', () => {
  const stage = (endTokens) => ({ type: 'minTokens', count: 5, endTokens });
  assert.deepEqual(openai({ min_tokens: 5, stop_token_ids: [7] }, { endTokens: [2] }), [
    stage([2, 7]),
  ]);
  assert.deepEqual(openai({ min_length: 5, min_tokens: 5 }, { endTokens: [2] }), [stage([2])]);
  assert.deepEqual(
    chainFrom({ min_new_tokens: 5, eos_token_id: 0 }, 'transformers')[0],
    stage([0]),
  );
  assert.deepEqual(openai({ min_tokens: 5 }), [stage([])], 'which the vocabulary then names');
  assertRefused({ min_tokens: -1 }, 'openai', /: min_tokens /);
});

test("a thinking budget, under each tool's name", () => {
  const stage = {
    type: 'thinkingBudget',
    tokens: 0,
    closing: '',
  };
  for (const options of [
    { thinking_token_budget: 0 },
    { thinking_budget_tokens: 0 },
    { reasoning_budget: 0 },
    { reasoning_max_tokens: 0 },
    { custom_params: { thinking_budget: 0 } },
    { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } },
    { thinking: { type: 'enabled', budget_tokens: 0 } },
    { reasoning: { max_tokens: 0 }, max_tokens: 100 },
  ]) {
    assert.deepEqual(openai(options), [stage]);
  }
  assert.deepEqual(openai({ thinking_token_budget: -1, reasoning_effort: 'low' }), []);
  const tags = { reasoning_budget_start_tag: '[', reasoning_budget_end_tag: ']' };
  assert.deepEqual(
    openai({ reasoning_budget_tokens: 9, reasoning_budget_message: 'So', ...tags }),
    [{ ...stage, tokens: 9, start: '[', end: ']', closing: 'So' }],
  );
  for (const named of [
    { thinking_start_token: '[', thinking_end_token: ']' },
    { reasoning_start: '[', reasoning_end: ']' },
  ]) {
    assert.deepEqual(openai({ thinking_budget: 0, ...named }), [
      { ...stage, start: '[', end: ']' },
    ]);
  }
});

test("without a tokenizer, DRY's breakers stay text for the sampler's vocabulary", async () => {
  const [dry] = openai({ dry_multiplier: 0.8 });
  assert.deepEqual(dry.breakers, ['\n', ':', '"', '*']);
  await assert.rejects(createSampler({ chain: [dry] }), /vocabulary/);
});

test('a sampler runs the result', async () => {
  const vocabulary = createVocabulary(['<end>', ' No', ' no', ' yes', 'maybe']);
  const request = { min_tokens: 1, banned_strings: ['NO', 'end'], custom_token_bans: '4' };
  const sampler = await createSampler({ vocabulary, chain: openai(request, { endTokens: [0] }) });
  const row = new Float32Array(5);
  assert.equal(sampler.sample(row), 3);
  assert.deepEqual([...sampler.filter(row).ids], [0, 3]);
});
