// A queue for something that only a few may use at a time. One that has stalled, or was dropped
// without being closed, loses its turn once another is waiting.

/**
 * @typedef {object} Pause
 * @property {number} until the time at which the turn may be taken away
 * @property {ReturnType<typeof setTimeout>} [timer]
 */

/** @template Who */
export class Turns {
  #capacity;
  #onEnd;
  /** @type {Map<Who, Pause | undefined>} */
  #holders = new Map();
  /** @type {Map<Who, (hasTurn: boolean) => void>} in order of arrival */
  #waiting = new Map();

  /**
   * @param {number} capacity
   * @param {(who: Who) => void} [onEnd] called when a turn ends, for any reason
   */
  constructor(capacity, onEnd) {
    this.#capacity = capacity;
    this.#onEnd = onEnd;
  }

  /**
   * Takes a turn or goes on with one, if that needs no wait.
   * @param {Who} who
   */
  tryTake(who) {
    if (!this.#holders.has(who) && this.#holders.size >= this.#capacity) return false;
    clearTimeout(this.#holders.get(who)?.timer);
    this.#holders.set(who, undefined);
    return true;
  }

  /**
   * @param {Who} who
   * @returns {Promise<boolean>} false if it was released while it waited
   */
  async take(who) {
    if (this.tryTake(who)) return true;
    return new Promise((resolve) => {
      this.#waiting.set(who, resolve);
      this.#setTimers();
    });
  }

  /**
   * Lets the turn go to another, unless it is taken again within `ms`.
   * @param {Who} who
   * @param {number} ms
   */
  pause(who, ms) {
    if (!this.#holders.has(who)) return;
    clearTimeout(this.#holders.get(who)?.timer);
    this.#holders.set(who, { until: Date.now() + ms });
    this.#setTimers();
  }

  /**
   * Ends a turn, or the wait for one.
   * @param {Who} who
   */
  release(who) {
    this.#endWait(who, false);
    clearTimeout(this.#holders.get(who)?.timer);
    if (!this.#holders.delete(who)) return;
    this.#onEnd?.(who);
    const [next] = this.#waiting.keys();
    if (!next) return;
    this.#holders.set(next, undefined);
    this.#endWait(next, true);
  }

  /**
   * @param {Who} who
   * @param {boolean} hasTurn
   */
  #endWait(who, hasTurn) {
    this.#waiting.get(who)?.(hasTurn);
    if (this.#waiting.delete(who)) this.#setTimers();
  }

  /** Timers run only while somebody waits, so a pause costs nothing to a loop that is alone. */
  #setTimers() {
    for (const [who, pause] of this.#holders) {
      if (!pause) continue;
      if (this.#waiting.size > 0) {
        pause.timer ??= setTimeout(() => this.release(who), Math.max(pause.until - Date.now(), 0));
      } else {
        clearTimeout(pause.timer);
        pause.timer = undefined;
      }
    }
  }
}
