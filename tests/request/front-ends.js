// Each front end, on the same made-up model, behind one signature. The model has no defaults of its
// own, and its row depends only on the position in the reply.
import assert from 'node:assert/strict';
import * as transformers from '@huggingface/transformers';
import { withSampling as wrapTransformers } from '../../web/adapters/transformers.js';
import { withSampling as wrapWebLLM } from '../../web/adapters/webllm.js';
import { generate } from '../../web/generate/index.js';
import { createVocabulary } from '../../web/text/index.js';
import { MODEL, customModels, modelAt, webllm } from '../support/webllm.js';

const ADDED = ['<|end|>', '<|pad|>', '<|turn|>', '<think>', '</think>', '<tool_call>'];
const ASCII = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i));
const WORDS = ['\n', '\n\n', ' aria', ' variable', 'User', '\nUser:', ' think', ' end', 'yes'];
export const TOKENS = [...ADDED, ...ASCII, ...WORDS];
const END = 0;

const spelling = (token) => token.replaceAll(' ', 'Ġ').replaceAll('\n', 'Ċ');
const BYTE_LEVEL = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: false };
const PLAIN = { single_word: false, lstrip: false, rstrip: false, normalized: false };
const tokenizer = {
  pre_tokenizer: BYTE_LEVEL,
  decoder: BYTE_LEVEL,
  added_tokens: ADDED.map((content, id) => ({ ...PLAIN, id, content, special: id < 3 })),
  model: {
    type: 'BPE',
    vocab: Object.fromEntries(TOKENS.map((token, id) => [spelling(token), id])),
    merges: [],
  },
};

export const encode = (text) => text.match(/<[^>]+>|./gs).map((token) => TOKENS.indexOf(token));

/** Each takes `{ rowAt, prompt }` and a request, and gives the text of each reply. */
export const FRONT_ENDS = {
  async 'Transformers.js'({ rowAt, prompt }, request, defaults) {
    const { LlamaForCausalLM, Tensor, ones_like } = transformers;
    const generation_config = { do_sample: true, top_k: null, eos_token_id: END };
    const sessions = { model: { inputNames: [] } };
    const model = new LlamaForCausalLM({ model_type: 'llama' }, sessions, { generation_config });
    let position = 0;
    model.forward = async ({ input_ids: { dims } }) => {
      const row = rowAt(position++);
      const rows = Float32Array.from(
        Array(dims[0])
          .fill([...row])
          .flat(),
      );
      return {
        logits: new Tensor('float32', rows, [dims[0], 1, row.length]),
        'present.0.key': new Tensor('float32', new Float32Array(), [dims[0], 1, 0, 1]),
      };
    };
    const ids = BigInt64Array.from(encode(prompt), BigInt);
    const input_ids = new Tensor('int64', ids, [1, ids.length]);
    const texts = [];
    await wrapTransformers(model, { tokenizer, ...defaults }).generate({
      input_ids,
      attention_mask: ones_like(input_ids),
      onStep: ({ index, text }) => (texts[index] = (texts[index] ?? '') + text),
      ...request,
    });
    return texts;
  },

  async WebLLM({ rowAt, prompt }, request, defaults) {
    const id = 'TinyLlama-1.1B-Chat-v1.0-q4f32_1-MLC';
    const { config } = modelAt(MODEL);
    Object.assign(config, { vocab_size: TOKENS.length, temperature: 1, top_p: 1 });
    Object.assign(config, { repetition_penalty: 1 });
    Object.assign(config.conv_template, { stop_token_ids: [], stop_str: [TOKENS[END]] });
    customModels.set(id, { config, tokenizer, rowAt });
    async function create(stream) {
      const engine = await webllm.CreateMLCEngine(id, { logLevel: 'ERROR' });
      return wrapWebLLM(engine, defaults).completions.create({ prompt, ...request, stream });
    }
    const { choices } = await create(false);
    if (request.stop) {
      let streamed = '';
      for await (const chunk of await create(true)) streamed += chunk.choices[0].text;
      assert.equal(streamed, choices[0].text);
    }
    return choices.map(({ text }) => text);
  },

  async generate({ rowAt, prompt }, request, defaults) {
    let length = 0;
    const model = {
      vocabulary: createVocabulary(tokenizer, { endTokens: [END] }),
      defaults: { do_sample: true, top_k: 0 },
      endTokens: [END],
      read(tokens, count) {
        length += tokens.length;
        const first = length - count + 1 - encode(prompt).length;
        return Array.from({ length: count }, (_, i) => rowAt(first + i));
      },
      rewind: (kept) => (length = kept),
    };
    const texts = [];
    const pieces = generate(model, {
      prompt: encode(prompt),
      generation_config: defaults,
      ...request,
    });
    for await (const { index = 0, text } of pieces) texts[index] = (texts[index] ?? '') + text;
    return texts;
  },
};
