// Calls a custom stage's function for the wasm.
import * as abi from '../generated/abi.js';
import { SieveError } from './errors.js';

/** @import { Heap } from './heap.js' */

/**
 * Such as `logits.map(...)`, whose edits would be lost in silence.
 * @param {unknown} result
 * @param {Float64Array} logits
 */
const isEditedCopy = (result, logits) =>
  result instanceof Float64Array &&
  result.length === logits.length &&
  result.some((logit, rank) => !Object.is(logit, logits[rank]));

export class CustomCalls {
  /** @type {unknown} */
  #error;

  /**
   * Returns 0 if the function threw. The error waits here, so that the C code can return in order.
   * @param {Heap} heap
   * @param {any} stage
   * @param {number} step the address of a sieve_custom_step
   */
  apply(heap, { apply }, step) {
    const field = (/** @type {number} */ offset) => heap.word(step + offset);
    const count = field(abi.STEP_COUNT);
    const target = heap.doublesAt(field(abi.STEP_LOGITS), count);
    // Copies, so that the function may keep them, and cannot damage the sampler.
    const logits = target.slice();
    const given = Object.freeze({
      ids: heap.wordsAt(field(abi.STEP_IDS), count).slice(),
      logits,
      history: heap.wordsAt(field(abi.STEP_HISTORY), field(abi.STEP_HISTORY_LENGTH)).slice(),
      replyLength: field(abi.STEP_REPLY_LENGTH),
    });
    try {
      const result = apply(given);
      if (result?.then || isEditedCopy(result, logits)) {
        const message = 'a custom stage must edit logits in place, and at once';
        throw new SieveError(
          'INVALID_OPTION',
          `${message}: it returned a promise or an edited copy`,
        );
      }
      target.set(logits);
      return 1;
    } catch (error) {
      this.#error = error;
      return 0;
    }
  }

  takeError() {
    const error = this.#error;
    this.#error = undefined;
    return error;
  }
}
