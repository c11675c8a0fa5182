// A bare ONNX Runtime session, in Node or in a browser.
import { MAX_VOCAB, checkInteger, checkKeys, checkTokens, mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { cachedModel } from './cached.js';

/** @import { Tokens, Vocabulary } from '../../core/types.js' */
/** @import { TensorClass, Tensors } from './cache.js' */
/** @import { Forward, Inputs } from './graph.js' */
/** @import { Model, ReadyModel } from './types.js' */

/**
 * @typedef {object} Input
 * @property {string} name
 * @property {string} [type]
 * @property {readonly (number | string)[]} [shape]
 *
 * @typedef {object} Session
 * @property {readonly Input[]} inputMetadata
 * @property {(feeds: any) => Promise<any>} run
 *
 * @typedef {object} OnnxOptions
 * @property {TensorClass} Tensor The runtime's own.
 * @property {Tokens} [endTokens] Default: the vocabulary's.
 * @property {number} [contextLength]
 * @property {number} [shortContextLength] LongRoPE's `original_max_position_embeddings`.
 * @property {Vocabulary} [vocabulary]
 * @property {Model['defaults']} [defaults]
 * @property {Model['encode']} [encode]
 * @property {string} [chatTemplate]
 */

const OPTIONS = [
  ...['Tensor', 'endTokens', 'contextLength', 'shortContextLength'],
  ...['vocabulary', 'defaults', 'encode', 'chatTemplate'],
];

/** @type {Record<string, (inputs: Inputs) => number[]>} */
const INPUTS = {
  input_ids: ({ ids }) => ids,
  attention_mask: ({ mask }) => mask,
  position_ids: ({ positions }) => positions,
  num_logits_to_keep: ({ count }) => [count],
  use_cache_branch: ({ past }) => [past ? 1 : 0],
};

/** @type {Record<string, (values: number[]) => unknown>} */
const ARRAYS = {
  int64: (values) => BigInt64Array.from(values, BigInt),
  int32: (values) => Int32Array.from(values),
  bool: (values) => Uint8Array.from(values),
  float32: (values) => Float32Array.from(values),
  float16: (values) => Uint16Array.from(values),
};

/** @param {Input} input */
const isCache = ({ name }) => name.startsWith('past_');

/** @param {unknown} size */
const isFixed = (size) => typeof size === 'number' && size >= 0;

/**
 * Graphs from onnxruntime-genai call the size of a head `kv_cache_dim`, and then insist on it.
 * @param {Input} input
 */
const hidesHeadSize = ({ name, shape = [] }) =>
  name.startsWith('past_key_values.') &&
  shape.length === 4 &&
  isFixed(shape[1]) &&
  !isFixed(shape[2]) &&
  !isFixed(shape[3]);

/** The sizes to try on such a graph, the commonest first. */
const HEAD_SIZES = [
  ...new Set([128, 64, 96, 256, ...Array.from({ length: 256 }, (_, i) => 2 + 2 * i)]),
];

/**
 * A cache before any token: a batch of one, and nothing along the other axes that can vary.
 * @param {Input} input
 * @param {number} headSize
 */
function emptyShape(input, headSize) {
  const dims = (input.shape ?? []).map((size, axis) => Number(isFixed(size) ? size : axis === 0));
  return hidesHeadSize(input) ? dims.with(3, headSize) : dims;
}

/**
 * A model for `generate`, from a decoder with the inputs and outputs of the hub's ONNX exports.
 * @param {Session} session
 * @param {OnnxOptions} options
 * @returns {ReadyModel}
 */
export function onnxModel(session, options) {
  if (typeof session?.run !== 'function' || !session.inputMetadata) {
    throw mustBe('session', 'an InferenceSession of ONNX Runtime 1.22 or later', session);
  }
  checkKeys('options', options, OPTIONS);
  const { Tensor, ...members } = options;
  if (typeof Tensor !== 'function') throw mustBe('Tensor', "ONNX Runtime's Tensor class", Tensor);
  const ends = members.endTokens ?? members.vocabulary?.endTokens;
  const endTokens = checkTokens('endTokens', ends, MAX_VOCAB, 'BAD_TOKEN');
  if (members.shortContextLength !== undefined) {
    checkInteger('shortContextLength', members.shortContextLength, 1, 2 ** 31);
  }
  const inputs = session.inputMetadata;
  for (const input of inputs) {
    if ((isCache(input) || input.name in INPUTS) && String(input.type) in ARRAYS) continue;
    const known = `${Object.keys(INPUTS).join(', ')} and past_*`;
    const message = `cannot feed the ${input.type} input ${input.name}, only ${known}`;
    throw new SieveError('UNSUPPORTED', message);
  }

  /** @type {(input: Input, values: number[], dims: number[]) => Tensors[string]} */
  const tensor = ({ type = '' }, values, dims) => new Tensor(type, ARRAYS[type](values), dims);

  /**
   * @param {Inputs} given
   * @param {number} headSize
   */
  function run(given, headSize) {
    /** @param {Input} input */
    function feed(input) {
      if (!isCache(input)) {
        const values = INPUTS[input.name](given);
        const dims = [[], [values.length], [given.rows, values.length / given.rows]];
        return tensor(input, values, dims[input.shape?.length ?? 2]);
      }
      if (given.past) return given.past[input.name];
      const dims = emptyShape(input, headSize);
      return tensor(input, Array(dims.reduce((a, b) => a * b, 1)).fill(0), dims);
    }
    return session.run(Object.fromEntries(inputs.map((input) => [input.name, feed(input)])));
  }

  let headSizes = inputs.some(hidesHeadSize) ? HEAD_SIZES : [0];

  /** @type {Forward} */
  async function forward(given) {
    let firstError;
    for (const headSize of headSizes) {
      try {
        const outputs = await run(given, headSize);
        headSizes = [headSize];
        return outputs;
      } catch (error) {
        firstError ??= error;
      }
    }
    throw firstError;
  }

  return cachedModel(forward, { ...members, endTokens });
}
