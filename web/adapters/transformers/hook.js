// The logits processor. It draws the token, and leaves a row from which the runtime's greedy search
// can pick no other.
import { arrayKind, mustBe } from '../../core/checks.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Logits, Mask, MaskRequest, StepOptions } from './types.js' */

/**
 * @typedef {object} Plan
 * @property {Sampler} source Each run forks it.
 * @property {number | bigint} [seed]
 * @property {readonly number[]} ends
 * @property {(inputIds: bigint[][]) => bigint[][]} promptsOf Without their padding.
 * @property {string[]} [inputs] What else each row's reply depends on: an encoder's input.
 * @property {(request: MaskRequest) => Mask | Promise<Mask>} [allowed]
 */

/** @typedef {{ tokens: number[], decoder: TextDecoder, end?: number }} Reply */

const F16_ONE = 0x3c00;

/** The batch of one `generate` loop. */
class Run {
  /** @type {Sampler[] | undefined} */
  #samplers;
  /** @type {Mask[] | undefined} */
  #awaitedMasks;
  #plan;
  #prompts;
  /** @type {Reply[]} */
  #replies;

  /**
   * @param {Plan & StepOptions} plan
   * @param {bigint[][]} inputIds
   */
  constructor(plan, inputIds) {
    this.#plan = plan;
    this.#prompts = plan.promptsOf(inputIds);
    this.#replies = inputIds.map(() => ({
      tokens: [],
      decoder: new TextDecoder('utf-8', { ignoreBOM: true }),
    }));
  }

  /** @param {number} vocabSize */
  #start(vocabSize) {
    const { source, seed, tries, inputs } = this.#plan;
    const first = source.fork({ seed });
    first.reset();
    const samplers = this.#prompts.map((_, row) => (row === 0 ? first : first.fork()));
    /** @type {Map<string, number[]>} */
    const groups = new Map();
    this.#prompts.forEach((prompt, row) => {
      // Placeholders for images and audio can lie outside the vocabulary.
      const text = prompt.filter((id) => id >= 0 && id < vocabSize);
      samplers[row].accept(text, { prompt: true });
      if (!tries) return;
      const key = `${inputs?.[row]} ${prompt}`;
      groups.set(key, [...(groups.get(key) ?? []), row]);
    });
    for (const rows of groups.values()) {
      if (rows.length === 1) continue;
      samplers[rows[0]].tries(rows.length).forEach((one, i) => (samplers[rows[i]] = one));
    }
    return samplers;
  }

  /** @param {number} batchIndex */
  #askMask(batchIndex) {
    const { tokens, end } = this.#replies[batchIndex];
    return end === undefined
      ? this.#plan.allowed?.({ batchIndex, tokens: [...tokens] })
      : undefined;
  }

  /** Gets the next step's masks ahead of it, since a processor cannot wait. */
  async awaitMasks() {
    const masks = [];
    // Each is copied at once, since a grammar may fill one buffer for every row.
    for (const row of this.#replies.keys()) {
      const mask = await this.#askMask(row);
      masks.push(arrayKind(mask) ? mask?.slice() : mask);
    }
    this.#awaitedMasks = masks;
  }

  /**
   * @param {number} batchIndex
   * @param {Sampler} sampler
   * @param {Logits['data']} row
   * @param {'f16'} [dtype]
   */
  #draw(batchIndex, sampler, row, dtype) {
    const { ends, logprobs, onStep } = this.#plan;
    const reply = this.#replies[batchIndex];
    const mask = this.#awaitedMasks ? this.#awaitedMasks[batchIndex] : this.#askMask(batchIndex);
    if (mask instanceof Promise) {
      throw mustBe("allowed's result", 'a mask (only withSampling can wait for one)', mask);
    }
    const token = sampler.sample(row, { dtype, logprobs, allowed: mask ?? undefined });
    if (ends.includes(token)) reply.end = token;
    const position = reply.tokens.push(token) - 1;
    const bytes = sampler.vocabulary?.bytes(token);
    onStep?.({
      batchIndex,
      position,
      token,
      text: bytes ? reply.decoder.decode(bytes, { stream: true }) : null,
      logits: sampler.logits.slice(),
      logprobs: sampler.logprobs,
    });
    return token;
  }

  /** @param {Logits} logits */
  step({ dims, data }) {
    const vocabSize = dims[dims.length - 1];
    const isBits = arrayKind(data) === 'Uint16Array';
    this.#samplers ??= this.#start(vocabSize);
    this.#samplers.forEach((sampler, i) => {
      const row = data.subarray(i * vocabSize, (i + 1) * vocabSize);
      const token = this.#replies[i].end ?? this.#draw(i, sampler, row, isBits ? 'f16' : undefined);
      // Version 3 compares raw f16 bits as integers, among which -Infinity would be the largest.
      row.fill(isBits ? 0 : -Infinity);
      row[token] = isBits ? F16_ONE : 0;
    });
  }
}

/**
 * Something for each `generate` loop. The runtime has no reset call, but `inputIds` is one array
 * for the whole of a loop.
 * @template T
 * @param {(inputIds: bigint[][]) => T} start called before the loop's first token is added
 * @returns {(inputIds: bigint[][]) => T}
 */
export function perLoop(start) {
  const started = new WeakMap();
  return (inputIds) => {
    if (!started.has(inputIds)) started.set(inputIds, start(inputIds));
    return started.get(inputIds);
  };
}

/** @param {Plan & StepOptions} plan */
export function createHook(plan) {
  const runOf = perLoop((inputIds) => new Run(plan, inputIds));
  return {
    /** @type {import('./types.js').Processor} */
    draw(inputIds, logits) {
      runOf(inputIds).step(logits);
      return logits;
    },
    awaitMasks: (/** @type {bigint[][]} */ inputIds) => runOf(inputIds).awaitMasks(),
  };
}

/** Leaves the draw, and the penalties that a chain has its own stages for, to the hook. */
export const GREEDY = {
  do_sample: false,
  num_beams: 1,
  num_return_sequences: 1,
  repetition_penalty: 1,
  no_repeat_ngram_size: 0,
};
