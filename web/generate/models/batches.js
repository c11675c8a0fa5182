// Puts the reads of several sequences into as few passes as their graph allows.
import { probePadding } from './probes.js';

/** @import { Row } from '../../core/types.js' */
/** @import { Graph, Read } from './graph.js' */

/** Padding included. Many graphs give a row of logits for each. */
const MOST_POSITIONS = 256;

/** @type {(read: Read) => string} */
const shapeOf = ({ history, ids }) => `${history.cachedLength} + ${ids.length}`;

export class Batches {
  #graph;
  /** @type {boolean | undefined} */
  #canPad;
  /** Some graphs take no batch, and some take one only with a single new token in each row. */
  #mostNewTokens = Infinity;

  /**
   * @param {Graph} graph
   * @param {boolean} mayPad
   */
  constructor(graph, mayPad) {
    this.#graph = graph;
    if (!mayPad) this.#canPad = false;
  }

  /**
   * @param {Read[]} reads
   * @returns {Promise<Row[][]>}
   */
  async run(reads) {
    /** @type {Map<Read, Row[]>} */
    const rows = new Map();
    for (const batch of await this.#group(reads)) {
      const results = await this.#runBatch(batch);
      batch.forEach((read, i) => rows.set(read, results[i]));
    }
    return reads.map((read) => rows.get(read) ?? []);
  }

  /** @param {Read[]} reads */
  async #group(reads) {
    const isPadded =
      new Set(reads.map(shapeOf)).size > 1 &&
      reads.every(({ history }) => history.view?.cache.canBeCut ?? true) &&
      (this.#canPad ??= await probePadding(this.#graph));
    /** @type {Read[][]} */
    const batches = [];
    // Longest first, so that the first read of a batch sets its width.
    for (const read of reads.toSorted((a, b) => b.ids.length - a.ids.length)) {
      const fits = (/** @type {Read[]} */ [first, ...others]) =>
        first.history.view &&
        first.ids.length <= this.#mostNewTokens &&
        first.ids.length * (others.length + 2) <= MOST_POSITIONS &&
        (isPadded || shapeOf(first) === shapeOf(read));
      const batch = read.history.view && batches.find(fits);
      if (batch) batch.push(read);
      else batches.push([read]);
    }
    return batches;
  }

  /** @param {Read[]} batch */
  async #runBatch(batch) {
    try {
      return await this.#graph.run(batch);
    } catch (error) {
      if (batch.length === 1) throw error;
    }
    // If the reads succeed one by one, it was the batch that the graph refused.
    const rows = [];
    for (const read of batch) rows.push(...(await this.#graph.run([read])));
    this.#mostNewTokens = Math.min(this.#mostNewTokens, batch[0].ids.length > 1 ? 1 : 0);
    return rows;
  }
}
