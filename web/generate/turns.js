// Lets several loops share a model. One that keeps asking keeps the model, since a change of turn
// costs its cache; one that has stalled, or was dropped without being closed, holds nobody up.

const PATIENCE_MS = 25;

export class Turns {
  /** @type {object | undefined} */
  #holder;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Set<() => void>} */
  #waiting = new Set();

  /**
   * Takes the turn, if nobody else has it.
   * @param {object} who
   */
  tryTake(who) {
    if ((this.#holder ??= who) !== who) return false;
    clearTimeout(this.#timer);
    return true;
  }

  /**
   * @param {object} who
   * @param {AbortSignal} [signal]
   * @returns {Promise<boolean>} false if aborted first
   */
  async take(who, signal) {
    while (!signal?.aborted) {
      if (this.tryTake(who)) return true;
      await new Promise((resolve) => {
        const wake = () => {
          this.#waiting.delete(wake);
          signal?.removeEventListener('abort', wake);
          resolve(undefined);
        };
        this.#waiting.add(wake);
        signal?.addEventListener('abort', wake);
      });
    }
    return false;
  }

  /**
   * Gives the turn up unless it is taken again soon.
   * @param {object} who
   */
  pause(who) {
    this.#timer = setTimeout(() => this.release(who), PATIENCE_MS);
  }

  /** @param {object} who */
  release(who) {
    if (this.#holder !== who) return;
    clearTimeout(this.#timer);
    this.#holder = undefined;
    for (const wake of this.#waiting) wake();
  }
}
