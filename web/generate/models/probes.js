// Finds out what a graph does by running it, since its file does not say. The texts are made of the
// tokens 0 and 1, which every vocabulary has.
import { History } from './history.js';

/** @import { Row } from '../../core/types.js' */
/** @import { Graph } from './graph.js' */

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
 * The last two rows of a text, from one pass.
 * @type {(graph: Graph, ids: number[]) => Promise<Row[]>}
 */
const rowsOf = (graph, ids) =>
  withHistories(async (history) => (await graph.run([{ history, ids, count: 2 }]))[0]);

/**
 * Reads two tokens in one pass and in two, and compares the rows. Whichever of them sets the scale
 * of a quantised pass, the other's row shows it.
 * @param {Graph} graph
 */
export async function probePasses(graph) {
  const together = await rowsOf(graph, [0, 1]);
  const apart = await withHistories(async (history) => [
    ...(await graph.run([{ history, ids: [0], count: 1 }]))[0],
    ...(await graph.run([{ history, ids: [1], count: 1 }]))[0],
  ]);
  const givesLastRowOnly = together.length === 1;
  const mixesPositions = !together.every((row, i) => areClose(row, apart.at(i - together.length)));
  if (!mixesPositions || givesLastRowOnly) return { mixesPositions, givesLastRowOnly };

  // Passes of equal length round alike, so a first row that differs has felt the second token.
  const firstRow = async (/** @type {number[]} */ ids) => (await rowsOf(graph, ids))[0];
  const mixesByRounding =
    areClose(together[0], await firstRow([0, 0])) &&
    areClose(await firstRow([1, 0]), await firstRow([1, 1]));
  return { mixesPositions, givesLastRowOnly, mixesByRounding };
}

/**
 * Whether a padded batch gives the rows of single passes. Some graphs ignore the mask, count
 * positions by the length of the cache, or refuse such a batch.
 * @param {Graph} graph
 */
export const probePadding = (graph) =>
  withHistories(async (first, second) => {
    const text = [1, 0, 0, 1];
    const [expected] = await graph.run([{ history: first, ids: text, count: 3 }]);
    await graph.run([{ history: second, ids: text.slice(0, 1), count: 1 }]);
    first.cutCache(3);
    const [longer, shorter] = await graph.run([
      { history: first, ids: text.slice(3), count: 1 },
      { history: second, ids: text.slice(1, 3), count: 2 },
    ]);
    const padded = [...shorter, ...longer];
    return expected.length === 3 && expected.every((row, i) => areClose(row, padded[i]));
  }).catch(() => false);
