// Lines on fixed axes. Only what changed is redrawn, so that a slider can drive it.
import * as d3 from 'd3';
import { div, updateChildren } from '../ui/dom.js';
import { colourOf, seriesName, symbolPath } from '../ui/series.js';

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ name: string, colour: number, points: Point[] }} Line
 * @typedef {{ label: string, domain: number[], ticks: number[], format?: string, isLog?: boolean }} Axis
 */

const DASHES = ['none', '7 3', '2 3'];
const SYMBOLS_A_LINE = 8;
const MARGIN = { left: 42, right: 14, top: 24, bottom: 38 };

/** @type {(axis: Axis, range: number[]) => d3.ScaleContinuousNumeric<number, number>} */
const scaleOf = ({ isLog, domain }, range) => (isLog ? d3.scaleLog : d3.scaleLinear)(domain, range);

/**
 * @param {string} description
 * @param {(point: Point) => string} describePoint for the one under the pointer
 */
export function lineChart(description, describePoint) {
  const svg = d3.create('svg').attr('role', 'img').attr('aria-label', description);
  const [axisLayer, lineLayer] = [svg.append('g'), svg.append('g')];
  const tip = svg.append('text').attr('class', 'end tip').attr('y', 12);
  const ring = svg.append('circle').attr('class', 'ring');
  const legend = div('legend');
  const element = div('chart', legend, svg.node());
  const drawn = { axes: '', legend: '' };
  /** @type {{ at: [number, number], text: () => string }[]} */
  let targets = [];

  svg.on('pointermove pointerdown', (event) => {
    const [x, y] = d3.pointer(event);
    const nearest = d3.least(targets, ({ at }) => Math.hypot(at[0] - x, at[1] - y));
    if (!nearest) return;
    ring.attr('cx', nearest.at[0]).attr('cy', nearest.at[1]).attr('r', 7);
    tip.text(nearest.text());
    axisLayer.select('.y-label').attr('opacity', element.clientWidth < 600 ? 0 : 1);
  });
  function hideTip() {
    ring.attr('r', 0);
    tip.text('');
    axisLayer.select('.y-label').attr('opacity', 1);
  }
  svg.on('mouseleave', hideTip);

  /** @type {(lines: Line[], axes: { x: Axis, y: Axis }) => void} */
  function render(lines, axes) {
    const width = element.clientWidth;
    const height = width < 500 ? 230 : Math.max(300, Math.min(360, innerHeight - 330));
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const [x, y] = [scaleOf(axes.x, [MARGIN.left, right]), scaleOf(axes.y, [bottom, MARGIN.top])];

    const [axesKey, legendKey] = [
      [axes, width],
      lines.map(({ name, colour }) => [name, colour]),
    ].map((key) => JSON.stringify(key));
    if (axesKey !== drawn.axes) {
      svg.attr('viewBox', `0 0 ${width} ${height}`);
      axisLayer.selectChildren().remove();
      /** @type {(axis: d3.Axis<d3.NumberValue>, spec: Axis, place: string) => void} */
      const drawAxis = (axis, { ticks, format = '~g' }, place) =>
        void axisLayer
          .append('g')
          .attr('class', 'axis')
          .attr('transform', `translate(${place})`)
          .call(axis.tickValues(ticks).tickFormat(d3.format(format)));
      drawAxis(d3.axisBottom(x), axes.x, `0,${bottom}`);
      drawAxis(d3.axisLeft(y).tickSize(MARGIN.left - right), axes.y, `${MARGIN.left}`);
      axisLayer.append('text').attr('class', 'quiet y-label').attr('y', 12).text(axes.y.label);
      axisLayer
        .append('text')
        .attr('class', 'quiet middle')
        .attr('x', (MARGIN.left + right) / 2)
        .attr('y', height - 4)
        .text(axes.x.label);
      tip.attr('x', right);
    }
    if (legendKey !== drawn.legend)
      legend.replaceChildren(...lines.map(({ name, colour }) => seriesName(colour, name)));
    Object.assign(drawn, { axes: axesKey, legend: legendKey });

    /** @type {(point: Point) => [number, number]} */
    const place = (point) => [x(point.x), y(point.y)];
    const groups = lines.map(({ points, colour }) => {
      const group = d3.create('svg:g').style('color', colourOf(colour));
      group
        .append('path')
        .attr('class', 'line')
        .attr('stroke-dasharray', DASHES[colour % DASHES.length])
        .attr('d', d3.line()(points.map(place)));
      const stride = Math.ceil(points.length / SYMBOLS_A_LINE);
      // Lines that coincide put their symbols at different points.
      for (const point of points.filter((_, i) => i % stride === colour % stride)) {
        group
          .append('path')
          .attr('d', symbolPath(colour))
          .attr('transform', `translate(${place(point)})`);
      }
      return /** @type {Element} */ (group.node());
    });
    updateChildren(/** @type {Element} */ (lineLayer.node()), groups);
    targets = lines.flatMap(({ name, points }) =>
      points.map((point) => ({ at: place(point), text: () => `${name}: ${describePoint(point)}` })),
    );
    hideTip();
  }

  return { element, render };
}
