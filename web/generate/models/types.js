/** @import { Dtype, Row, Tokens, Vocabulary } from '../../core/types.js' */

/**
 * One text that a model has read, with its cache.
 * @typedef {object} Sequence
 * @property {(tokens: number[], count: number) => Promise<readonly Row[]> | readonly Row[]} read
 *   Appends tokens, and returns a row of logits for each of the last `count`. Unless the model has
 *   `fork`, the rows need only last until the next call.
 * @property {(length: number) => unknown} [rewind] Forgets all but the first `length` tokens.
 * @property {readonly number[]} [tokens] What it holds now, so that a later call can reuse it.
 * @property {readonly number[]} [passEnds] Where each pass that made its cache ended, up to the
 *   first that was cut short or was part of a batch.
 * @property {() => Sequence} [fork] A copy that goes its own way.
 * @property {() => void} [dispose] Frees the cache.
 *
 * @typedef {{ sequence: Sequence, tokens: number[], count: number }} BatchRead
 * @typedef {{ role: string, content: unknown, tool_calls?: readonly unknown[] }} Message
 *
 * @typedef {object} EncodeOptions
 * @property {Record<string, unknown>} [template] Further arguments of the chat template.
 * @property {readonly object[]} [tools] For the chat template.
 * @property {boolean} [specialTokens] False for a piece of a text, which gets no BOS token.
 *
 * @typedef {object} ModelMembers
 * @property {(reads: BatchRead[]) => Promise<readonly (readonly Row[])[]>} [readBatch] Does a `read`
 *   on each of several sequences, which are the model or its forks.
 * @property {(length: number) => number | undefined} [cacheBytes] For a sequence of that length.
 * @property {() => Promise<void>} [prepare] Awaited before a loop's first pass.
 * @property {Tokens} [endTokens]
 * @property {Vocabulary} [vocabulary]
 * @property {Record<string, any>} [defaults] Its generation config.
 * @property {number} [contextLength] The most tokens that the prompt and the reply may have.
 * @property {number} [shortContextLength] For LongRoPE: a longer text has other rotary frequencies
 *   from its start, so its first pass must reach past this length.
 * @property {number} [maxRows] The greatest `count` that it can serve.
 * @property {boolean} [mixesPositions] Its rows depend on which other positions share their pass.
 * @property {boolean} [mixesByRounding] They do so only by rounding, which costs no accuracy.
 * @property {boolean} [rewindsFreely] Going back into a pass never means reading that pass again.
 * @property {Dtype} [dtype] For rows that are a Uint16Array of raw bits.
 * @property {(prompt: string | readonly Message[], options?: EncodeOptions) => Tokens} [encode]
 * @property {string} [chatTemplate] The source of the template that `encode` applies.
 * @property {boolean} [addsLeadingSpace] Its tokenizer puts a space before a text's first word.
 *
 * @typedef {Sequence & ModelMembers} Model
 *
 * @typedef {object} BuiltInSequence
 * @property {(tokens: number[], count: number) => Promise<Row[]>} read
 * @property {(length: number) => Promise<void>} rewind
 * @property {readonly number[]} tokens
 * @property {readonly number[]} passEnds
 * @property {() => BuiltInSequence} fork
 * @property {() => void} dispose Frees the cache. The runtime's own model stays loaded.
 *
 * @typedef {object} BuiltInMembers
 * @property {(reads: BatchRead[]) => Promise<Row[][]>} readBatch
 * @property {() => Promise<void>} prepare Sets `mixesPositions`.
 * @property {number[]} endTokens
 *
 * @typedef {BuiltInSequence & BuiltInMembers & ModelMembers} ReadyModel
 */

export {};
