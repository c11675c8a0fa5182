// Types only. Nothing imports this file at run time.

/**
 * @typedef {object} TemperatureStage Divides the logits.
 * @property {'temperature'} type
 * @property {number} value 0 is greedy.
 *
 * @typedef {object} TopKStage Keeps the k likeliest tokens.
 * @property {'topK'} type
 * @property {number} k 0 keeps all.
 *
 * @typedef {object} TopPStage Keeps the fewest likeliest tokens whose mass reaches p.
 * @property {'topP'} type
 * @property {number} p In [0, 1].
 * @property {number} [minKeep] Default 1.
 *
 * @typedef {object} MinPStage Keeps tokens at least p times as likely as the top one.
 * @property {'minP'} type
 * @property {number} p In [0, 1].
 * @property {number} [minKeep] Default 1.
 *
 * @typedef {object} EntroPStage Cuts deeper and heats more as the entropy near the top rises.
 * @property {'entroP'} type
 * @property {number} [d] Depth of the cut, beyond the entropy. Default 0.5.
 * @property {number} [lower] Lowest temperature. Default 0.7.
 * @property {number} [upper] Highest temperature. Default 2.
 * @property {number} [gap] How far below the top the entropy looks. Default 7.
 * @property {'logit' | 'probability'} [rule] Default 'logit'.
 *
 * @typedef {object} TopHStage Keeps the most tokens whose entropy stays within a share of the whole.
 * @property {'topH'} type
 * @property {number} [alpha] In [0, 1]. Default 0.4.
 * @property {'entropy' | 'transformers'} [rule] Default 'entropy', the paper's.
 *
 * @typedef {object} TopWStage Top-W as published. Needs `embeddings`, or `geometry: 0`.
 * @property {'topW'} type
 * @property {number} [lambda] Weight of the kept set's entropy. Default 2.2.
 * @property {number} [beta] Weight of the kept mass. Default 2.8.
 * @property {number} [geometry] Weight of the distance moved. Default 0.6.
 * @property {number} [pool] Default 1200.
 * @property {number} [warmP] Default 0.999.
 * @property {number} [rounds] Default 9.
 *
 * @typedef {object} TopWExactStage Top-W's true optimum. Needs `embeddings`, or `geometry: 0`.
 * @property {'topWExact'} type
 * @property {number} [lambda] Default 2.2.
 * @property {number} [beta] Default 2.8.
 * @property {number} [geometry] Default 1.
 * @property {number} [pool] At most 16. Default 12.
 *
 * @typedef {object} TypicalStage Keeps the tokens whose surprise is nearest the entropy.
 * @property {'typical'} type
 * @property {number} p The mass to keep.
 * @property {number} [minKeep] Default 1.
 *
 * @typedef {object} EpsilonStage Keeps tokens above a fixed probability.
 * @property {'epsilon'} type
 * @property {number} epsilon
 * @property {number} [minKeep] Default 1.
 *
 * @typedef {object} EtaStage Epsilon, lowered when the entropy is high.
 * @property {'eta'} type
 * @property {number} epsilon
 * @property {number} [minKeep] Default 1.
 *
 * @typedef {object} TopAStage Keeps tokens above a share of the squared top probability.
 * @property {'topA'} type
 * @property {number} a In [0, 1].
 * @property {number} [minKeep] Default 1.
 *
 * @typedef {object} TopNSigmaStage Keeps logits within n standard deviations of the top.
 * @property {'topNSigma'} type
 * @property {number} n
 *
 * @typedef {object} PLessStage Keeps tokens likelier than an average draw.
 * @property {'pLess'} type
 *
 * @typedef {object} XtcStage Sometimes drops all the likely tokens but the least of them.
 * @property {'xtc'} type
 * @property {number} probability
 * @property {number} [threshold] Default 0.1.
 * @property {number} [minKeep] Default 1.
 *
 * @typedef {object} DynamicTemperatureStage A temperature that rises with the entropy.
 * @property {'dynamicTemperature'} type
 * @property {number} value
 * @property {number} range
 * @property {number} [exponent] Default 1.
 *
 * @typedef {object} LogitBiasStage Shifts or bans chosen tokens.
 * @property {'logitBias'} type
 * @property {Record<number | string, number>} [bias] What to add, by token id.
 * @property {readonly number[]} [ban]
 *
 * @typedef {object} PenaltiesStage Lowers tokens that have been seen.
 * @property {'penalties'} type
 * @property {number} [repeat] Default 1.
 * @property {number} [frequency] Default 0.
 * @property {number} [presence] Default 0.
 * @property {number} [window] -1 is the whole history. Default 64.
 * @property {'all' | 'reply'} [scope] Default 'all'.
 *
 * @typedef {object} NoRepeatNgramStage Bans tokens that would repeat an n-gram.
 * @property {'noRepeatNgram'} type
 * @property {number} n
 *
 * @typedef {object} DryStage Lowers tokens that extend a repetition.
 * @property {'dry'} type
 * @property {number} multiplier
 * @property {number} [base] Default 1.75.
 * @property {number} [allowedLength] Default 2.
 * @property {number} [window] Default -1, the whole history.
 * @property {readonly (readonly number[])[]} [breakers] See `dryBreakers`.
 *
 * @typedef {object} MirostatStage Steers the text's surprise towards a target. Last in a chain.
 * @property {'mirostat'} type
 * @property {number} [tau] In bits. Default 5.
 * @property {number} [eta] Default 0.1.
 * @property {1 | 2} [version] Default 2.
 *
 * @typedef {object} AdaptivePStage Favours tokens whose probability is near a target. Last in a chain.
 * @property {'adaptiveP'} type
 * @property {number} target
 * @property {number} [decay] Default 0.9.
 */

/**
 * @typedef {TemperatureStage | TopKStage | TopPStage | MinPStage | EntroPStage | TopHStage
 *   | TopWStage | TopWExactStage | TypicalStage | EpsilonStage | EtaStage | TopAStage
 *   | TopNSigmaStage | PLessStage | XtcStage | DynamicTemperatureStage | LogitBiasStage
 *   | PenaltiesStage | NoRepeatNgramStage | DryStage | MirostatStage | AdaptivePStage} Stage
 * @typedef {Stage['type']} StageType
 * @typedef {readonly Stage[]} Chain
 */

/**
 * @typedef {object} ParamInfo
 * @property {'number' | 'integer' | 'choice' | 'biases' | 'tokens' | 'sequences'} type
 * @property {string} help
 * @property {unknown} [default] A parameter without one is required.
 * @property {number} [example] A common value of a required parameter.
 * @property {number} [min]
 * @property {number} [above] A minimum that is itself excluded.
 * @property {number} [max]
 * @property {readonly number[]} [usual] The span of a slider, where min and max are too wide.
 * @property {readonly string[]} [choices]
 *
 * @typedef {object} StageInfo
 * @property {string} label
 * @property {string} help
 * @property {Readonly<Record<string, ParamInfo>>} params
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
 * @typedef {object} SamplerOptions
 * @property {Chain} [chain] Default [], plain sampling.
 * @property {number} [vocabSize] The length of a row. Otherwise the first row sets it.
 * @property {number} [tokenCount] Ids from here on are padding, and never drawn.
 * @property {number | bigint} [seed] Default from `crypto`.
 * @property {'error' | 'mask'} [nan] Default 'error'.
 * @property {number} [maxHistory] Tokens remembered. Default 8192.
 * @property {Embeddings} [embeddings] For Top-W.
 * @property {WebAssembly.Module} [module] logit-sieve/sieve.wasm, compiled by the host.
 *
 * @typedef {object} RowOptions
 * @property {Int32Array | Uint32Array} [allowed] A grammar bitmask: bit t & 31 of word t >> 5.
 * @property {Dtype} [dtype] For a Uint16Array of raw bits.
 *
 * @typedef {object} DrawOptions
 * @property {number} [uniform] In [0, 1), in place of the sampler's own.
 * @property {number} [logprobs] Fill `sampler.logprobs`, with this many top tokens.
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
