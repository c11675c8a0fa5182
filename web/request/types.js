// Types only: the keys that mean the same in every front end.

/**
 * @typedef {Int32Array | Uint32Array | null | undefined} Mask Bit t & 31 of word t >> 5 allows token t.
 * @typedef {(reply: readonly number[], context: { index: number }) => Mask | Promise<Mask>} Allowed
 */

/**
 * @typedef {object} SamplingKeys
 * @property {import('../core/types.js').Chain} chain Stages to run in place of the model's defaults.
 * @property {boolean} do_sample
 * @property {number} temperature 0 is greedy.
 * @property {number} top_k Keeps the k likeliest tokens.
 * @property {number} top_p
 * @property {number} min_p Keeps tokens at least this many times as likely as the top one.
 * @property {number} top_h
 * @property {number} top_a
 * @property {number} top_n_sigma
 * @property {number} typical_p
 * @property {number} epsilon_cutoff
 * @property {number} eta_cutoff
 * @property {number} xtc_probability
 * @property {number} xtc_threshold
 * @property {0 | 1 | 2} mirostat
 * @property {number} mirostat_tau
 * @property {number} mirostat_eta
 * @property {number} repetition_penalty
 * @property {number} frequency_penalty
 * @property {number} presence_penalty
 * @property {number} no_repeat_ngram_size
 * @property {number} dry_multiplier
 * @property {number} dry_base
 * @property {number} dry_allowed_length
 * @property {readonly string[]} dry_sequence_breakers
 * @property {Record<string, number>} logit_bias What to add, by token id.
 * @property {readonly number[]} suppress_tokens
 * @property {readonly string[]} banned_strings Phrases that no word of the reply begins, in any case.
 * @property {readonly string[]} bad_words The same, in just the case given.
 * @property {number} min_tokens The reply does not end before it has this many.
 * @property {number} thinking_budget Closes the thinking after this many tokens.
 * @property {number} thinking_token_budget The same.
 * @property {string} thinking_start_token By default the vocabulary's tag.
 * @property {string} thinking_end_token
 */

/**
 * @typedef {object} ReplyKeys
 * @property {number | bigint} seed
 * @property {number} n How many replies.
 * @property {boolean} tries Spreads them over the possible replies.
 * @property {number} max_tokens
 * @property {string | readonly string[]} stop The answer ends before any of these.
 * @property {readonly string[]} stop_strings The same.
 * @property {readonly number[]} stop_token_ids End tokens besides the model's.
 * @property {AbortSignal} signal Ends the reply where it is.
 * @property {Allowed | Int32Array | Uint32Array} allowed The mask for each next token.
 * @property {object | boolean} schema A JSON Schema, or a Zod schema, which the answer fits.
 * @property {RegExp | string} regex The whole answer matches it.
 * @property {readonly string[]} choices The answer is one of them.
 * @property {boolean} loose Allows every key that the schema does, and white space.
 * @property {{ type?: string, [key: string]: unknown }} response_format As in OpenAI's API.
 * @property {boolean | number} logprobs Reports log-probabilities, with this many top tokens.
 * @property {number} top_logprobs That number, beside `logprobs: true`.
 */

/**
 * Each may be left out, or null.
 * @template Keys
 * @typedef {{ [Key in keyof Keys]?: Keys[Key] | null }} Optional
 */

/** @typedef {Optional<SamplingKeys & ReplyKeys>} RequestOptions */

export {};
