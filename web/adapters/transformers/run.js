// The replies of one of the runtime's `generate` loops, a row of the batch for each.
import { arrayKind } from '../../core/checks.js';
import { Reply, askMask } from '../../reply/reply.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Prepared } from '../../reply/prepare.js' */

const F16_ONE = 0x3c00;

export class Run {
  /** @type {Reply[]} Empty until the first row tells the vocabulary's size. */
  replies = [];
  /** @type {(Uint32Array | undefined)[]} */
  #masks = [];
  #request;
  #batch;

  /**
   * @param {Prepared} request
   * @param {object} batch
   * @param {bigint[][]} batch.prompts without their padding
   * @param {string[]} [batch.inputs] what else each row's reply depends on: an encoder's input
   * @param {number} batch.promptWidth with the padding
   * @param {number} batch.maxTokens
   * @param {number} batch.filler the token for rows that have ended
   */
  constructor(request, batch) {
    this.#request = request;
    this.promptWidth = batch.promptWidth;
    this.#batch = batch;
  }

  /** @param {number} vocabSize */
  #start(vocabSize) {
    const { sampler: source, seed, tries } = this.#request;
    const { inputs, maxTokens } = this.#batch;
    // Placeholders for images and audio can lie outside the vocabulary.
    const prompts = this.#batch.prompts.map((ids) =>
      ids.map(Number).filter((id) => id >= 0 && id < vocabSize),
    );
    const first = source.fork({ seed });
    /** @type {Sampler[]} */
    const samplers = prompts.map((_, row) => (row === 0 ? first : first.fork()));
    /** @type {Map<string, number[]>} */
    const groups = new Map();
    prompts.forEach((prompt, row) => {
      samplers[row].accept(prompt, { prompt: true });
      const key = tries ? `${inputs?.[row]} ${prompt}` : String(row);
      groups.set(key, [...(groups.get(key) ?? []), row]);
    });
    for (const rows of groups.values()) {
      if (rows.length === 1) continue;
      samplers[rows[0]].tries(rows.length).forEach((one, i) => (samplers[rows[i]] = one));
    }
    this.replies = samplers.map(
      (sampler, index) =>
        new Reply(this.#request, { sampler, prompt: prompts[index], index, maxTokens }),
    );
  }

  /** Gets the next step's masks ahead of it, since a logits processor cannot wait. */
  async askMasks() {
    for (const row of this.#batch.prompts.keys()) {
      const { tokens = [], isEnded = false } = this.replies[row] ?? {};
      if (!isEnded) this.#masks[row] = await askMask(this.#request, tokens, row);
    }
  }

  /**
   * Draws each row's token, and leaves logits from which a greedy search can pick no other.
   * @param {{ dims: number[], data: Float32Array | Uint16Array }} logits [batch, vocab]
   */
  step({ dims, data }) {
    const vocabSize = dims[dims.length - 1];
    const isBits = arrayKind(data) === 'Uint16Array';
    if (this.replies.length === 0) this.#start(vocabSize);
    const ended = this.ended();
    this.replies.forEach((reply, i) => {
      const row = data.subarray(i * vocabSize, (i + 1) * vocabSize);
      const last = reply.tokens.at(-1) ?? -1;
      let token = this.#request.endTokens.includes(last) ? last : this.#batch.filler;
      if (!ended[i]) {
        token = reply.draw(row, { mask: this.#masks[i], dtype: isBits ? 'f16' : undefined });
        reply.add(token);
      }
      // Version 3 compares raw f16 bits as integers, among which -Infinity would be the largest.
      row.fill(isBits ? 0 : -Infinity);
      row[token] = isBits ? F16_ONE : 0;
    });
  }

  /** @returns {boolean[]} for each row, whether it is over */
  ended() {
    return this.replies.map(({ isEnded }) => isEnded || Boolean(this.#request.signal?.aborted));
  }
}
