// A causal model of Transformers.js 3 or 4. Its tensors wrap ONNX Runtime's, which the cache holds.
import { mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { createVocabulary } from '../../text/vocabulary.js';
import { cachedModel } from './cached.js';
import { chatTemplateOf, encoderOf } from './encode.js';

/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Forward } from './graph.js' */
/** @import { ReadyModel } from './types.js' */

/** @type {(object: object, change: (value: any) => any) => Record<string, any>} */
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/**
 * The length past which LongRoPE changes its frequencies; undefined for other models.
 * @param {any} config
 * @returns {number | undefined}
 */
function shortContextLengthOf(config) {
  const rope = config.rope_scaling ?? config.rope_parameters;
  if (!rope?.long_factor) return;
  return rope.original_max_position_embeddings ?? config.original_max_position_embeddings;
}

/**
 * A model for `generate`, from a text-generation pipeline or its two parts.
 * @param {{ model: any, tokenizer: any }} source
 * @returns {{ encode: ReturnType<typeof encoderOf>, vocabulary: Vocabulary } & ReadyModel}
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
    const message = `${config.model_type} is no causal text model; withSampling serves any model`;
    throw new SieveError('UNSUPPORTED', message);
  }

  // Importing the class would bind us to one copy of the library.
  const Tensor = tokenizer('a').input_ids.constructor;
  /** @type {(values: number[], dims: number[]) => unknown} */
  const int64 = (values, dims) => new Tensor('int64', BigInt64Array.from(values, BigInt), dims);

  /** @type {Forward} */
  async function forward({ rows, ids, positions, mask, past, count }) {
    const dims = [rows, ids.length / rows];
    const outputs = await model.forward({
      input_ids: int64(ids, dims),
      attention_mask: int64(mask, [rows, mask.length / rows]),
      // Qwen's models for images count positions on three axes, which agree for text.
      position_ids:
        model.get_rope_index && int64([...positions, ...positions, ...positions], [3, ...dims]),
      num_logits_to_keep: int64([count], []),
      past_key_values: past && mapValues(past, (tensor) => new Tensor(tensor)),
    });
    return mapValues(outputs, (tensor) => tensor.ort_tensor);
  }

  const endTokens = [config.eos_token_id ?? tokenizer.eos_token_id ?? []].flat();
  const ready = cachedModel(forward, {
    endTokens,
    contextLength: config.max_position_embeddings ?? config.n_positions,
    shortContextLength: shortContextLengthOf(config),
    defaults: { ...model.generation_config },
    encode: encoderOf(tokenizer),
    chatTemplate: chatTemplateOf(tokenizer),
    addsLeadingSpace: /^[▁Ġ]/.test(tokenizer.tokenize('a')[0]),
  });

  // A program that brings its own sampler has built a vocabulary already.
  /** @type {Vocabulary | undefined} */
  let vocabulary;
  return /** @type {any} */ (
    Object.defineProperty(ready, 'vocabulary', {
      enumerable: true,
      get: () => (vocabulary ??= createVocabulary(tokenizer, { endTokens })),
      set(value) {
        vocabulary = value;
      },
    })
  );
}
