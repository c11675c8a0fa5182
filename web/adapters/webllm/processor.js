// WebLLM's LogitProcessor. It draws the token, and leaves a row from which WebLLM's own sampler can
// draw no other.
import { MAX_VOCAB, checkInteger, checkKeys, checkTokens } from '../../core/checks.js';
import { createSampler } from '../../core/create.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Chain, Logprobs, SamplerOptions, Tokens } from '../../core/types.js' */

/**
 * @typedef {object} BeginOptions
 * @property {Chain} [chain] By default the chain stays.
 * @property {number | bigint} [seed] By default the random stream goes on.
 * @property {Tokens} [prompt] Token ids for the history. Default none.
 * @property {number} [logprobs] Record log-probabilities, with this many top tokens.
 *
 * @typedef {Logprobs & { choice: number }} TokenLogprobs `choice` counts replies since `begin`.
 */

/** Finite, since WGSL may assume that nothing is infinite, and too low for any `logit_bias`. */
const EXCLUDED = -1e30;

export class Processor {
  #sampler;
  /** @type {number[]} */
  #prompt = [];
  /** @type {number[]} */
  #reply = [];
  /** @type {number | undefined} */
  #drawn;
  #choice = 0;
  /** @type {number | undefined} */
  #topCount;
  /** @type {TokenLogprobs[]} */
  #logprobs = [];

  /** @param {Sampler} sampler */
  constructor(sampler) {
    this.#sampler = sampler;
  }

  /**
   * Sets up the next reply. Call it between requests. If it fails, nothing has changed.
   * @param {BeginOptions} [options]
   */
  async begin(options = {}) {
    checkKeys('options', options, ['chain', 'seed', 'prompt', 'logprobs']);
    const { chain, seed, prompt = [], logprobs } = options;
    if (logprobs !== undefined) checkInteger('logprobs', logprobs, 0, MAX_VOCAB);
    const sampler = this.#sampler.clone();
    const ids = checkTokens('prompt', prompt, sampler.vocabSize ?? MAX_VOCAB, 'BAD_TOKEN');
    if (chain !== undefined) sampler.setChain(chain);
    sampler.reset({ seed });

    this.#sampler = sampler;
    this.#prompt = ids;
    this.#topCount = logprobs;
    this.#logprobs = [];
    this.#choice = 0;
    this.#rewind();
  }

  /**
   * What `begin({ logprobs })` has recorded since the last call: an entry for each token.
   * @returns {Promise<TokenLogprobs[]>}
   */
  async takeLogprobs() {
    return this.#logprobs.splice(0);
  }

  #rewind() {
    const sampler = this.#sampler;
    // Until the first row, `begin` cannot tell which ids lie outside the vocabulary.
    const known = this.#prompt.filter((id) => id < (sampler.vocabSize ?? MAX_VOCAB));
    sampler.reset();
    sampler.accept(known, { prompt: true });
    this.#reply = [];
    this.#drawn = undefined;
  }

  /**
   * @param {Float32Array} logits
   * @returns {Float32Array}
   */
  processLogits(logits) {
    const token = this.#sampler.sample(logits, { logprobs: this.#topCount });
    const { logprobs } = this.#sampler;
    if (logprobs) this.#logprobs.push({ choice: this.#choice, ...logprobs });
    this.#drawn = token;
    logits.fill(EXCLUDED);
    logits[token] = 0;
    return logits;
  }

  /** @param {number} token */
  processSampledToken(token) {
    const drawn = this.#drawn;
    this.#drawn = undefined;
    this.#reply.push(token);
    if (token === drawn) return;
    // Something overruled the draw. The history must hold what the model will read.
    const reply = this.#reply;
    this.#rewind();
    this.#sampler.accept(reply);
    this.#reply = reply;
  }

  /**
   * WebLLM also calls this inside a request, and between the choices of `n: 2`. So it goes back to
   * the prompt, and lets the random stream go on.
   */
  resetState() {
    if (this.#reply.length > 0) this.#choice++;
    this.#rewind();
  }
}

/**
 * A processor for one model, to put in an engine's `logitProcessorRegistry`.
 * @param {SamplerOptions} [options]
 * @returns {Promise<Processor>}
 */
export async function createProcessor(options) {
  return new Processor(await createSampler(options));
}
