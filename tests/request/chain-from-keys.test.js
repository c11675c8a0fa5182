// Whatever looks like a sampling setting is read or named in an error, and the rest is left alone.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { chainFrom } from '../../web/index.js';
import { tokenizerOf } from '../support/tokenizer.js';
import { DIALECTS, assertRefused } from './refusals.js';

const openai = (options, context) => chainFrom(options, 'openai', context);
const llama = (options, context) => chainFrom(options, 'llama.cpp', context);
const temperature = (value) => ({ type: 'temperature', value });
const typesOf = (chain) => chain.map(({ type }) => type);

describe('nested settings', () => {
  const holders = [
    (inner) => ({ options: inner }),
    (inner) => ({ generation_config: inner }),
    (inner) => ({ generationConfig: inner }),
    (inner) => ({ parameters: inner }),
    (inner) => ({ parameters: { generate_kwargs: inner } }),
    (inner) => ({ sampling_params: inner }),
    (inner) => ({ inferenceConfig: inner }),
    (inner) => ({ extra_body: { options: inner } }),
    (inner) => ({ default_generation_settings: { params: inner } }),
    (inner) => ({ general: { sampling: inner } }),
  ];

  test('are read, or refused by their path, in every dialect', () => {
    const inner = { do_sample: true, temperature: 0.25, top_k: 7 };
    for (const dialect of DIALECTS) {
      for (const hold of holders) {
        assert.deepEqual(chainFrom(hold(inner), dialect), chainFrom(inner, dialect), String(hold));
        assertRefused(hold({ tfs_z: 0.9 }), dialect, /\w\.tfs_z cannot be honoured/);
      }
    }
  });

  test('a whole Ollama request', () => {
    const request = {
      ...{ model: 'llama3.2', prompt: 'Why?', stream: false, keep_alive: '5m', think: true },
      format: { type: 'object', properties: { temperature: { type: 'number' } } },
      options: {
        ...{ num_keep: 5, seed: 42, num_predict: 100, num_ctx: 1024, num_batch: 2, num_gpu: 1 },
        ...{ top_k: 20, top_p: 0.9, min_p: 0, typical_p: 0.7, tfs_z: 1, temperature: 0 },
        ...{ repeat_last_n: 33, repeat_penalty: 1.2, presence_penalty: 1.5, frequency_penalty: 1 },
        ...{ mirostat: 0, mirostat_tau: 0.8, penalize_newline: true, stop: ['\n'], use_mmap: true },
      },
    };
    assert.deepEqual(llama(request), [
      { type: 'penalties', repeat: 1.2, frequency: 1, presence: 1.5, window: 33 },
      { type: 'topK', k: 20 },
      { type: 'typical', p: 0.7 },
      { type: 'topP', p: 0.9 },
      temperature(0),
    ]);
    assertRefused({ parameters: 'temperature 0.6\ntop_k 20' }, 'llama.cpp', /parameters cannot/);
  });

  test("TGI's parameters sample without do_sample", () => {
    const from = (parameters) => chainFrom({ inputs: 'Hi', parameters }, 'transformers');
    const rest = { best_of: 1, details: true, top_n_tokens: 5, watermark: false, truncate: null };
    assert.deepEqual(from({ ...rest, temperature: 0.5, top_k: 10, frequency_penalty: 0.1 }), [
      { type: 'penalties', repeat: 1, frequency: 0.1, presence: 0, window: -1 },
      temperature(0.5),
      { type: 'topK', k: 10 },
    ]);
    assert.deepEqual(from(rest), [temperature(0)]);
    assert.deepEqual(from({ do_sample: false, top_p: 0.5 }), [temperature(0)]);
  });

  test("GGUF's sampling keys, and none of its others", () => {
    const metadata = {
      'general.type': 'model',
      'llama4.attention.temperature_length': 8192,
      'mpt.attention.max_alibi_bias': 8,
      'general.sampling.sequence': 'penalties;temperature;top_k',
      'general.sampling.temp': 0.5,
      'general.sampling.top_k': 20,
      'general.sampling.penalty_repeat': 1.25,
      'general.sampling.penalty_last_n': 128,
    };
    const penalties = { type: 'penalties', repeat: 1.25, frequency: 0, presence: 0, window: 128 };
    for (const options of [metadata, { metadata }, { model_info: metadata }]) {
      assert.deepEqual(llama(options), [penalties, temperature(0.5), { type: 'topK', k: 20 }]);
    }
    assert.deepEqual(llama({ ...metadata, temperature: 2 })[1], temperature(2));
  });

  test('a request overrides a generation config, and extra_body overrides the request', () => {
    const request = { temperature: 0.5, generation_config: { temperature: 0.7 } };
    assert.deepEqual(openai(request), [temperature(0.5)]);
    assert.deepEqual(openai({ ...request, extra_body: { temperature: 2 } }), [temperature(2)]);
  });

  test("a user's data is left alone", () => {
    const schema = { type: 'object', properties: { temperature: { type: 'number' }, top_k: {} } };
    const request = {
      messages: [{ role: 'user', content: 'Hi', temperature: 9 }],
      tools: [{ type: 'function', function: { name: 'weather', parameters: schema } }],
      response_format: { type: 'json_schema', json_schema: { schema } },
      metadata: { temperature: 'hot', top_k: '3' },
      chat_template_kwargs: { thinking_budget: 5 },
      ...{ dry_run: true, topic: 'x', template: 'x', temporary: true, banner: 'x' },
      ...{
        type: 'chat',
        thinking: { type: 'disabled' },
        bias_preset_selected: 'None',
        cfg: { a: 1 },
      },
    };
    assert.deepEqual(openai(request), []);
  });

  test('settings that hold themselves are read', () => {
    const options = { temperature: 0.5 };
    options.options = options;
    assert.deepEqual(openai(options), [temperature(0.5)]);
  });
});

describe('other names', () => {
  test('each stands for its key in every dialect', () => {
    const on = { do_sample: true, presence_penalty: 0.5 };
    for (const [key, value, ...aliases] of [
      ['temperature', 0.5, 'temp', 'Temperature'],
      ['top_p', 0.5, 'topP', 'top-p'],
      ['typical_p', 0.5, 'typical', 'typ_p'],
      ['top_n_sigma', 2, 'nsigma', 'top_nsigma'],
      ['repeat_penalty', 2, 'repetition_penalty', 'rep_pen', 'repeatPenalty'],
      ['repeat_last_n', 9, 'rep_pen_range', 'repetition_penalty_range', 'penalty_range'],
      ['frequency_penalty', 1, 'freq_pen'],
      ['mirostat', 2, 'mirostat_mode'],
    ]) {
      for (const dialect of DIALECTS) {
        const from = (options) => chainFrom({ ...on, ...options }, dialect);
        const chain = from({ [key]: value });
        assert.notDeepEqual(chain, from({}), `${key} in ${dialect}`);
        for (const alias of aliases) {
          assert.deepEqual(from({ [alias]: value }), chain);
          assert.deepEqual(from({ [alias]: value, [key]: value }), chain);
        }
      }
    }
  });

  test('two that disagree are both named, unless the foreign one is off', () => {
    assertRefused({ temp: 0.5, temperature: 1 }, 'openai', /temperature and temp disagree/);
    assertRefused({ top_k: 1, options: { top_k: 0 } }, 'openai', /top_k and options.top_k/);
    assert.equal(llama({ repetition_penalty: 1, repeat_penalty: 1.5 })[0].repeat, 1.5);
    assert.equal(openai({ repetition_penalty: 1.5, repeat_penalty: 1 })[0].repeat, 1.5);
  });

  test("another tool's methods take their place in the dialect's order", () => {
    const tokenizer = tokenizerOf(['a', '\n']);
    const request = {
      ...{ mirostat: 2, xtc_probability: 0.5, top_a: 0.1, top_p: 0.9, temperature: 0.7 },
      ...{ dry_multiplier: 0.8, dry_base: 2, dry_range: 0, repetition_penalty: 1.1 },
    };
    const chain = openai(request, { tokenizer });
    assert.equal(typesOf(chain).join(' '), 'penalties dry temperature topP topA xtc mirostat');
    const dry = { multiplier: 0.8, base: 2, allowedLength: 2, window: -1, breakers: [[1]] };
    assert.deepEqual(chain[1], { type: 'dry', ...dry });
    assert.deepEqual(openai({ do_sample: false, top_p: 0.5 }), [temperature(0)]);
  });
});

describe('biases and bans', () => {
  const tokenizer = tokenizerOf(['a', ' a', '7', ' 7']);
  const stage = (bias, ban = []) => [{ type: 'logitBias', bias, ban }];

  test('logit_bias as records, pairs or a Map', () => {
    const records = [
      { token: 5, bias: -1 },
      { id: 6, bias: 2 },
    ];
    const pairs = Object.entries({ 5: -1, 6: 2 });
    for (const logit_bias of [records, pairs, new Map(pairs)]) {
      assert.deepEqual(openai({ logit_bias }), stage({ 5: -1, 6: 2 }));
    }
    assertRefused({ logit_bias: [{ token: 5 }] }, 'openai', /token 5/);
    assertRefused({ logit_bias: { '-1': 5 } }, 'llama.cpp', /one token id, not "-1"/);
    assert.deepEqual(openai({ logit_bias: { ' 7': 1 } }, { tokenizer }), stage({ 3: 1 }));
  });

  test("SillyTavern's biases are ids, exact text or a word", () => {
    const logit_bias = ['[8, 9]', '{a}', 'a', ''].map((text, i) => ({
      id: 'x',
      text,
      value: i + 1,
    }));
    assert.deepEqual(openai({ logit_bias }, { tokenizer }), stage({ 8: 1, 9: 1, 0: 2, 1: 3 }));
  });

  test('lists of banned ids', () => {
    for (const key of ['custom_token_bans', 'banned_tokens']) {
      for (const ids of ['0,12', '0, 12', '[0, 12]', [0, 12]]) {
        assert.deepEqual(openai({ [key]: ids }), stage({}, [0, 12]), `${key}: ${ids}`);
      }
      assert.deepEqual(openai({ [key]: '12' }), stage({}, [12]));
      assert.deepEqual(openai({ [key]: '' }), []);
    }
    assert.deepEqual(openai({ banned_tokens: '[1]', send_banned_tokens: false }), []);
    assertRefused({ custom_token_bans: '1,x' }, 'openai', /custom_token_bans needs one token id/);
  });

  test('a ban on the end needs to know its tokens', () => {
    assert.deepEqual(openai({ ban_eos_token: true }, { endTokens: [0, 2] }), stage({}, [0, 2]));
    assert.deepEqual(llama({ ignore_eos: true, samplers: [], eos_token_id: 2 }), stage({}, [2]));
    assertRefused({ ignore_eos: true }, 'llama.cpp', /ignore_eos needs the end tokens/);
    assert.throws(() => openai({}, { endTokens: ['2'] }), /endTokens\[0\]/);
  });
});

describe('a SillyTavern preset', () => {
  const words = (text) => text.split(' ');
  const preset = {
    ...{ temp: 1.25, temperature_last: false, top_p: 1, top_k: 0, top_a: 0, tfs: 1, min_p: 0.1 },
    ...{ epsilon_cutoff: 0, eta_cutoff: 0, typical_p: 0.9, nsigma: 0, min_keep: 0, skew: 0 },
    ...{ rep_pen: 1.1, rep_pen_range: 512, rep_pen_decay: 0, rep_pen_slope: 1, rep_pen_size: 0 },
    ...{
      no_repeat_ngram_size: 0,
      penalty_alpha: 0,
      num_beams: 1,
      length_penalty: 1,
      min_length: 0,
    },
    ...{ encoder_rep_pen: 1, freq_pen: 0, presence_pen: 0, do_sample: true, early_stopping: false },
    ...{ dynatemp: false, min_temp: 0.5, max_temp: 2, dynatemp_exponent: 1 },
    ...{ smoothing_factor: 0, smoothing_curve: 1, xtc_threshold: 0.1, xtc_probability: 0 },
    ...{ dry_allowed_length: 2, dry_multiplier: 0, dry_base: 1.75, dry_penalty_last_n: 0 },
    dry_sequence_breakers: JSON.stringify(['\n', ':']),
    ...{ add_bos_token: true, ban_eos_token: false, ignore_eos_token: false, logit_bias: [] },
    ...{ mirostat_mode: 0, mirostat_tau: 5, mirostat_eta: 0.1, adaptive_target: -0.01 },
    ...{ guidance_scale: 1, negative_prompt: '', grammar_string: '', banned_tokens: '' },
    ...{ json_schema: {}, json_schema_allow_empty: false, speculative_ngram: false, genamt: 300 },
    sampler_priority: words(
      'repetition_penalty presence_penalty frequency_penalty dry temperature dynamic_temperature quadratic_sampling top_n_sigma top_k top_p typical_p epsilon_cutoff eta_cutoff tfs top_a min_p mirostat xtc encoder_repetition_penalty no_repeat_ngram',
    ),
    samplers: words(
      'penalties dry top_n_sigma top_k typ_p tfs_z typical_p xtc top_p min_p temperature',
    ),
    samplers_priorities: words(
      'dry penalties no_repeat_ngram temperature top_nsigma top_p_top_k top_a min_p tfs eta_cutoff epsilon_cutoff typical_p quadratic xtc',
    ),
    sampler_order: [5, 6, 0, 1, 2, 3, 4],
  };
  const order = (changes, dialect) =>
    typesOf(chainFrom({ ...preset, ...changes }, dialect)).join(' ');

  test('goes through whole', () => {
    assert.deepEqual(llama(preset), [
      { type: 'penalties', repeat: 1.1, frequency: 0, presence: 0, window: 512 },
      { type: 'typical', p: 0.9 },
      { type: 'minP', p: 0.1 },
      temperature(1.25),
    ]);
  });

  test("runs in its back end's order", () => {
    assert.equal(order({}, 'transformers'), 'penalties temperature typical minP');
    const last = { temperature_last: true };
    assert.equal(order(last, 'transformers'), 'penalties typical minP temperature');
    assert.equal(order({ sampler_priority: null }, 'openai'), 'penalties temperature minP typical');
    const kobold = { sampler_priority: [], samplers_priorities: [], samplers: null };
    assert.equal(order(kobold, 'llama.cpp'), 'temperature penalties minP typical');
  });

  test('a method that llama.cpp lacks is not lost by its order', () => {
    assert.equal(
      order({ top_a: 0.2, no_repeat_ngram_size: 3 }, 'llama.cpp'),
      'noRepeatNgram penalties typical minP temperature topA',
    );
    assert.deepEqual(openai({ samplers: [], temperature: 0.5 }), [temperature(0.5)]);
  });

  test('its own forms of dynamic temperature, breakers and cutoffs', () => {
    const changes = { dynatemp: true, dry_multiplier: 1, dry_penalty_last_n: 9, eta_cutoff: 10 };
    const chain = llama({ ...preset, ...changes }, { tokenizer: tokenizerOf([':', '*', '\n']) });
    assert.deepEqual(chain[1].breakers, [[0], [2]]);
    assert.deepEqual(chain.slice(-2), [
      { type: 'dynamicTemperature', value: 1.25, range: 0.75, exponent: 1 },
      { type: 'eta', epsilon: 0.001 },
    ]);
    assert.deepEqual(openai({ temperature: 0.5, min_temp: 1, max_temp: 1 }), [temperature(0.5)]);
  });
});

describe('refusals', () => {
  const unsupported = {
    ...{
      num_beams: 4,
      use_beam_search: true,
      penalty_alpha: 0.6,
      guidance_scale: 1.5,
      cfg_scale: 2,
    },
    ...{ dola_layers: 'high', forced_eos_token_id: 0, begin_suppress_tokens: [220], skew: 1 },
    ...{ encoder_repetition_penalty: 1.2, encoder_rep_pen: 1.2, watermarking_config: { bias: 2 } },
    ...{ tfs_z: 0.9, tfs: 0.9, smoothing_factor: 0.3, smoothing: 0.3 },
    ...{ allowed_token_ids: [1], grammar: 'root ::= "a"', grammar_string: 'x', regex: 'a+' },
    ...{ json_schema: { type: 'object' }, top_w: 0.5, dry_sequence_breaker_ids: [1] },
  };

  test('a sampling key with no stage is refused by name', () => {
    for (const dialect of DIALECTS) {
      for (const [key, value] of Object.entries(unsupported)) {
        assertRefused({ [key]: value }, dialect, new RegExp(`: ${key} cannot be honoured`));
      }
    }
    assertRefused({ rep_pen: 1.1, rep_pen_decay: 64 }, 'openai', /rep_pen_decay cannot be/);
    assertRefused({ min_length: 5 }, 'transformers', /min_length cannot be honoured/);
    assertRefused({ dynatemp: true }, 'openai', /dynatemp needs min_temp and max_temp/);
  });

  test('one error names every key at fault, and no other', () => {
    const faults = { ...unsupported, top_p: 1.5, min_p: '0.1', samplers: ['top_p', 'infill'] };
    assert.throws(
      () => llama({ ...faults, temperature: 0.5, smoothing_curve: 1 }),
      ({ message }) => {
        for (const key in faults) assert.match(message, new RegExp(` ${key}[ ,]`));
        assert.doesNotMatch(message, /temperature|smoothing_curve/);
        return true;
      },
    );
  });
});
