// What a careful developer would write in JS: typed arrays, no allocation, no sort of the whole row.

/** @param {Float32Array} row */
function topIndex(row) {
  let best = 0;
  let top = row[0];
  for (let i = 1; i < row.length; i++) {
    if (row[i] > top) top = row[(best = i)];
  }
  return best;
}

class PlainSampler {
  count = 0;
  temperature = 1;
  listed = false;
  top = 0;

  /** @param {number} length */
  constructor(length) {
    /** @type {Float32Array} */
    this.row = new Float32Array(length);
    this.ids = new Int32Array(length);
    this.weights = new Float64Array(length);
  }

  /** @param {number} bar */
  keepFrom(bar) {
    const { row, ids } = this;
    let count = 0;
    if (this.listed) {
      for (let i = 0; i < this.count; i++) if (row[ids[i]] >= bar) ids[count++] = ids[i];
    } else {
      for (let i = 0; i < row.length; i++) if (row[i] >= bar) ids[count++] = i;
    }
    this.count = count;
    this.listed = true;
  }

  /** One pass, inserting into a short sorted list. @param {number} k */
  keepFirst(k) {
    const { row, ids } = this;
    let count = 0;
    let bar = -Infinity;
    for (let i = 0; i < row.length; i++) {
      if (row[i] <= bar) continue;
      let place = count < k ? count++ : k - 1;
      for (; place > 0 && row[ids[place - 1]] < row[i]; place--) ids[place] = ids[place - 1];
      ids[place] = i;
      if (count === k) bar = row[ids[k - 1]];
    }
    this.top = row[ids[0]];
    this.count = count;
    this.listed = true;
  }

  weigh() {
    if (!this.listed) this.keepFrom(this.top - 28 * this.temperature);
    const { row, ids, weights, top, temperature } = this;
    let total = 0;
    for (let i = 0; i < this.count; i++) {
      total += weights[i] = Math.exp((row[ids[i]] - top) / temperature);
    }
    return total;
  }

  /** Sorts only a head that is known to hold the mass. @param {number} p */
  keepMass(p) {
    const target = p * this.weigh();
    const { row, ids, weights, top, temperature } = this;
    const byDepth = new Float64Array(64);
    for (let i = 0; i < this.count; i++) {
      byDepth[Math.min((top - row[ids[i]]) / temperature, 63) | 0] += weights[i];
    }
    let depth = 0;
    for (let mass = 0; mass < target; depth++) mass += byDepth[depth];
    this.keepFrom(top - depth * temperature);
    ids.subarray(0, this.count).sort((a, b) => row[b] - row[a]);
    this.weigh();
    let kept = 0;
    for (let mass = 0; mass < target && kept < this.count; kept++) mass += weights[kept];
    this.count = kept;
  }

  draw() {
    let rest = Math.random() * this.weigh();
    let i = 0;
    while (i < this.count - 1 && (rest -= this.weights[i]) > 0) i++;
    return this.ids[i];
  }
}

/**
 * A sampler for the chain, or undefined if it has a stage that this one lacks.
 * @param {import('logit-sieve').Stage[]} chain in which top-k, if there, comes first
 * @param {number} length
 * @returns {((row: Float32Array) => number) | undefined}
 */
export function plainSampler(chain, length) {
  if (!chain.every(({ type }) => ['temperature', 'topK', 'topP', 'minP'].includes(type))) return;
  const [first] = chain;
  if (first.type === 'temperature' && first.value === 0) return topIndex;
  const sampler = new PlainSampler(length);
  return (row) => {
    sampler.row = row;
    sampler.temperature = 1;
    sampler.listed = false;
    if (first.type !== 'topK') sampler.top = row[topIndex(row)];
    for (const stage of chain) {
      if (stage.type === 'temperature') sampler.temperature *= stage.value;
      if (stage.type === 'topK') sampler.keepFirst(stage.k);
      if (stage.type === 'topP') sampler.keepMass(stage.p);
      if (stage.type === 'minP') {
        sampler.keepFrom(sampler.top + Math.log(stage.p) * sampler.temperature);
      }
    }
    return sampler.draw();
  };
}
