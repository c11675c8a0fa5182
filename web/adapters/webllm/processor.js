// A LogitProcessor for WebLLM's registry, which the app sets up before each request.
import { MAX_VOCAB, checkInteger, checkKeys, checkTokens } from '../../core/checks.js';
import { createSampler } from '../../core/create.js';
import { forceToken, logprobsOf } from './force.js';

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

export class Processor {
  #sampler;
  /** @type {number | undefined} Until WebLLM emits a token. */
  #drawn;
  /** @type {number[]} */
  #prompt = [];
  #replied = false;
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

    this.#prompt = ids;
    this.#topCount = logprobs;
    this.#logprobs = [];
    this.#choice = 0;
    this.#rewind(sampler);
  }

  /**
   * What `begin({ logprobs })` has recorded since the last call: an entry for each token.
   * @returns {Promise<TokenLogprobs[]>}
   */
  async takeLogprobs() {
    return this.#logprobs.splice(0);
  }

  /** @param {Sampler} sampler */
  #rewind(sampler) {
    // Until the first row, `begin` cannot tell which ids lie outside the vocabulary.
    const known = this.#prompt.filter((id) => id < (sampler.vocabSize ?? MAX_VOCAB));
    sampler.reset();
    sampler.accept(known, { prompt: true });
    this.#sampler = sampler;
    this.#drawn = undefined;
    this.#replied = false;
  }

  /**
   * @param {Float32Array} logits
   * @returns {Float32Array}
   */
  processLogits(logits) {
    // A caller that reports no token has taken the one that was forced.
    if (this.#drawn !== undefined) this.processSampledToken(this.#drawn);
    this.#drawn = this.#sampler.draw(logits, { logprobs: this.#topCount });
    const { logprobs } = this.#sampler;
    if (logprobs) this.#logprobs.push({ choice: this.#choice, ...logprobs });
    return forceToken(logits, this.#drawn);
  }

  /** @param {number} token */
  processSampledToken(token) {
    if (this.#drawn === undefined) this.#sampler.accept([token]);
    else {
      const logprobs = logprobsOf(this.#sampler, this.#drawn, token);
      this.#sampler.commit(token);
      Object.assign(this.#logprobs.at(-1) ?? {}, logprobs);
    }
    this.#drawn = undefined;
    this.#replied = true;
  }

  /**
   * WebLLM also calls this inside a request, and between the choices of `n: 2`. So it goes back to
   * the prompt, and lets the random stream go on.
   */
  resetState() {
    if (this.#replied) this.#choice++;
    this.#rewind(this.#sampler);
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
