/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, Tokens } from '../core/types.js' */

/**
 * @typedef {import('./models/types.js').Message} Message
 * @typedef {import('./models/types.js').Model} Model
 * @typedef {import('./models/types.js').ReadyModel} ReadyModel
 * @typedef {Int32Array | Uint32Array} Mask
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
