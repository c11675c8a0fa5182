/** @import { Sampler } from '../core/sampler.js' */
/** @import { Dtype, Logprobs, Row, Tokens } from '../core/types.js' */

/**
 * @typedef {{ role: string, content: unknown }} Message
 * @typedef {Int32Array | Uint32Array} Mask
 *
 * @typedef {object} Model
 * @property {(tokens: number[], count: number) => Promise<readonly Row[]> | readonly Row[]} read
 *   Appends tokens, and returns a row of logits for each of the last `count`. The rows need only
 *   last until the next call.
 * @property {(length: number) => unknown} [rewind] Forgets all but the first `length` tokens.
 * @property {Tokens} [endTokens]
 * @property {readonly number[]} [tokens] What it holds now, so that a later call can reuse it.
 * @property {number} [contextLength] The most tokens that the prompt and the reply may have.
 * @property {number} [maxRows] The greatest `count` that it can serve.
 * @property {Dtype} [dtype] For rows that are a Uint16Array of raw bits.
 * @property {(prompt: string | readonly Message[]) => Tokens} [encode]
 * @property {boolean} [addsLeadingSpace] Its tokenizer puts a space before a text's first word.
 *
 * @typedef {object} ReadyMembers
 * @property {(length: number) => Promise<void>} rewind
 * @property {number[]} endTokens
 * @property {readonly number[]} tokens
 * @property {() => void} dispose Frees the cache. The runtime's own model stays loaded.
 * @typedef {Model & ReadyMembers} ReadyModel
 *
 * @callback Guesser
 * @param {number[]} tokens The prompt, and the reply so far.
 * @param {number} count The most guesses that will be used.
 * @returns {Tokens | Promise<Tokens>} What may come next.
 */

/**
 * @typedef {object} GenerateOptions
 * @property {Sampler} sampler Created with a `vocabulary`.
 * @property {Tokens | string | readonly Message[]} prompt Text and messages need `model.encode`.
 * @property {number} [maxTokens] The most tokens that this call adds.
 * @property {string | readonly string[]} [stop]
 * @property {AbortSignal} [signal]
 * @property {boolean | Tokens | string | Guesser | Model} [speculate] Default true. Otherwise the
 *   tokens or text that you expect, a guesser, or a small model.
 * @property {Mask | ((reply: number[]) => Mask | undefined | Promise<Mask | undefined>)} [allowed]
 * @property {number} [logprobs] Report log-probabilities, with this many top tokens.
 * @property {Tokens} [resume] The reply so far. The sampler is taken as it is, and must hold it.
 * @property {boolean} [dropLeadingSpace] Default: for messages, if `model.addsLeadingSpace`.
 * @property {(step: Step) => void} [onStep] After each draw, even one that is withdrawn later.
 * @property {(pass: Pass) => void} [onPass] After each call of `model.read`.
 * @property {(rewind: Rewind) => void} [onRewind] When a banned phrase is withdrawn.
 *
 * @typedef {'end' | 'stop' | 'length' | 'abort'} Finish
 *
 * @typedef {object} Piece
 * @property {string} text
 * @property {number[]} tokens The last piece's include the end token or the stop string's.
 * @property {Logprobs[]} [logprobs] One for each token, with the `logprobs` option.
 * @property {Stats} stats Of the call so far.
 * @property {Finish} [finish] On the last piece.
 *
 * @typedef {object} Stats
 * @property {number} passes Calls of `model.read`.
 * @property {number} positions Tokens that those calls read, guesses included.
 * @property {number} reused Tokens of the prompt that the model held already.
 * @property {number} guessed
 * @property {number} kept Guesses that the sampler drew.
 * @property {number} rewinds Banned phrases withdrawn.
 * @property {string} [notSpeculating] Why the model runs without the speculation asked for.
 *
 * @typedef {object} Step
 * @property {number} position How many tokens of the reply came before.
 * @property {number} token
 * @property {boolean} guessed It had been guessed, so the next token costs no pass.
 * @property {Float32Array} logits A copy of the row that it was drawn from.
 * @property {Logprobs | null} logprobs With the `logprobs` option.
 * @property {number[]} forbidden Tokens that began a banned phrase here.
 * @property {Uint8Array} state `sampler.save()` before the draw.
 *
 * @typedef {object} Pass
 * @property {number} position How many tokens of the reply came before.
 * @property {number} read How many tokens it read, guesses included.
 * @property {number[]} guesses
 *
 * @typedef {object} Rewind
 * @property {number} position Of the first token withdrawn, which is drawn again.
 * @property {number[]} tokens
 * @property {string} text
 */

export {};
