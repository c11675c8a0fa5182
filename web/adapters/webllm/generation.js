// One request's choices: a sampler for each, and their log-probabilities in OpenAI's format.
import { checkInteger } from '../../core/checks.js';
import { chainFor } from './chain.js';
import { Draws } from './draws.js';
import { endTokensOf, promptOf } from './pipeline.js';
import { mergeSettings } from './settings.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Logprobs } from '../../core/types.js' */
/** @import { Vocabulary } from '../../text/index.js' */
/** @import { ChatConfig, Pipeline } from './pipeline.js' */
/** @import { Settings } from './types.js' */

/**
 * @typedef {object} Model
 * @property {Pipeline} pipeline
 * @property {ChatConfig} config
 * @property {Vocabulary} vocabulary
 * @property {Sampler} sampler Never draws: each request forks it.
 * @property {Settings} defaults
 */

/** Each choice has a sampler from the start, so `n` needs a bound. */
const MAX_CHOICES = 1024;

/** OpenAI's value for a token too unlikely to rate. JSON has no -Infinity. */
const LEAST_LOGPROB = -9999;

const utf8 = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * @param {Logprobs} logprobs
 * @param {'model' | 'chain'} source
 * @param {Vocabulary} vocabulary
 */
function inOpenAIFormat(logprobs, source, vocabulary) {
  /** @param {{ id: number, logprob: number }} token */
  function entry({ id, logprob }) {
    const bytes = vocabulary.bytes(id);
    return {
      token: utf8.decode(bytes),
      bytes: [...bytes],
      logprob: Math.max(logprob, LEAST_LOGPROB),
    };
  }
  const { logprob, top } = logprobs[source];
  return { ...entry({ id: logprobs.token, logprob }), top_logprobs: top.map(entry) };
}

export class Generation {
  #model;
  #settings;
  #count;
  /** Has the request's chain and seed, and gives each choice its sampler. */
  #parent;
  /** @type {Sampler[] | undefined} */
  #samplers;
  /** @type {Draws | undefined} The current choice's. */
  #draws;
  /** @type {Logprobs[][]} For each choice begun, those not yet reported. */
  #logprobs = [];

  /**
   * @param {Model} model
   * @param {Settings[]} layers the request's settings, after any defaults of its page
   * @param {number} count of choices
   */
  constructor(model, layers, count) {
    this.#model = model;
    this.#settings = mergeSettings([model.defaults, ...layers]);
    this.#count = checkInteger('n', count, 1, MAX_CHOICES);
    this.#parent = model.sampler.fork({ seed: this.#settings.seed });
    this.#parent.setChain(chainFor(this.#settings, model.config, endTokensOf(model.pipeline)));
  }

  nextChoice() {
    this.#logprobs.push([]);
    this.#draws = undefined;
  }

  /** @param {Float32Array} logits */
  force(logits) {
    this.#draws ??= this.#startChoice();
    return this.#draws.force(logits);
  }

  /** @param {number} token */
  settle(token) {
    this.#draws?.settle(token);
  }

  #startChoice() {
    const { logprobs, top_logprobs = 0 } = this.#settings;
    const index = this.#logprobs.length - 1;
    this.#samplers ??= this.#createSamplers();
    return new Draws(this.#samplers[index], logprobs ? top_logprobs : undefined, (step) => {
      const entry = { ...step };
      this.#logprobs[index].push(entry);
      return entry;
    });
  }

  #createSamplers() {
    const parent = this.#parent;
    parent.accept(promptOf(this.#model.pipeline, this.#model.config), { prompt: true });
    if (this.#settings.tries) return parent.tries(this.#count);
    // The first choice draws as any sampler with that seed does.
    return Array.from({ length: this.#count }, (_, index) => (index ? parent.fork() : parent));
  }

  /**
   * Gives a response, or a stream's chunk, the log-probabilities of the tokens since the last. WebLLM
   * sends no chunk while a character is unfinished, so a chunk may have several.
   * @param {{ choices: { index: number, logprobs?: unknown }[] }} response
   */
  report({ choices }) {
    const { logprobs, logprobs_of = 'model' } = this.#settings;
    if (!logprobs) return;
    for (const choice of choices) {
      const steps = this.#logprobs[choice.index]?.splice(0) ?? [];
      const content = steps.map((step) =>
        inOpenAIFormat(step, logprobs_of, this.#model.vocabulary),
      );
      // WebLLM's closing chunk has no `logprobs`, where the others have null.
      if (content.length > 0 || 'logprobs' in choice) choice.logprobs = { content };
    }
  }
}
