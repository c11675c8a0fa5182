// Finds out what a graph does by running it on a few tokens, since its file does not say.
import { History } from './history.js';

/** @import { Row } from '../../core/types.js' */
/** @import { Graph } from './graph.js' */

/** Every vocabulary has these. */
const TEXT = [1, 0, 0, 1];
/** Rounding in float32 moves a logit by about 10⁻⁴, and quantised activations by about 1. */
const ROUNDING = 2e-3;

/**
 * Rows of raw bits are close only if they are equal.
 * @type {(a: Row, b: Row | undefined) => boolean}
 */
const areClose = (a, b) =>
  b !== undefined &&
  Array.prototype.every.call(a, (x, i) => x === b[i] || Math.abs(x - Number(b[i])) <= ROUNDING);

/**
 * @template T
 * @param {(first: History, second: History) => Promise<T>} probe
 */
async function withHistories(probe) {
  const [first, second] = [new History(), new History()];
  try {
    return await probe(first, second);
  } finally {
    first.rewind(0);
    second.rewind(0);
  }
}

/**
 * Reads a text in one pass and in two, and compares the rows.
 * @param {Graph} graph
 */
export const probePasses = (graph) =>
  withHistories(async (first, second) => {
    const [whole] = await graph.run([{ history: first, ids: TEXT, count: 2 }]);
    const [[before]] = await graph.run([{ history: second, ids: TEXT.slice(0, -1), count: 1 }]);
    const [[last]] = await graph.run([{ history: second, ids: TEXT.slice(-1), count: 1 }]);
    const apart = [before, last].slice(-whole.length);
    const mixesPositions = !whole.every((row, i) => areClose(row, apart[i]));
    const givesLastRowOnly = whole.length === 1;
    if (!mixesPositions || givesLastRowOnly) return { mixesPositions, givesLastRowOnly };

    // Passes of equal length round alike, so here a difference comes from the last token.
    second.rewind(0);
    const [[other]] = await graph.run([{ history: second, ids: TEXT.with(-1, 0), count: 2 }]);
    return { mixesPositions, givesLastRowOnly, mixesByRounding: areClose(whole[0], other) };
  });

/**
 * Whether a padded batch gives the rows of single passes. Some graphs ignore the mask, count
 * positions by the length of the cache, or refuse such a batch.
 * @param {Graph} graph
 */
export const probePadding = (graph) =>
  withHistories(async (first, second) => {
    const [expected] = await graph.run([{ history: first, ids: TEXT, count: 3 }]);
    await graph.run([{ history: second, ids: TEXT.slice(0, 1), count: 1 }]);
    first.cutCache(3);
    const [longer, shorter] = await graph.run([
      { history: first, ids: TEXT.slice(3), count: 1 },
      { history: second, ids: TEXT.slice(1, 3), count: 2 },
    ]);
    const padded = [...shorter, ...longer];
    return expected.length === 3 && expected.every((row, i) => areClose(row, padded[i]));
  }).catch(() => false);
