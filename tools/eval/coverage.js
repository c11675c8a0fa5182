// The exact chance that k samples hold a right reply, given where the right replies lie.
import { sort, sum } from 'd3';

/**
 * A part of [0, 1). A draw lays its tokens out in rank order, each as wide as its probability, and
 * the next draw divides each of those parts likewise. So a reply has a span as wide as its chance,
 * and a try writes the reply in whose span its point falls.
 * @typedef {[start: number, width: number]} Span
 */

/** @typedef {(spans: Span[], k: number) => number} Coverage for spans that do not overlap */

/** @param {Span[]} spans */
export const chanceOf = (spans) =>
  Math.min(
    sum(spans, ([, width]) => width),
    1,
  );

/**
 * Cuts spans where they cross from one k-th of [0, 1) into the next.
 * @param {Span[]} spans narrower than 2 / k
 * @param {number} k
 * @returns each piece's k-th, and its start and width as shares of that k-th
 */
function piecesOf(spans, k) {
  return spans.flatMap(([start, width]) => {
    const pieces = [];
    // Probabilities in float32 can add up to a little over 1.
    const first = k * Math.max(0, Math.min(start, 1 - width));
    let [stratum, from, left] = [Math.floor(first), first % 1, k * width];
    for (; left > 0; stratum++, from = 0) {
      const share = Math.min(left, 1 - from);
      pieces.push({ stratum, from, share });
      left -= share;
    }
    return pieces;
  });
}

/** @type {(spans: Span[], k: number) => boolean} whether a span is sure to hold a whole k-th */
const isSure = (spans, k) => spans.some(([, width]) => k * width >= 2);

/** @type {Record<'independent' | 'stratified' | 'even' | 'bound', Coverage>} */
export const COVERAGE = {
  /** 1 - (1 - q)^k */
  independent: (spans, k) => 0 - Math.expm1(k * Math.log1p(-chanceOf(spans))),

  /** Each k-th has a point of its own, which misses with the share that is not covered. */
  stratified(spans, k) {
    if (isSure(spans, k)) return 1;
    const covered = new Map();
    for (const { stratum, share } of piecesOf(spans, k)) {
      covered.set(stratum, (covered.get(stratum) ?? 0) + share);
    }
    return 0 - Math.expm1(sum(covered.values(), (share) => Math.log1p(-Math.min(share, 1))));
  },

  /** All points have the same offset in their k-ths, so this is the share of offsets that hit. */
  even(spans, k) {
    if (isSure(spans, k)) return 1;
    let [covered, reached] = [0, 0];
    for (const { from, share } of sort(piecesOf(spans, k), (piece) => piece.from)) {
      covered += Math.max(0, share - Math.max(0, reached - from));
      reached = Math.max(reached, from + share);
    }
    return Math.min(covered, 1);
  },

  /** What no k exact samples can pass. */
  bound: (spans, k) => Math.min(1, k * chanceOf(spans)),
};
