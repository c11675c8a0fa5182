// One request's choices, which WebLLM writes one after another.
import { samplersOfReplies } from '../../reply/prepare.js';
import { Reply, askMask } from '../../reply/reply.js';
import { forceToken, logprobsOf } from './force.js';
import { inOpenAIFormat } from './logprobs.js';
import { dropsLeadingSpace, hookStep, promptOf, roomIn } from './pipeline.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Logprobs, Vocabulary } from '../../core/types.js' */
/** @import { Prepared } from '../../reply/prepare.js' */
/** @import { ChatConfig, Pipeline } from './pipeline.js' */

export class Choices {
  #request;
  #model;
  /** @type {Sampler[] | undefined} */
  #samplers;
  /** @type {{ reply?: Reply, logprobs: Logprobs[] }[]} Those begun, and what they have to report. */
  #choices = [];

  /**
   * @param {Prepared} request
   * @param {{ pipeline: Pipeline, config: ChatConfig, vocabulary: Vocabulary }} model
   */
  constructor(request, model) {
    this.#request = request;
    this.#model = model;
  }

  begin() {
    this.#choices.push({ logprobs: [] });
  }

  /**
   * WebLLM's text of the current reply, without special tokens, or an end that may yet turn out to
   * be a stop string.
   * @param {string} message
   */
  shown(message) {
    const { stop, vocabulary = this.#model.vocabulary } = this.#request;
    const { tokens, text } = this.#choices.at(-1)?.reply ?? {};
    if (!tokens) return '';
    const isHidden = (/** @type {number} */ token) =>
      vocabulary.isSpecial(token) && !vocabulary.endTokens.includes(token);
    for (const token of new Set(tokens.filter(isHidden))) {
      message = message.replaceAll(new TextDecoder().decode(vocabulary.bytes(token)), '');
    }
    const held = stop.length > 0 && !this.#model.pipeline.stopped() && text?.untaken;
    return held && message.endsWith(held) ? message.slice(0, -held.length) : message;
  }

  /** WebLLM has the whole prompt only once it has begun the reply. */
  #startReply(/** @type {number} */ maxTokens) {
    const { sampler } = this.#request;
    const { pipeline, config, vocabulary } = this.#model;
    const prompt = promptOf(pipeline, config);
    if (!this.#samplers) {
      sampler.accept(prompt, { prompt: true });
      this.#samplers = samplersOfReplies(sampler, this.#request);
    }
    const index = this.#choices.length - 1;
    return new Reply(this.#request, {
      sampler: this.#samplers[index],
      prompt,
      index,
      maxTokens: roomIn(pipeline, config, maxTokens),
      dropLeadingSpace: dropsLeadingSpace(pipeline, vocabulary),
    });
  }

  /**
   * Runs one of WebLLM's steps for the current choice.
   * @param {{ max_tokens?: number | null }} genConfig the options that WebLLM made of the request
   * @param {(genConfig: object) => Promise<void>} step
   */
  async step(genConfig, step) {
    const { maxTokens = genConfig.max_tokens ?? Infinity, signal, grammar } = this.#request;
    const { pipeline } = this.#model;
    const index = this.#choices.length - 1;
    const choice = this.#choices[index];
    const mask = await askMask(this.#request, choice.reply?.tokens ?? [], index);
    if (signal?.aborted) {
      // WebLLM can stop only a reply that it has begun. The token that it draws is not shown.
      if (!choice.reply) await step({ ignore_eos: true });
      return pipeline.triggerStop();
    }
    /** @type {{ max_tokens?: number, stop: string[] }} */
    const config = { ...genConfig, max_tokens: maxTokens, stop: [] };
    const { stopTokens, stopStr } = pipeline;
    // The template's stop strings must not cut a grammar's text short.
    if (grammar) pipeline.stopStr = [];
    let drawn = 0;
    const hook = {
      force: (/** @type {Float32Array} */ logits) => {
        drawn = (choice.reply ??= this.#startReply(maxTokens)).draw(logits, { mask });
        return forceToken(logits, drawn);
      },
      settle: (/** @type {number} */ token) => {
        const reply = /** @type {Reply} */ (choice.reply);
        const logprobs = logprobsOf(reply.sampler, drawn, token);
        if (logprobs) choice.logprobs.push(logprobs);
        reply.add(token, logprobs);
        // WebLLM next looks for its end tokens, and cuts the text at the last stop string.
        const stop = reply.text?.findStop();
        if (stop) config.stop = [stop.tail];
        else if (reply.isEnded) pipeline.stopTokens = [...stopTokens, token];
      },
    };
    await hookStep(pipeline, hook, () => step(config)).finally(() => {
      Object.assign(pipeline, { stopTokens, stopStr });
    });
    if (signal?.aborted) pipeline.triggerStop();
  }

  /**
   * Adds what we know to a response, or to a stream's chunk. WebLLM sends no chunk while a character
   * is unfinished, so a chunk may have several tokens.
   * @param {{ choices: { index: number, logprobs?: unknown, was_limited?: boolean }[] }} response
   */
  report({ choices }) {
    const { logprobs, logprobsOf: source, grammar } = this.#request;
    for (const choice of choices) {
      const { reply, logprobs: steps = [] } = this.#choices[choice.index] ?? {};
      if (grammar) choice.was_limited = reply?.wasLimited;
      if (logprobs === undefined) continue;
      const { vocabulary } = this.#model;
      const content = steps.splice(0).map((step) => inOpenAIFormat(step, source, vocabulary));
      // WebLLM's closing chunk has no `logprobs`, where the others have null.
      if (content.length > 0 || 'logprobs' in choice) choice.logprobs = { content };
    }
  }
}
