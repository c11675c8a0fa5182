/**
 * How a text was split into passes, from its start to the first pass that is no longer whole. On a
 * model that mixes positions, two caches of a text agree only as far as their splits do.
 */
export class PassEnds {
  /** @type {number[]} */
  ends = [];

  /**
   * @param {number} start
   * @param {number} end
   */
  add(start, end) {
    if ((this.ends.at(-1) ?? 0) === start) this.ends.push(end);
  }

  /** @param {number} length */
  cut(length) {
    while ((this.ends.at(-1) ?? 0) > length) this.ends.pop();
  }

  clone() {
    return Object.assign(new PassEnds(), { ends: this.ends.slice() });
  }
}
