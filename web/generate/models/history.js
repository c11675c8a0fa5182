// The tokens of one sequence, and the caches from which it can go on.
//
// Keys and values in main memory are simply cut short at a rewind. A recurrent state cannot be cut,
// and a cache on the GPU would have to be downloaded first. For those, earlier caches are kept as
// checkpoints, and the tokens since the last one are read again.
import { PassEnds } from './pass-ends.js';

/** @import { View } from './cache.js' */

/** Checkpoints of a recurrent state stand at least this many tokens apart, but for the newest. */
const SPACING = 32;
const RECURRENT_CHECKPOINTS = 3;

export class History {
  /** @type {number[]} */
  tokens = [];
  passes = new PassEnds();
  /** @type {View[]} oldest first */
  #checkpoints = [];

  /** The newest checkpoint. After a rewind it may be short of `tokens`. */
  get view() {
    return this.#checkpoints.at(-1);
  }

  get cachedLength() {
    return this.view?.length ?? 0;
  }

  fork() {
    const copy = new History();
    copy.tokens = this.tokens.slice();
    copy.passes = this.passes.clone();
    copy.#checkpoints = this.#checkpoints.slice();
    for (const { cache } of this.#checkpoints) cache.retain();
    return copy;
  }

  /** @param {View} newest what a pass made of the last checkpoint and further tokens */
  add(newest) {
    const { cache } = newest;
    const checkpoints = this.#checkpoints;
    if (cache.rows === 1) this.passes.add(this.cachedLength, newest.length);
    cache.retain();
    const most = cache.canBeCut ? (cache.isInMemory ? 0 : 1) : RECURRENT_CHECKPOINTS;
    const [before, last] = checkpoints.slice(-3, -1);
    if (last && last.length - before.length < SPACING) checkpoints.splice(-2, 1)[0].cache.release();
    while (checkpoints.length > most) checkpoints.shift()?.cache.release();
    checkpoints.push(newest);
  }

  /**
   * Forgets what is cached beyond `length`, and keeps the tokens.
   * @param {number} length
   */
  cutCache(length) {
    while (this.cachedLength > length) {
      const newest = /** @type {View} */ (this.#checkpoints.pop());
      const isLastChance = this.#checkpoints.length === 0 && length > 0 && newest.cache.canBeCut;
      if (isLastChance) this.#checkpoints.push({ ...newest, length });
      else newest.cache.release();
    }
    this.passes.cut(this.cachedLength);
  }

  /** @param {number} length */
  rewind(length) {
    this.tokens.length = length;
    this.cutCache(length);
  }
}
