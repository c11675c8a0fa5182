// A method in the cutoff chart: a band over the tokens that it keeps, its cut, and new chances.
import { create } from 'd3';
import { shorten } from '../ui/format.js';
import { colourOf, symbolPath } from '../ui/series.js';

/** @import { Effect } from '../data/outcome.js' */
/** @import { Scene } from '../data/scene.js' */
/** @import { Layout } from './cutoff-layout.js' */
/** @import { Layer } from './cutoff-tokens.js' */

/** @typedef {{ name: string, colour: number, tally?: string, failure?: string, effect?: Effect }} Method */

/**
 * The spans of pixels whose tokens survive. Spans that touch are merged, so that there are few.
 * @type {(ids: Uint32Array, effect: Effect, layout: Layout) => number[][]}
 */
function keptSpans(ids, { cutBy, lastRank }, { edge, first, end }) {
  const stop = Math.min(lastRank + 1, end);
  /** @type {number[][]} */
  const spans = [];
  for (let rank = first; rank < stop; rank++) {
    if (cutBy[ids[rank]] >= 0) continue;
    const from = edge(rank);
    while (rank + 1 < stop && cutBy[ids[rank + 1]] < 0) rank++;
    const last = spans.at(-1);
    if (last && from - last[1] < 0.5) last[1] = edge(rank + 1);
    else spans.push([from, edge(rank + 1)]);
  }
  return spans;
}

/** @type {(ids: Uint32Array, effect: Effect, layout: Layout) => string} */
function newChances(ids, { chance, cutBy }, { edge, after, first, end, heightOfChance, isTail }) {
  const inset = isTail ? 0 : 0.08 * (edge(1) - edge(0));
  let path = '';
  for (let rank = first; rank < end; rank = after(rank)) {
    if (cutBy[ids[rank]] >= 0) continue;
    const y = heightOfChance(chance(ids[rank])).toFixed(1);
    path += `M${(edge(rank) + inset).toFixed(1)},${y}H${(edge(after(rank)) - inset).toFixed(1)}`;
  }
  return path;
}

/** @type {(method: Method, scene: Scene, layout: Layout) => string} */
function captionOf({ name, tally, effect }, { ranked, label }, { first, end }) {
  if (!effect) return `${name} cannot run on this step`;
  const { lastRank } = effect;
  if (lastRank === ranked.ids.length - 1) return `${name}: ${tally}`;
  const arrow = lastRank >= end ? ' →' : lastRank < first ? ' ←' : '';
  return `${name} ${tally}, to ${shorten(label(ranked.ids[lastRank]), 12)}${arrow}`;
}

/**
 * A wide chart has the caption beside the band's end; a narrow one, above the band.
 * @type {(group: Layer, text: string, x: number, y: number, layout: Layout) => void}
 */
function drawCaption(group, text, x, y, { left, right, width, isNarrow }) {
  const caption = group.append('text').attr('class', 'band-label');
  if (isNarrow) {
    const shown = shorten(text, Math.floor(width / 6.4));
    const start = Math.max(0, Math.min(left, width - 6.4 * shown.length));
    return void caption
      .attr('x', start)
      .attr('y', y - 5)
      .text(shown);
  }
  const fitsAfter = x + 14 + 7.8 * text.length < right;
  const shown = fitsAfter ? text : shorten(text, Math.floor(Math.max(x, right - x) / 7.8) - 2);
  const isBefore = !fitsAfter && x > right - x;
  caption
    .classed('end', isBefore)
    .attr('x', x + (isBefore ? -11 : 11))
    .attr('y', y + 4)
    .text(shown);
}

/** @type {(layout: Layout, scene: Scene, method: Method, lane: number) => Element} */
export function drawMethod(layout, scene, method, lane) {
  const { laneHeight, isNarrow, left, top, bottom, first, end, edge } = layout;
  const { effect, colour } = method;
  const { ids } = scene.ranked;
  const y = (lane + (isNarrow ? 0.85 : 0.5)) * laneHeight;
  const group = /** @type {Layer} */ (create('svg:g'))
    .attr('class', 'method')
    .style('color', colourOf(colour));
  /** @type {(style: string, d: string | null) => d3.Selection<SVGPathElement, undefined, null, undefined>} */
  const path = (style, d) => group.append('path').attr('class', style).attr('d', d);
  const x = effect ? edge(Math.max(first, Math.min(effect.lastRank + 1, end))) : left;
  const mark = (/** @type {number} */ at, scale = 1) =>
    path('symbol', symbolPath(colour)).attr('transform', `translate(${x},${at}) scale(${scale})`);

  if (effect) {
    const { lastRank, cutoff, reweights } = effect;
    const spans = keptSpans(ids, effect, layout);
    path('band', spans.map(([from, to]) => `M${from},${y}H${Math.max(to, from + 1)}`).join(''));
    if (reweights) path('chances', newChances(ids, effect, layout));
    if (lastRank >= first && lastRank < Math.min(end, ids.length - 1)) {
      // Faint where it crosses the other methods' captions.
      path('cut faint', `M${x},${y}V${top - 10}`);
      path('cut', `M${x},${top - 10}V${bottom}`);
      const level = cutoff === null ? NaN : layout.heightOfLogit(cutoff);
      if (level >= top - 1 && level <= bottom) mark(level);
    }
  }
  mark(y, isNarrow ? 0.7 : 1);
  drawCaption(group, captionOf(method, scene, layout), x, y, layout);
  return /** @type {Element} */ (group.node());
}
