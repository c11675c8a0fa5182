// A causal model of Transformers.js 3 or 4. Its tensors wrap ONNX Runtime's, which the cache holds.
import { mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { cachedModel } from './cached.js';

/** @import { Message, ReadyModel } from '../types.js' */
/** @import { Forward } from './cached.js' */

/** @type {(object: object, change: (value: any) => any) => Record<string, any>} */
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/**
 * A model for `generate`, from a text-generation pipeline or its two parts.
 * @param {{ model: any, tokenizer: any }} source
 * @returns {ReadyModel & { encode: (prompt: string | readonly Message[]) => number[] }}
 */
export function transformersModel(source) {
  const { model, tokenizer } = source ?? {};
  if (typeof model?.forward !== 'function' || typeof tokenizer?.encode !== 'function') {
    throw mustBe('the source', 'a text-generation pipeline, or { model, tokenizer }', source);
  }
  const config = { ...model.config, ...model.config.text_config, ...model.generation_config };
  // A model that could also take images embeds its tokens in a graph of its own.
  const firstGraph = model.sessions?.embed_tokens ?? model.sessions?.model;
  if (config.is_encoder_decoder || !firstGraph?.inputNames.includes('input_ids')) {
    const message = `${config.model_type} is no causal text model; samplingOptions serves any model`;
    throw new SieveError('UNSUPPORTED', message);
  }

  // Importing the class would bind us to one copy of the library.
  const Tensor = tokenizer('a').input_ids.constructor;
  /** @type {(values: number[], dims?: number[]) => unknown} */
  const int64 = (values, dims = [1, values.length]) =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), dims);

  /**
   * Qwen's models for images count positions on three axes, which agree for text.
   * @param {number} start
   * @param {number} end
   */
  function threePositions(start, end) {
    const positions = Array.from({ length: end - start }, (_, i) => start + i);
    return int64([...positions, ...positions, ...positions], [3, 1, end - start]);
  }

  /** @type {Forward} */
  async function forward(tokens, past, count) {
    const outputs = await model.forward({
      input_ids: int64(tokens.slice(past?.length)),
      attention_mask: int64(tokens.map(() => 1)),
      position_ids: model.get_rope_index && threePositions(past?.length ?? 0, tokens.length),
      num_logits_to_keep: int64([count], []),
      past_key_values: past && mapValues(past.cache, (tensor) => new Tensor(tensor)),
    });
    return mapValues(outputs, (tensor) => tensor.ort_tensor);
  }

  const ready = cachedModel(forward, {
    endTokens: [config.eos_token_id ?? tokenizer.eos_token_id ?? []].flat(),
    contextLength: config.max_position_embeddings ?? config.n_positions,
  });
  return Object.assign(ready, {
    addsLeadingSpace: /^[▁Ġ]/.test(tokenizer.tokenize('a')[0]),
    /** @param {string | readonly Message[]} prompt */
    encode(prompt) {
      if (typeof prompt === 'string') return tokenizer.encode(prompt);
      const options = { add_generation_prompt: true, tokenize: false };
      const text = tokenizer.apply_chat_template(prompt, options);
      return tokenizer.encode(text, { add_special_tokens: false });
    },
  });
}
