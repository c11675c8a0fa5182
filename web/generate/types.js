/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, SamplerOptions, Tokens } from '../core/types.js' */
/** @import { Optional, RequestOptions } from '../request/types.js' */

/**
 * @typedef {import('./models/types.js').Message} Message
 * @typedef {import('./models/types.js').Model} Model
 * @typedef {import('./models/types.js').ReadyModel} ReadyModel
 * @typedef {import('../reply/masks.js').Mask} Mask
 * @typedef {Tokens | string | readonly Message[]} Prompt Text and messages need `model.encode`.
 *
 * @callback Guesser
 * @param {number[]} tokens The prompt, and the reply so far.
 * @param {number} count The most guesses that will be used.
 * @returns {Tokens | Promise<Tokens>} What may come next.
 *
 * @typedef {{ name: string, description?: string, parameters?: object }} ToolFunction
 * @typedef {{ type?: 'function', function: ToolFunction } | ToolFunction} Tool
 * @typedef {{ id: string, name: string, arguments: any }} ToolCall
 */

/**
 * @typedef {object} LoopKeys
 * @property {number} maxTokens The most tokens that this call adds to a reply.
 * @property {boolean | 'distinct'} tries Spreads the `n` replies, or lets none come twice.
 * @property {Record<string, unknown>} template Further arguments of the chat template.
 * @property {boolean} heal Whether to draw the last token of a text or a begun reply again.
 * @property {Tokens} resume The reply so far.
 * @property {readonly Tool[]} tools
 * @property {'auto' | 'none' | 'required' | { type?: 'function', function: { name: string } }} tool_choice
 * @property {boolean} parallel_tool_calls Default true.
 * @property {Sampler | readonly Sampler[]} sampler In place of the sampling keys; created with a
 *   `vocabulary`. A list has one for each reply.
 * @property {SamplerOptions['embeddings']} embeddings For Top-W.
 * @property {boolean | Tokens | string | Guesser | Model} speculate Default true. Otherwise the
 *   tokens or text that you expect, a guesser, or a small model.
 * @property {boolean} dropLeadingSpace Default: for messages, if `model.addsLeadingSpace`.
 * @property {(step: Step) => void} onStep After each draw, even one that is withdrawn later.
 * @property {(pass: Pass) => void} onPass After each pass of the model.
 * @property {(rewind: Rewind) => void} onRewind When tokens that were drawn are withdrawn.
 *
 * @typedef {{ prompt: Prompt } & Omit<RequestOptions, 'tries'> & Optional<LoopKeys>} GenerateOptions
 */

/**
 * @template Schema
 * @typedef {Omit<GenerateOptions, 'schema'> & {
 *   schema?: Schema | null,
 *   check?: ((reply: Completion<import('./value-types.js').ValueOf<NoInfer<Schema>>>) => unknown) | null,
 * }} CompleteOptions
 */

/**
 * @typedef {'end' | 'stop' | 'length' | 'abort'} Finish
 *
 * @typedef {object} Piece
 * @property {number} index Which reply it belongs to.
 * @property {string} text All of it, the thinking and its tags included.
 * @property {string} reasoning The part that is thinking.
 * @property {string} answer The part that is not.
 * @property {number[]} tokens The last piece's include the end token or the stop string's.
 * @property {Logprobs[]} [logprobs] One for each token that was drawn, with the `logprobs` option.
 * @property {Stats} stats Of the call so far.
 * @property {Finish} [finish] On a reply's last piece.
 * @property {ToolCall[]} [toolCalls] On the last piece, with `tools`.
 * @property {boolean} [wasLimited] On the last piece: the token limit shaped a grammar's text.
 *
 * @typedef {object} Stats
 * @property {number} passes Of the model.
 * @property {number} positions Tokens that those passes read, guesses included.
 * @property {number} reused Tokens of the prompt that the model held already.
 * @property {number} guessed
 * @property {number} kept Guesses that the sampler drew.
 * @property {number} rewinds Banned phrases withdrawn.
 * @property {string} [notSpeculating] Why the model runs without the speculation asked for.
 *
 * @typedef {object} Step
 * @property {number} index Which reply it belongs to.
 * @property {number} position How many tokens of the reply came before.
 * @property {number} token
 * @property {boolean} guessed It had been guessed, so the next token costs no pass.
 * @property {boolean} forced Its text was the only one allowed.
 * @property {Mask | undefined} allowed What a grammar, healing or `allowed` left, if any applied.
 * @property {Float32Array} logits A copy of the row that it was drawn from.
 * @property {Logprobs | null} logprobs With the `logprobs` option.
 * @property {number[]} forbidden Tokens that began a banned phrase here.
 * @property {Uint8Array} state `sampler.save()` before the draw.
 *
 * @typedef {object} Pass
 * @property {number} position How many tokens of the reply came before; in a batch, of the first.
 * @property {number} read How many tokens it read, guesses included.
 * @property {number[]} guesses
 *
 * @typedef {object} Rewind
 * @property {number} index Which reply it belongs to.
 * @property {number} position Of the first token withdrawn, which is drawn again.
 * @property {number[]} tokens
 * @property {string} text
 */

/**
 * @template [Value=any]
 * @typedef {object} Completion
 * @property {string} text The answer, without the thinking or tool calls.
 * @property {string} reasoning
 * @property {Value} value Under a schema, the answer parsed; undefined if aborted or if it calls tools.
 * @property {ToolCall[]} toolCalls
 * @property {number[]} tokens
 * @property {Logprobs[]} [logprobs]
 * @property {Finish} finish
 * @property {boolean} wasLimited Whether the token limit shaped a grammar's text.
 * @property {Stats} stats
 */

/**
 * The first reply, or the one that `check` picked, and all the replies that were finished.
 * @template [Value=any]
 * @typedef {Completion<Value> & { replies: Completion<Value>[], passed?: boolean }} Completed
 */

export {};
