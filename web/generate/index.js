export { choose } from './choose.js';
export { complete } from './complete.js';
export { generate } from './loop.js';
export { onnxModel } from './models/onnx.js';
export { transformersModel } from './models/transformers.js';

/**
 * @typedef {import('./choose.js').ChooseOptions} ChooseOptions
 * @typedef {import('./types.js').Finish} Finish
 * @typedef {import('./types.js').GenerateOptions} GenerateOptions
 * @typedef {import('./types.js').Guesser} Guesser
 * @typedef {import('./types.js').Message} Message
 * @typedef {import('./types.js').Model} Model
 * @typedef {import('./types.js').Pass} Pass
 * @typedef {import('./types.js').Piece} Piece
 * @typedef {import('./types.js').ReadyModel} ReadyModel
 * @typedef {import('./types.js').Rewind} Rewind
 * @typedef {import('./types.js').Stats} Stats
 * @typedef {import('./types.js').Step} Step
 * @typedef {import('./types.js').Tool} Tool
 * @typedef {import('./types.js').ToolCall} ToolCall
 */

/**
 * @template [Value=any]
 * @typedef {import('./types.js').Completion<Value>} Completion
 */

/**
 * @template [Schema=any]
 * @typedef {import('./types.js').CompleteOptions<Schema>} CompleteOptions
 */
