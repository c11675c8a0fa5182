// tests/release/peers-*.test.js check the same defaults and orders against the tools themselves.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { chainFrom, createSampler } from '../../web/index.js';
import { tokenizerOf } from '../support/tokenizer.js';
import { DIALECTS, assertRefused } from './refusals.js';

const tokenizer = tokenizerOf(['a', '\n', ':', 'b', '7']);
const greedy = { type: 'temperature', value: 0 };

describe('openai', () => {
  const from = (options) => chainFrom(options, 'openai');

  test('a request with no sampling keys is plain sampling', () => {
    const request = {
      model: 'Llama-3.2-1B-Instruct-q4f16_1-MLC',
      messages: [{ role: 'user', content: 'Hello' }],
      ...{ max_tokens: 50, max_completion_tokens: 50, n: 2, seed: 1, stop: ['\n'], user: 'u' },
      ...{ stream: true, stream_options: { include_usage: true }, logprobs: true, top_logprobs: 5 },
      ...{
        tools: [{ type: 'function' }],
        tool_choice: 'auto',
        response_format: { type: 'json_object' },
      },
      ...{ chat_template_kwargs: { enable_thinking: false }, ignore_eos: true, length_penalty: 1 },
      ...{ min_tokens: 0, bad_words: [], use_beam_search: false, top_k: -1, logit_bias: {} },
    };
    assert.deepEqual(from(request), []);
  });

  test("every key, in vLLM's order", () => {
    const request = {
      ...{ top_p: 0.9, temperature: 0.7, presence_penalty: -0.5, frequency_penalty: 0.25 },
      logit_bias: { 50256: -100 },
      extra_body: { top_k: 20, min_p: 0.1, repetition_penalty: 1.05 },
    };
    assert.deepEqual(from(request), [
      { type: 'logitBias', bias: { 50256: -100 }, ban: [] },
      {
        type: 'penalties',
        repeat: 1.05,
        frequency: 0.25,
        presence: -0.5,
        window: -1,
        scope: 'reply',
      },
      { type: 'temperature', value: 0.7 },
      { type: 'minP', p: 0.1 },
      { type: 'topK', k: 20 },
      { type: 'topP', p: 0.9 },
    ]);
  });

  test('0 is a value', () => {
    assert.deepEqual(from({ temperature: 0, top_p: 0 }), [greedy, { type: 'topP', p: 0 }]);
  });
});

describe('transformers', () => {
  const from = (options) => chainFrom(options, 'transformers');

  test('without do_sample it is greedy, after the penalties', () => {
    const config = {
      _from_model_config: true,
      bos_token_id: 1,
      eos_token_id: 2,
      pad_token_id: 2,
      transformers_version: '4.42.3',
    };
    assert.deepEqual(from(config), [greedy]);
    assert.deepEqual(
      from({ do_sample: false, temperature: 0.7, top_p: 0.5, repetition_penalty: 1.1 }),
      [{ type: 'penalties', repeat: 1.1, window: -1 }, greedy],
    );
  });

  test('top-k is 50 unless set', () => {
    assert.deepEqual(from({ do_sample: true }), [{ type: 'topK', k: 50 }]);
    assert.deepEqual(from({ do_sample: true, top_k: 0 }), []);
  });

  test('a config with every default spelt out', () => {
    const config = {
      ...{ max_length: 20, min_length: 0, do_sample: true, use_cache: true, early_stopping: false },
      ...{
        num_beams: 1,
        num_beam_groups: 1,
        diversity_penalty: 0,
        length_penalty: 1,
        penalty_alpha: null,
      },
      ...{ temperature: 1, top_k: 50, top_p: 1, typical_p: 1, epsilon_cutoff: 0, eta_cutoff: 0 },
      ...{ repetition_penalty: 1, encoder_repetition_penalty: 1, guidance_scale: 1 },
      ...{ no_repeat_ngram_size: 0, encoder_no_repeat_ngram_size: 0, bad_words_ids: null },
      ...{ forced_bos_token_id: null, suppress_tokens: [], token_healing: false },
      ...{ cache_implementation: 'hybrid', renormalize_logits: true, num_return_sequences: 1 },
    };
    assert.deepEqual(from(config), [{ type: 'topK', k: 50 }]);
  });

  test('every key, in order', () => {
    const config = {
      ...{ eta_cutoff: 0.002, epsilon_cutoff: 0.001, typical_p: 0.8, min_p: 0.02, top_p: 0.9 },
      ...{ top_k: 20, top_h: 0.5, temperature: 0.6, do_sample: true, no_repeat_ngram_size: 3 },
      ...{ repetition_penalty: 1.1, sequence_bias: [[[4], -2]], suppress_tokens: [7] },
      ...{ bad_words_ids: [[5], [2]], eos_token_id: [1, 2] },
    };
    assert.deepEqual(from(config), [
      { type: 'logitBias', bias: { 4: -2 }, ban: [5, 7] },
      { type: 'penalties', repeat: 1.1, window: -1 },
      { type: 'noRepeatNgram', n: 3 },
      { type: 'temperature', value: 0.6 },
      { type: 'topH', alpha: 0.5, rule: 'transformers' },
      { type: 'topK', k: 20 },
      { type: 'topP', p: 0.9 },
      { type: 'minP', p: 0.02 },
      { type: 'typical', p: 0.8 },
      { type: 'epsilon', epsilon: 0.001 },
      { type: 'eta', epsilon: 0.002 },
    ]);
  });
});

describe('llama.cpp', () => {
  const from = (options) => chainFrom(options, 'llama.cpp', { tokenizer });
  const types = (options) => from(options).map(({ type }) => type);
  const defaults = [
    { type: 'topK', k: 40 },
    { type: 'topP', p: 0.95 },
    { type: 'minP', p: 0.05 },
    { type: 'temperature', value: 0.8 },
  ];

  test("the server's defaults, unsaid or spelt out, need no tokenizer", () => {
    const settings = {
      ...{
        prompt: 'Hello',
        n_predict: -1,
        seed: 4294967295,
        n_keep: 0,
        n_probs: 0,
        cache_prompt: true,
      },
      ...{
        temperature: 0.8,
        dynatemp_range: 0,
        dynatemp_exponent: 1,
        top_k: 40,
        top_p: 0.95,
        min_p: 0.05,
      },
      ...{
        top_n_sigma: -1,
        xtc_probability: 0,
        xtc_threshold: 0.1,
        typical_p: 1,
        tfs_z: 1,
        min_keep: 0,
      },
      ...{ repeat_last_n: 64, repeat_penalty: 1, presence_penalty: 0, frequency_penalty: 0 },
      ...{ dry_multiplier: 0, dry_base: 1.75, dry_allowed_length: 2, dry_penalty_last_n: -1 },
      ...{
        dry_sequence_breakers: ['\n', ':', '"', '*'],
        mirostat: 0,
        mirostat_tau: 5,
        mirostat_eta: 0.1,
      },
      ...{ adaptive_target: -1, adaptive_decay: 0.9, ignore_eos: false, logit_bias: [] },
      ...{ grammar: '', grammar_lazy: false, grammar_triggers: [], 'speculative.p_min': 0.75 },
      ...{ post_sampling_probs: true, backend_sampling: true },
      samplers: 'penalties dry top_n_sigma top_k typ_p top_p min_p xtc temperature'.split(' '),
    };
    assert.deepEqual(chainFrom({}, 'llama.cpp'), defaults);
    assert.deepEqual(chainFrom(settings, 'llama.cpp'), defaults);
  });

  test('every key, in order', () => {
    const settings = {
      ...{ dynatemp_range: 0.5, dynatemp_exponent: 2, xtc_probability: 0.5, xtc_threshold: 0.2 },
      ...{ typical_p: 0.9, top_n_sigma: 2, min_keep: 3, logit_bias: [[3, 1.5]] },
      ...{ dry_multiplier: 0.8, dry_base: 2, dry_allowed_length: 3, dry_penalty_last_n: 512 },
      ...{ repeat_penalty: 1.1, repeat_last_n: 32, frequency_penalty: 0.1, presence_penalty: 0.2 },
    };
    assert.deepEqual(from(settings), [
      { type: 'logitBias', bias: { 3: 1.5 }, ban: [] },
      { type: 'penalties', repeat: 1.1, frequency: 0.1, presence: 0.2, window: 32 },
      {
        type: 'dry',
        multiplier: 0.8,
        base: 2,
        allowedLength: 3,
        window: 512,
        breakers: [[1], [2]],
      },
      { type: 'topNSigma', n: 2 },
      { type: 'topK', k: 40 },
      { type: 'typical', p: 0.9, minKeep: 3 },
      { type: 'topP', p: 0.95, minKeep: 3 },
      { type: 'minP', p: 0.05, minKeep: 3 },
      { type: 'xtc', probability: 0.5, threshold: 0.2, minKeep: 3 },
      { type: 'dynamicTemperature', value: 0.8, range: 0.5, exponent: 2 },
    ]);
  });

  test('each way of switching a sampler off', () => {
    const settings = {
      ...{ top_k: 0, top_p: 1, min_p: 0, temperature: 1, top_n_sigma: 0 },
      ...{ repeat_penalty: 1.2, repeat_last_n: 0, dry_multiplier: 1, dry_penalty_last_n: 0 },
      ...{ xtc_probability: 1, xtc_threshold: 0.6 },
    };
    assert.deepEqual(from(settings), []);
    assert.deepEqual(from({ samplers: 't', temperature: -1 }), [greedy]);
    assert.deepEqual(from({ samplers: [] }), []);
  });

  test('samplers gives the order, in any of its spellings', () => {
    for (const samplers of [
      ['temperature', 'min_p', 'top_p'],
      ['temp', 'min-p', 'nucleus'],
      'tmp',
      'temperature;min_p;top_p',
    ]) {
      assert.deepEqual(types({ samplers }), ['temperature', 'minP', 'topP']);
    }
    assert.deepEqual(types({ samplers: 'temperature' }), ['temperature']);
    assertRefused({ samplers: ['top_k', 'infill'] }, 'llama.cpp', /"infill"/);
  });

  test('Mirostat replaces all but bias and plain temperature', () => {
    const settings = {
      mirostat: 1,
      mirostat_tau: 3,
      repeat_penalty: 1.1,
      dynatemp_range: 1,
      logit_bias: [[0, false]],
    };
    assert.deepEqual(from(settings), [
      { type: 'logitBias', bias: {}, ban: [0] },
      { type: 'temperature', value: 0.8 },
      { type: 'mirostat', version: 1, tau: 3, eta: 0.1 },
    ]);
  });

  test('adaptive-p goes last, and must be listed', () => {
    const samplers = ['adaptive_p', 'min_p'];
    assert.deepEqual(from({ samplers, adaptive_target: 0.4, adaptive_decay: 0.8 }), [
      { type: 'minP', p: 0.05 },
      { type: 'adaptiveP', target: 0.4, decay: 0.8 },
    ]);
    assert.deepEqual(types({ samplers }), ['minP']);
    assertRefused({ adaptive_target: 0.4 }, 'llama.cpp', /"adaptive_p" in samplers/);
  });

  test('logit_bias takes ids and text, adds up, and bans with false', () => {
    const [fromList] = from({
      logit_bias: [
        [0, 1],
        ['ab', 2],
        ['7', false],
      ],
    });
    assert.deepEqual(fromList, { type: 'logitBias', bias: { 0: 3, 3: 2 }, ban: [4] });
    const [fromObject] = from({ logit_bias: { 7: 1, b: false } });
    assert.deepEqual(fromObject, { type: 'logitBias', bias: { 7: 1 }, ban: [3] });
  });

  test('text needs a tokenizer', () => {
    assertRefused({ logit_bias: [['a', 1]] }, 'llama.cpp', /tokenizer/);
    const [dry] = chainFrom({ dry_multiplier: 0.8, dry_sequence_breakers: [] }, 'llama.cpp');
    assert.deepEqual(dry.breakers, []);
  });
});

test('null is unset', () => {
  const keys =
    'temperature top_k top_p min_p top_h logit_bias samplers do_sample num_beams extra_body';
  const nulls = Object.fromEntries(keys.split(' ').map((key) => [key, null]));
  for (const dialect of DIALECTS)
    assert.deepEqual(chainFrom(nulls, dialect), chainFrom({}, dialect));
});

test('bad values are refused', () => {
  assertRefused({}, 'vllm', /openai, transformers, llama.cpp/);
  assertRefused({}, 'constructor', /dialect/);
  for (const options of [null, '{}', []]) assertRefused(options, 'openai', /options/);
  for (const top_p of ['0.9', NaN, [0.9], true]) assertRefused({ top_p }, 'openai', /top_p/);
  assertRefused({ top_p: 1.5 }, 'openai', /1\.5/);
  assertRefused({ dry_multiplier: -1, dry_sequence_breakers: [] }, 'llama.cpp', /multiplier/);
  assertRefused({ mirostat: 3 }, 'llama.cpp', /3/);
  assertRefused({ do_sample: 'false' }, 'transformers', /do_sample/);
  assertRefused({ bad_words_ids: [[1, 2]] }, 'transformers', /one token id/);
  assertRefused({ logit_bias: { hello: 1 } }, 'openai', /hello/);
  assertRefused({ logit_bias: { 1: '5' } }, 'openai', /token 1/);
  assertRefused({ logit_bias: [1, 5] }, 'llama.cpp', /pairs/);
});

test('the chain is plain JSON that a sampler runs', async () => {
  const chain = chainFrom({ top_p: 0.8, logit_bias: { 3: -Infinity } }, 'openai');
  assert.deepEqual(JSON.parse(JSON.stringify(chain)), chain);
  const sampler = await createSampler({ chain });
  assert.deepEqual([...sampler.filter(Float32Array.of(1, 2, 3, 9)).ids], [2, 1]);
});
