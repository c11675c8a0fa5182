// Tokens as discs on a flat map of their embeddings: filled if kept, hollow if dropped.
import * as d3 from 'd3';
import { div } from '../ui/dom.js';
import { percent, shorten } from '../ui/format.js';

/**
 * @typedef {{ label: string, point: number[], p: number }} MapToken
 * @typedef {{ x: number, y: number, halfWidth: number, halfHeight: number }} Box
 */

const CHARACTER_WIDTH = 7.3;
const MARGIN = 26;
/** On a phone the two maps share a row, and are drawn at this width and then shrunk. */
const LEAST_WIDTH = 210;

/** @type {(a: Box, b: Box) => number} */
const overlap = (a, b) =>
  Math.max(0, a.halfWidth + b.halfWidth - Math.abs(a.x - b.x)) *
  Math.max(0, a.halfHeight + b.halfHeight - Math.abs(a.y - b.y));

/**
 * Puts each label in the nearest free place around its disc, the likeliest token first.
 * @param {MapToken[]} tokens
 * @param {number} width
 * @param {number} height
 */
function place(tokens, width, height) {
  const [[x0 = 0, x1 = 0], [y0 = 0, y1 = 0]] = [0, 1].map((d) =>
    d3.extent(tokens, ({ point }) => point[d]),
  );
  // One scale for both axes, since distance is what the map is for.
  const scale = Math.min((width - 2 * MARGIN) / (x1 - x0), (height - 2 * MARGIN) / (y1 - y0));
  const discs = tokens.map(({ point, p }) => {
    const r = 3.5 + 13 * Math.sqrt(p);
    const x = width / 2 + scale * (point[0] - (x0 + x1) / 2);
    const y = height / 2 + scale * (point[1] - (y0 + y1) / 2);
    return { x, y, r, halfWidth: r, halfHeight: r };
  });
  /** @type {Box[]} */
  const taken = [...discs];
  return discs.map((disc, i) => {
    const text = shorten(tokens[i].label, 14);
    const [halfWidth, halfHeight] = [(CHARACTER_WIDTH * text.length) / 2 + 2, 8];
    const spots = d3.cross(
      d3.range(1, 80, 9),
      d3.range(0, 2 * Math.PI, Math.PI / 8),
      (gap, angle) => {
        const x = disc.x + Math.cos(angle) * (disc.r + gap + halfWidth);
        const y = disc.y + Math.sin(angle) * (disc.r + gap + halfHeight);
        return { x, y, halfWidth, halfHeight, gap };
      },
    );
    const cost = (/** @type {Box & { gap: number }} */ spot) =>
      spot.gap +
      d3.sum(taken, (box) => overlap(spot, box)) +
      (spot.x < halfWidth || spot.x > width - halfWidth || spot.y < 8 || spot.y > height - 8
        ? 1e4
        : 0);
    const spot = d3.least(spots, cost) ?? spots[0];
    taken.push(spot);
    return { disc, spot, text };
  });
}

/** @param {string} colour */
export function tokenMap(colour) {
  const svg = d3.create('svg').attr('role', 'img').style('color', colour);
  const element = div('chart map', svg.node());
  /** @type {unknown[]} */
  let drawnFrom = [];

  /** @type {(tokens: MapToken[], width: number) => void} */
  function draw(tokens, width) {
    const height = width < 300 ? 300 : Math.min(340, width);
    svg.attr('viewBox', `0 0 ${width} ${height}`).selectChildren().remove();
    place(tokens, width, height).forEach(({ disc, spot, text }, i) => {
      const group = svg.append('g');
      group.append('title').text(`${tokens[i].label}: ${percent(tokens[i].p)}`);
      if (spot.gap > 1) group.append('path').attr('d', `M${disc.x},${disc.y}L${spot.x},${spot.y}`);
      group.append('circle').attr('cx', disc.x).attr('cy', disc.y).attr('r', disc.r);
      const label = group.append('text').attr('class', 'token middle').text(text);
      label.attr('x', spot.x).attr('y', spot.y + 4);
    });
  }

  /** @type {(tokens: MapToken[], kept: boolean[]) => void} */
  function render(tokens, kept) {
    const width = Math.max(element.clientWidth, LEAST_WIDTH);
    if (drawnFrom[0] !== tokens || drawnFrom[1] !== width) draw(tokens, width);
    drawnFrom = [tokens, width];
    svg.selectChildren('g').attr('class', (_, i) => (kept[i] ? 'kept' : 'dropped'));
    const dropped = tokens.filter((_, i) => !kept[i]).map(({ label }) => label);
    svg.attr('aria-label', `A map of the tokens. Dropped: ${dropped.join(', ') || 'none'}`);
  }

  return { element, render };
}
