// Settings as other tools save them. Defaults and orders are from those tools' sources.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { chainFrom, createSampler } from '../../web/index.js';
import { DIALECTS, assertRefused } from './refusals.js';

const temperature = (value) => ({ type: 'temperature', value });
const typesOf = (chain) => chain.map(({ type }) => type).join(' ');

describe("a temperature or a cut asks to sample in the 'transformers' dialect", () => {
  const from = (options) => chainFrom(options, 'transformers');

  test('with no do_sample', () => {
    assert.equal(typesOf(from({ temperature: 1.2, min_p: 0.1 })), 'temperature topK minP');
    assert.equal(typesOf(from({ min_p: 0.05 })), 'topK minP');
    assert.equal(typesOf(from({ temperature: 1 })), 'topK');
    assert.equal(typesOf(from({ generation_config: { top_p: 0.9 } })), 'topK topP');
  });

  test("but not in a model's saved config", () => {
    const saved = { temperature: 0.6, top_p: 0.9, transformers_version: '4.42.3' };
    assert.deepEqual(from(saved), [temperature(0)]);
    assert.deepEqual(from({ generation_config: saved }), [temperature(0)]);
    assert.equal(typesOf(from({ ...saved, do_sample: true })), 'temperature topK topP');
    const request = { top_k: 3, generation_config: { ...saved, do_sample: false } };
    assert.equal(typesOf(from(request)), 'temperature topK topP');
  });
});

describe('text-generation-webui', () => {
  const from = (options) => chainFrom(options, 'text-generation-webui');

  test('a preset lists only what differs from its defaults', () => {
    assert.deepEqual(from({}), []);
    assert.deepEqual(from({ min_p: 0.05, repetition_penalty: 1.1, eta_cutoff: 10 }), [
      { type: 'penalties', repeat: 1.1, window: 1024 },
      { type: 'eta', epsilon: 0.001 },
      { type: 'minP', p: 0.05 },
    ]);
  });

  test("DRY's breakers are one string of quoted items", () => {
    for (const dialect of DIALECTS) {
      for (const text of [String.raw`"\n", ":", "\"", ","`, String.raw` "\n",":","\"",",", `]) {
        const [dry] = chainFrom({ dry_multiplier: 1, dry_sequence_breakers: text }, dialect);
        assert.deepEqual(dry.breakers, ['\n', ':', '"', ',']);
      }
    }
  });
});

test("Ollama's defaults and order", () => {
  const defaults = [{ type: 'topK', k: 40 }, temperature(0.8), { type: 'topP', p: 0.9 }];
  assert.deepEqual(chainFrom({ model: 'm', options: { num_ctx: 8 } }, 'ollama'), defaults);
  const chain = chainFrom({ options: { min_p: 0.1, repeat_penalty: 1.1 } }, 'ollama');
  assert.equal(typesOf(chain), 'penalties topK temperature topP minP');
});

describe("SillyTavern's presets", () => {
  const off = { temp: 1, top_k: 0, top_p: 1, min_p: 0 };
  const llama = (options) => chainFrom({ ...off, ...options }, 'llama.cpp');

  test('a range of 0 is no limit, where llama.cpp itself means off', () => {
    const preset = { rep_pen: 1.2, rep_pen_range: 0, dry_multiplier: 1, dry_penalty_last_n: 0 };
    for (const dialect of DIALECTS) {
      const [penalties, dry] = chainFrom(preset, dialect);
      assert.deepEqual([penalties.repeat, penalties.window, dry.window], [1.2, -1, -1], dialect);
    }
    assert.deepEqual(llama({ repeat_penalty: 1.2, repeat_last_n: 0 }), []);
  });

  test('an order from before llama.cpp listed the penalties keeps them', () => {
    const samplers = ['top_k', 'tfs_z', 'typical_p', 'top_p', 'min_p', 'temperature'];
    assert.equal(typesOf(llama({ rep_pen: 1.2, samplers })), 'penalties');
    assert.deepEqual(llama({ repeat_penalty: 1.2, samplers }), []);
  });

  test('what changes no draw is not refused', () => {
    assert.deepEqual(llama({ rep_pen: 1, rep_pen_slope: 0.9, rep_pen_decay: 64 }), []);
    assert.equal(typesOf(llama({ rep_pen: 1.1, rep_pen_slope: 0 })), 'penalties');
    assert.deepEqual(llama({ do_sample: false, tfs: 0.9 }), [temperature(0)]);
    assert.equal(typesOf(llama({ mirostat: 2, tfs: 0.9, rep_pen: 1.1 })), 'penalties mirostat');
    assertRefused({ rep_pen: 1.1, rep_pen_slope: 3.4 }, 'llama.cpp', /rep_pen_slope cannot be/);
  });

  test("a slope weakens the penalty in the older half of the range, as koboldcpp's does", async () => {
    const chain = llama({ rep_pen: 1.5, rep_pen_range: 5, rep_pen_slope: 0.2 });
    const sampler = await createSampler({ chain });
    sampler.accept([0, 1, 2, 3, 4, 1]);
    const row = [3, 3, -2, 3, -2, 3];
    const weights = [3, 3 / 1.5, -2 * 1.1, 3 / 1.1, -2 * 1.5, 3].map(Math.exp);
    const total = weights.reduce((sum, weight) => sum + weight);
    const { ids, probs } = sampler.filter(row);
    assert.equal(ids.length, row.length);
    ids.forEach((id, i) =>
      assert.ok(Math.abs(probs[i] - weights[id] / total) < 1e-6, `token ${id}`),
    );
  });
});

test('a key that only begins as a setting does is left alone, and a misspelt one is not', () => {
  const unrelated = `topology typing forceRefresh topBar top_level temp_dir temperatureUnit drying
    guidedTour bannedUsers suppressWarnings knowledge_cutoff repeat adaptiveLayout beamer`;
  const misspelt = 'top_pp topW temprature temperatur repetiton_penalty dry_multipler mirostat_tua';
  for (const dialect of DIALECTS) {
    for (const key of unrelated.split(/\s+/)) {
      assert.deepEqual(chainFrom({ [key]: 2 }, dialect), chainFrom({}, dialect), key);
    }
    for (const key of misspelt.split(' ')) assertRefused({ [key]: 2 }, dialect, new RegExp(key));
  }
});

test('an error stays short, however many entries are at fault', () => {
  const logit_bias = Array.from({ length: 5000 }, (_, id) => [id, 'x']);
  assert.throws(
    () => chainFrom({ logit_bias }, 'openai'),
    ({ message }) => message.length < 5000,
  );
});
