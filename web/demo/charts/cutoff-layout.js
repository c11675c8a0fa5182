// Where things go in the cutoff chart.
import { scaleLinear, scaleLog } from 'd3';
import { heated } from '../data/outcome.js';

/** @import { Scene } from '../data/scene.js' */
/** @import { State } from '../state/state.js' */

/**
 * @typedef {Pick<State, 'axis' | 'span' | 'temperature'>} Settings
 * @typedef {ReturnType<typeof layOut>} Layout
 */

const TOKEN_WIDTH = 22;
const LOWEST_PROBABILITY = 1e-30;

/** What stands above the chart, in pixels. With it, the tokens' names must fit a laptop's window. */
const ABOVE = 305;

/** The height does not depend on the methods, so that removing one moves nothing. @param {number} width */
export function frameOf(width) {
  const isNarrow = width < 600;
  const [left, right] = [isNarrow ? 44 : 62, width - 8];
  const height = isNarrow ? 296 : Math.max(330, Math.min(410, innerHeight - ABOVE));
  const fitting = Math.max(1, Math.floor((right - left) / TOKEN_WIDTH));
  return { width, height, isNarrow, left, right, bottom: height - (isNarrow ? 56 : 76), fitting };
}

/**
 * @param {Scene} scene
 * @param {Settings} settings
 * @param {ReturnType<typeof frameOf>} frame
 * @param {{ lanes: number, first: number, peak: number }} extent `first` is the first rank shown, and
 *   `peak` the highest chance that a method gives to a token shown
 */
export function layOut(scene, { axis, span, temperature }, frame, { lanes, first, peak }) {
  const { ids } = scene.ranked;
  const { logits } = scene.step;
  const { left, right, bottom, isNarrow } = frame;
  const laneHeight = isNarrow ? Math.min(21, 150 / lanes) : Math.min(22, bottom / 2 / lanes + 2);
  const top = lanes * laneHeight + (isNarrow ? 12 : 18);
  const isTail = span === 'all';
  const end = isTail ? ids.length : Math.min(ids.length, first + frame.fitting);

  /** The x that has this many tokens to its left. @param {number} tokens */
  const edge = (tokens) =>
    left +
    (right - left) *
      (isTail ? Math.log1p(tokens) / Math.log1p(end) : (tokens - first) / (end - first));
  /** @param {number} x */
  function rankAt(x) {
    const share = (x - left) / (right - left);
    const rank = isTail ? Math.expm1(share * Math.log1p(end)) : first + share * (end - first);
    return Math.max(first, Math.min(end - 1, Math.floor(rank)));
  }

  const logProbs = heated(scene, temperature);
  const [topLogit, topLogProb] = [logits[ids[0]], logProbs[ids[0]]];
  const isLogit = axis === 'logit';
  /** A cutoff lies between tokens, so its place on the axis follows from the top token's. */
  const valueOfLogit = (/** @type {number} */ logit) =>
    isLogit ? logit : Math.exp(topLogProb + (logit - topLogit) / temperature);
  /** On the logit axis, a chance stands at the logit that would have it. */
  const valueOfChance = (/** @type {number} */ p) =>
    isLogit ? topLogit + temperature * (Math.log(p) - topLogProb) : p;
  const valueAt = (/** @type {number} */ rank) => valueOfLogit(logits[ids[rank]]);

  const [lowest, highest] = [valueAt(end - 1), Math.max(valueAt(first), valueOfChance(peak))];
  const range = [bottom, top];
  const y = isLogit
    ? scaleLinear([lowest - Math.max(0.5, (highest - lowest) / 20), highest], range).nice()
    : isTail
      ? scaleLog([Math.max(lowest, LOWEST_PROBABILITY) / 2, 1], range)
      : scaleLinear([0, Math.max(highest, LOWEST_PROBABILITY)], range).nice(5);
  const heightOf = (/** @type {number} */ value) => y(Math.max(value, y.domain()[0]));

  return {
    ...{ ...frame, top, first, end, isTail, laneHeight, edge, rankAt, y },
    middle: (/** @type {number} */ rank) => (edge(rank) + edge(rank + 1)) / 2,
    /** The next rank to draw: far down the tail, many share a pixel. */
    after: (/** @type {number} */ rank) =>
      Math.min(end, Math.max(rank + 1, isTail ? Math.floor(rank * 1.02) : 0)),
    heightAt: (/** @type {number} */ rank) => heightOf(valueAt(rank)),
    heightOfChance: (/** @type {number} */ p) => Math.max(top, heightOf(valueOfChance(p))),
    heightOfLogit: (/** @type {number} */ logit) => y(valueOfLogit(logit)),
  };
}
