// Transformers.js's own classes for models that also take images, over made-up graphs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as library from '@huggingface/transformers';
import { createSampler } from 'logit-sieve';
import { generate, transformersModel } from 'logit-sieve/generate';
import { createVocabulary } from 'logit-sieve/text';
import { Tensor } from 'onnxruntime-node';
import { GREEDY, collect, hashedRows, plainReply } from './toys.js';

const SIZE = 12;
const rows = hashedRows(SIZE, 2);
const floats = (values, dims) => new Tensor('float32', Float32Array.from(values), dims);

const embedder = {
  inputNames: ['input_ids'],
  async run({ input_ids }) {
    const embed = () => floats(Array.from(input_ids.data, Number), [...input_ids.dims, 1]);
    return { inputs_embeds: embed(), per_layer_inputs: embed() };
  },
};

/** A row depends on each token and each position so far, and on every input's shape being right. */
function decoderOf({ axes, states }) {
  const caches = ['past_key_values.0.key', 'past_key_values.0.value'];
  const inputMetadata = [
    ...caches.map((name) => ({ name, type: 'float32', shape: ['batch_size', 1, 'past', 1] })),
    ...states.map((name) => ({ name, type: 'float32', shape: ['batch_size', 1] })),
  ];
  const inputs = ['inputs_embeds', 'attention_mask', 'position_ids'];
  return {
    inputMetadata,
    inputNames: [...inputs, ...inputMetadata.map(({ name }) => name)],
    async run(feeds) {
      const added = feeds.inputs_embeds.dims[1];
      const tokens = [...feeds[caches[0]].data, ...feeds.inputs_embeds.data];
      const newPositions = Array.from(feeds.position_ids.data.slice(-added), Number);
      const positions = [...feeds[caches[1]].data, ...newPositions];
      const past = tokens.length - added;
      assert.deepEqual(feeds.position_ids.dims, [...axes, added]);
      assert.deepEqual(feeds.attention_mask.dims, [1, tokens.length]);
      for (const name of states) assert.equal(feeds[name].data[0], past);
      const logits = newPositions.flatMap((_, i) => [
        ...rows([...positions.slice(0, past + i + 1), ...tokens.slice(0, past + i + 1)]),
      ]);
      const state = (name) => [name.replace('past', 'present'), floats([tokens.length], [1, 1])];
      return {
        logits: floats(logits, [1, added, SIZE]),
        'present.0.key': floats(tokens, [1, 1, tokens.length, 1]),
        'present.0.value': floats(positions, [1, 1, tokens.length, 1]),
        ...Object.fromEntries(states.map(state)),
      };
    },
  };
}

const SIZES = { num_hidden_layers: 1, num_attention_heads: 1, num_key_value_heads: 1, head_dim: 1 };
const MODELS = {
  Qwen3_5ForConditionalGeneration: {
    config: {
      model_type: 'qwen3_5',
      vision_config: {},
      text_config: {
        ...SIZES,
        model_type: 'qwen3_5_text',
        layer_types: ['full_attention', 'linear_attention'],
      },
    },
    axes: [3, 1],
    states: ['past_conv.1', 'past_recurrent.1'],
  },
  Gemma3nForConditionalGeneration: {
    config: { model_type: 'gemma3n', text_config: { ...SIZES, model_type: 'gemma3n_text' } },
    axes: [1],
    states: [],
  },
};

for (const [name, { config, ...graph }] of Object.entries(MODELS)) {
  test(`${name} replies to a text`, async () => {
    const sessions = { embed_tokens: embedder, decoder_model_merged: decoderOf(graph) };
    const model = new library[name](new library.PretrainedConfig(config), sessions, {});
    const prompt = [3, 1, 4, 1, 5];
    const encoded = { input_ids: new library.Tensor('int64', [0n], [1, 1]) };
    const tokenizer = Object.assign(() => encoded, { encode() {}, tokenize: () => ['a'] });
    const vocabulary = createVocabulary([...'$abcdefghijk']);
    const sampler = await createSampler({ vocabulary, chain: GREEDY });
    const options = { sampler, prompt, maxTokens: 60, allowed: () => Int32Array.of(~1) };
    const { tokens, stats } = await collect(
      generate(transformersModel({ model, tokenizer }), options),
    );
    // Not the runtime's own reply: after a prompt with no image, its Qwen skips positions.
    assert.deepEqual(tokens, plainReply((ids) => rows([...ids.keys(), ...ids]), options).tokens);
    assert.ok(stats.kept > 0 && stats.kept < stats.guessed);
  });
}
