// The rows of a wrapped call: their copies for `num_return_sequences`, and their prompts.
import { SieveError } from '../../core/errors.js';

/** @typedef {Record<string, any>} Options */

/** The tensors that have a row for each prompt, whatever the model. */
const TEXT_INPUT = /^(inputs|(decoder_)?(input_ids|attention_mask)|(token_type|position)_ids)$/;

/** @param {any} value */
const isTensor = (value) => Array.isArray(value?.dims);

/**
 * @param {string} feature which must tell one prompt from another
 * @param {any} model
 * @param {Options} call
 */
export function checkTextOnly(feature, model, call) {
  const isOther = (/** @type {string} */ key) =>
    key === 'past_key_values' ? call[key] : isTensor(call[key]) && !TEXT_INPUT.test(key);
  const isText = model.main_input_name === 'input_ids';
  const other = isText ? Object.keys(call).find(isOther) : model.main_input_name;
  if (other) throw new SieveError('UNSUPPORTED', `${feature} needs text prompts, without ${other}`);
}

/**
 * @param {any} tensor
 * @param {number} copies of each row, side by side
 */
function repeatRows({ constructor: Tensor, type, data, dims: [rows, ...rest] }, copies) {
  const width = data.length / rows;
  const repeated = new data.constructor(data.length * copies);
  for (let row = 0; row < rows * copies; row++) {
    const start = Math.floor(row / copies) * width;
    repeated.set(data.subarray(start, start + width), row * width);
  }
  return new Tensor(type, repeated, [rows * copies, ...rest]);
}

/**
 * @param {Options} call
 * @param {number} copies
 * @returns {Options} the call, with each prompt that many times
 */
export function repeatPrompts(call, copies) {
  const repeat = (/** @type {any} */ value) => {
    if (isTensor(value)) return repeatRows(value, copies);
    return Array.isArray(value?.[0])
      ? value.flatMap((/** @type {any} */ row) => Array(copies).fill(row))
      : value;
  };
  return Object.fromEntries(
    Object.entries(call).map(([key, value]) => [key, TEXT_INPUT.test(key) ? repeat(value) : value]),
  );
}

/**
 * @param {any} model
 * @param {Options} call
 * @param {bigint[][]} rows that the decoder starts from
 * @returns {{ prompts: bigint[][], inputs?: string[] }}
 */
export function promptsIn(model, call, rows) {
  if (model.config.is_encoder_decoder) {
    const inputs = model.main_input_name === 'input_ids' ? (call.input_ids ?? call.inputs) : null;
    return { prompts: rows.map((ids) => [...ids]), inputs: inputs?.tolist().map(String) };
  }
  const masks = call.attention_mask?.tolist() ?? [];
  // A mask may also cover a cache, whose tokens come before those given.
  const isPadding = (/** @type {number} */ row, /** @type {number} */ back) =>
    Number(masks[row]?.at(back)) === 0;
  return { prompts: rows.map((ids, row) => ids.filter((_, i) => !isPadding(row, i - ids.length))) };
}
