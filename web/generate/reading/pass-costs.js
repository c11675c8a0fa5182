// What a pass over several positions costs on this model and this machine, learned by timing. The
// cost is seldom linear, so each octave of sizes has an estimate of its own.

/** What one more position is taken to add before any is timed, as a fraction of a single pass. */
const FIRST_ESTIMATE = 0.1;
const LEAST_ESTIMATE = 0.03;
/** Added to every time, so that the clock's own noise decides nothing. */
const NOISE_MS = 1;
const SAMPLES = 5;
/** In passes. A size that once looked costly is tried again after this many. */
const MEMORY = 300;

/** @param {number} positions */
const octaveOf = (positions) => 32 - Math.clz32(positions - 1);

/** The last few measurements of one thing. */
export class Samples {
  /** @type {number[]} */
  #values = [];
  /** @type {number | undefined} */
  median;

  /** @param {number} value */
  add(value) {
    this.#values = [...this.#values, value].slice(-SAMPLES);
    this.median = this.#values.toSorted((a, b) => a - b)[(this.#values.length - 1) >> 1];
  }
}

export class PassCosts {
  #single = new Samples();
  /** @type {{ extra: Samples, lastPass: number }[]} by octave */
  #octaves = [];
  #passes = 0;

  /** The time of a pass over one position, if one has been timed. */
  get singleMs() {
    return this.#single.median;
  }

  /**
   * @param {number} positions
   * @param {number} ms
   */
  observe(positions, ms) {
    this.#passes++;
    if (positions === 1) return this.#single.add(ms + NOISE_MS);
    if (this.singleMs === undefined) return;
    const octave = octaveOf(positions);
    const extra = this.#recent(octave) ?? new Samples();
    extra.add(((ms + NOISE_MS) / this.singleMs - 1) / (positions - 1));
    this.#octaves[octave] = { extra, lastPass: this.#passes };
  }

  /**
   * As a multiple of a single pass.
   * @param {number} positions
   */
  of(positions) {
    const octave = octaveOf(positions);
    // An untimed size gets the benefit of the doubt, or it would never be timed.
    let hope = FIRST_ESTIMATE;
    for (let smaller = 1; smaller < octave; smaller++) {
      hope = Math.min(hope, this.#recent(smaller)?.median ?? hope);
    }
    return 1 + (positions - 1) * Math.max(this.#recent(octave)?.median ?? hope, LEAST_ESTIMATE);
  }

  /** @param {number} octave */
  #recent(octave) {
    const timed = this.#octaves[octave];
    return timed && this.#passes - timed.lastPass < MEMORY ? timed.extra : undefined;
  }
}
