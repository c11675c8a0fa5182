// The cutoff chart's lower half: the ranked tokens, as bars or as one outline.
import * as d3 from 'd3';
import { shorten } from '../ui/format.js';

/** @import { Scene } from '../data/scene.js' */
/** @import { Layout, Settings } from './cutoff-layout.js' */
/** @typedef {d3.Selection<SVGGElement, undefined, null, undefined>} Layer */

const CHARACTER_WIDTH = 7.3;

/** @type {(layer: Layer, style: string, x: number, y: number, text: string) => void} */
const write = (layer, style, x, y, text) =>
  void layer.append('text').attr('class', style).attr('x', x).attr('y', y).text(text);

/** @type {(layer: Layer, layout: Layout, settings: Settings) => void} */
function drawAxis(layer, { y, left, right, top, bottom, isTail, isNarrow }, { axis }) {
  const ticks = isNarrow ? 3 : 5;
  const yAxis = d3.axisLeft(y).tickSize(left - right);
  if (axis === 'logit') yAxis.ticks(ticks).tickFormat(d3.format('.4~g'));
  else if (isTail) yAxis.ticks(ticks, '.0e');
  else if (y.domain()[1] < 0.002)
    yAxis.ticks(ticks).tickFormat((p) => (p ? d3.format('.1~e')(p) : '0'));
  else yAxis.ticks(ticks, '~%');
  layer.append('g').attr('class', 'axis').attr('transform', `translate(${left})`).call(yAxis);
  if (isNarrow) return;
  layer
    .append('text')
    .attr('class', 'quiet middle')
    .attr('transform', `translate(10,${(top + bottom) / 2}) rotate(-90)`)
    .text(axis);
}

/** @type {(layer: Layer, layout: Layout, scene: Scene) => void} */
function drawBars(layer, { edge, middle, first, end, heightAt, bottom, isNarrow }, scene) {
  const width = Math.min(0.72 * (edge(1) - edge(0)), 56);
  for (let rank = first; rank < end; rank++) {
    const id = scene.ranked.ids[rank];
    const [x, y] = [middle(rank), heightAt(rank)];
    layer
      .append('path')
      .attr('class', 'bar')
      .attr('d', `M${x},${bottom}V${y}`)
      .attr('stroke-width', width);
    const label = shorten(scene.label(id), isNarrow ? 9 : 12);
    // On a slant, a lone digit or comma is hard to make out.
    const isUpright = label.length <= 2;
    const place = isUpright
      ? `translate(${x},${bottom + 17})`
      : `translate(${x + 4},${bottom + 11}) rotate(-50)`;
    layer
      .append('text')
      .attr('class', 'token-label')
      .classed('middle', isUpright)
      .attr('transform', place)
      .text(label);
    if (id === scene.step.answer) write(layer, 'middle', x, y - 5, '✓');
  }
}

/** @type {(layer: Layer, layout: Layout, scene: Scene) => void} */
function drawTail(layer, { edge, middle, after, end, heightAt, left, right, bottom }, scene) {
  let outline = `M${left},${bottom}`;
  for (let rank = 0; rank < end; rank = after(rank)) {
    outline += `V${heightAt(rank).toFixed(1)}H${edge(after(rank)).toFixed(1)}`;
  }
  layer.append('path').attr('class', 'tail').attr('d', `${outline}V${bottom}Z`);

  for (let rank = 1; rank <= end; rank *= 10) {
    const x = middle(rank - 1);
    const room = Math.min(middle(9) - middle(0) - 4, 2 * (right + 8 - x));
    const label = shorten(
      scene.label(scene.ranked.ids[rank - 1]),
      Math.min(12, Math.floor(room / CHARACTER_WIDTH)),
    );
    write(layer, 'quiet middle', x, bottom + 15, d3.format('~s')(rank));
    write(layer, 'token middle', x, bottom + 32, label);
  }
  write(
    layer,
    'quiet middle',
    (left + right) / 2,
    bottom + 50,
    'rank, on a log scale, and its token',
  );
}

/** @type {(layer: Layer, layout: Layout, scene: Scene, settings: Settings) => void} */
export function drawTokens(layer, layout, scene, settings) {
  layer.selectChildren().remove();
  drawAxis(layer, layout, settings);
  (layout.isTail ? drawTail : drawBars)(layer, layout, scene);
}
