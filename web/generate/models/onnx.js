// A bare ONNX Runtime session, in Node or in a browser.
import { MAX_VOCAB, checkKeys, checkTokens, mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { cachedModel } from './cached.js';

/** @import { Tokens } from '../../core/types.js' */
/** @import { ReadyModel } from '../types.js' */
/** @import { Forward, TensorClass, Tensors } from './cached.js' */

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
 * @property {Tokens} endTokens
 * @property {number} [contextLength]
 */

/** @type {(start: number, end: number) => number[]} */
const range = (start, end) => Array.from({ length: end - start }, (_, i) => start + i);

/** @type {Record<string, (tokens: number[], past: number, count: number) => number[]>} */
const INPUTS = {
  input_ids: (tokens, past) => tokens.slice(past),
  attention_mask: (tokens) => tokens.map(() => 1),
  position_ids: (tokens, past) => range(past, tokens.length),
  num_logits_to_keep: (_, __, count) => [count],
  use_cache_branch: (_, past) => [past > 0 ? 1 : 0],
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

/**
 * A cache before any token: a batch of one, and nothing along the other axes that can vary.
 * @param {Input} input
 */
const emptyShape = ({ shape = [] }) =>
  shape.map((size, axis) => (typeof size === 'number' && size >= 0 ? size : axis === 0 ? 1 : 0));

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
  checkKeys('options', options, ['Tensor', 'endTokens', 'contextLength']);
  const { Tensor, contextLength } = options;
  if (typeof Tensor !== 'function') throw mustBe('Tensor', "ONNX Runtime's Tensor class", Tensor);
  const endTokens = checkTokens('endTokens', options.endTokens, MAX_VOCAB, 'BAD_TOKEN');
  const inputs = session.inputMetadata;
  for (const input of inputs) {
    if ((isCache(input) || input.name in INPUTS) && String(input.type) in ARRAYS) continue;
    const known = `${Object.keys(INPUTS).join(', ')} and past_*`;
    const message = `cannot feed the ${input.type} input ${input.name}, only ${known}`;
    throw new SieveError('UNSUPPORTED', message);
  }

  /** @type {(input: Input, values: number[], dims: number[]) => Tensors[string]} */
  const tensor = ({ type = '' }, values, dims) => new Tensor(type, ARRAYS[type](values), dims);

  /** @type {Forward} */
  function forward(tokens, past, count) {
    /** @param {Input} input */
    function feed(input) {
      if (!isCache(input)) {
        const values = INPUTS[input.name](tokens, past?.length ?? 0, count);
        const rank = input.shape?.length ?? 2;
        return tensor(input, values, rank === 0 ? [] : [1, values.length].slice(-rank));
      }
      if (past) return past.cache[input.name];
      const dims = emptyShape(input);
      return tensor(input, Array(dims.reduce((a, b) => a * b, 1)).fill(0), dims);
    }
    return session.run(Object.fromEntries(inputs.map((input) => [input.name, feed(input)])));
  }

  return cachedModel(forward, { endTokens, contextLength });
}
