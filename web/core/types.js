// Types only. Nothing imports this file at run time.

/**
 * @typedef {import('../generated/stage-types.js').Stage} Stage
 * @typedef {Stage['type']} StageType
 * @typedef {readonly Stage[]} Chain
 *
 * @typedef {object} CustomStep What a custom stage's function is given.
 * @property {Uint32Array} ids The survivors, in rank order.
 * @property {Float64Array} logits Theirs, on the scale that earlier stages left. Edit them in place.
 * @property {Uint32Array} history The remembered tokens, oldest first.
 * @property {number} replyLength How many tokens have followed the prompt.
 */

/**
 * @typedef {object} ParamInfo
 * @property {'number' | 'integer' | 'choice' | 'boolean' | 'biases' | 'tokens' | 'sequences'
 *   | 'text' | 'texts' | 'function'} type
 * @property {string} help
 * @property {unknown} [default] A parameter without one is required, unless `fromVocabulary`.
 * @property {'endTokens' | 'thinkingStart' | 'thinkingEnd'} [fromVocabulary] What the vocabulary
 *   supplies if the parameter is left out, or is an empty string.
 * @property {any} [example] A common value of a required parameter.
 * @property {number} [min]
 * @property {number} [above] A minimum that is itself excluded.
 * @property {number} [max]
 * @property {string} [atMost] Another parameter, which this one must not exceed.
 * @property {boolean} [needsEmbeddings] Unless it is 0, the sampler needs that option.
 * @property {boolean} [orTexts] With a vocabulary, an entry may be a string.
 * @property {readonly number[]} [usual] The span of a slider, where min and max are too wide.
 * @property {readonly string[]} [choices]
 *
 * @typedef {object} StageInfo
 * @property {number} code Its sieve_stage_type in the C API.
 * @property {string} label
 * @property {string} help
 * @property {Readonly<Record<string, ParamInfo>>} params
 * @property {boolean} [readsText] It needs a vocabulary. So does a string in an `orTexts` list.
 * @property {boolean} [bans] It masks tokens for what they are, whatever their rank.
 * @property {boolean} [edits] It moves the logits of tokens for what they are.
 * @property {boolean} [cuts] It drops tokens by their rank or probability.
 * @property {Readonly<Record<string, number>>} [neutral] With these values it does nothing.
 * @property {boolean} [last] It learns from the draw, and must end the chain.
 * @property {boolean} [random] It tosses a coin of its own.
 */

/**
 * @typedef {'f32' | 'f16' | 'bf16'} Dtype
 * @typedef {ArrayBufferView & ArrayLike<number> & { [Symbol.toStringTag]: 'Float16Array' }} HalfArray
 * @typedef {Float32Array | Float64Array | HalfArray | Uint16Array | readonly number[]} Row
 * @typedef {ArrayLike<number | bigint>} Tokens
 *
 * @typedef {object} Embeddings A model's input embeddings, row-major. They are read in place.
 * @property {number} dim
 * @property {Row} data
 * @property {Dtype} [dtype] For a Uint16Array of raw bits.
 *
 * @typedef {{ readonly start: number, readonly end: number }} Tags Token ids.
 *
 * @typedef {object} Vocabulary Each token's bytes: see `createVocabulary` in logit-sieve/text.
 * @property {number} size One more than the highest id.
 * @property {(id: number | bigint) => Uint8Array} bytes A view of `data`, which may hold part of a
 *   character. It is empty for an id that has no token, such as one that pads a row.
 * @property {readonly number[]} endTokens The ids that end a reply, in order.
 * @property {readonly number[]} controlTokens The ids that are structure and not text, in order: end
 *   tokens, special tokens, and tags such as `</think>`.
 * @property {(id: number | bigint) => boolean} isControl
 * @property {(id: number | bigint) => boolean} isSpecial Whether a reply's text leaves it out.
 * @property {Tags | null} thinkingTags
 * @property {Tags | null} toolCallTags
 * @property {(ids: Tokens) => Vocabulary} withEndTokens The same, with these end tokens too.
 * @property {Uint8Array} data Every token's bytes, end to end.
 * @property {Uint32Array} offsets Where each token starts in `data`, and then where the last ends.
 * @property {Int32Array} unicode The tables of cases and letters, which the main entry goes without.
 *
 * @typedef {object} SamplerOptions
 * @property {Chain} [chain] Default [], plain sampling.
 * @property {number} [vocabSize] The length of a row. Otherwise the first row sets it.
 * @property {number} [tokenCount] Ids from here on are padding, and never drawn.
 * @property {Vocabulary} [vocabulary] For stages that read text. Gives `tokenCount` its default.
 * @property {number | bigint} [seed] Default from `crypto`.
 * @property {'error' | 'mask'} [nan] Default 'error'.
 * @property {number} [maxHistory] Tokens remembered. The default is the most, 2^20.
 * @property {Embeddings | import('./table-rows.js').QuantizedEmbeddings} [embeddings] For Top-W.
 * @property {WebAssembly.Module} [module] logit-sieve/sieve.wasm, compiled by the host.
 *
 * @typedef {object} RowOptions
 * @property {Int32Array | Uint32Array} [allowed] A grammar bitmask: bit t & 31 of word t >> 5.
 * @property {boolean} [allowedWins] Pass over a stage that would leave no token of `allowed`.
 * @property {Dtype} [dtype] For a Uint16Array of raw bits.
 *
 * @typedef {object} DrawOptions
 * @property {number} [uniform] In [0, 1), in place of the sampler's own.
 * @property {number} [logprobs] Fill `sampler.logprobs`, with this many top tokens.
 *
 * @typedef {object} TriesOptions
 * @property {number | bigint} [seed] By default the seed derives from the parent's.
 * @property {'stratified' | 'even'} [spacing] Default 'stratified'. 'even' finds a single right reply
 *   more often, but is not sure to match independent forks on every task.
 *
 * @typedef {{ logprob: number, top: { id: number, logprob: number }[] }} LogprobList
 * @typedef {object} Logprobs
 * @property {number} token
 * @property {LogprobList} model Under the row's own softmax, before `allowed`.
 * @property {LogprobList} chain Under the distribution that the token was drawn from.
 *
 * @typedef {{ ids: Uint32Array, probs: Float64Array }} Survivors
 *
 * @typedef {object} StageReport
 * @property {StageType} type
 * @property {number} kept How many tokens it hands on.
 * @property {number} mass The share of its incoming distribution that it kept.
 * @property {number} entropy In nats, of what it hands on.
 * @property {number | null} cutoff On the input's logit scale; null if the cut is no threshold.
 * @property {number} temperature What this stage divided by.
 *
 * @typedef {object} Trace
 * @property {StageReport[]} stages
 * @property {Int8Array} cutBy For each token, the index of the stage that cut it, or -1.
 */

export {};
