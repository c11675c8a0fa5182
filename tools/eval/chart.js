// Draws pass@k against k, as a standalone SVG.
import * as Plot from '@observablehq/plot';
import { schemeObservable10 } from 'd3';
import { parseHTML } from 'linkedom';

export const MOST_LINES = schemeObservable10.length;
const LEGEND_LINE = 18;

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {number[]} chart.ks
 * @param {(import('./statistics.js').Curve & { label: string, panel?: string })[]} chart.curves
 *   with at most MOST_LINES labels; curves of one panel are drawn together
 * @param {string} [chart.yLabel]
 */
export function drawChart({ title, ks, curves, yLabel = 'pass@k (%)' }) {
  const points = curves.flatMap(({ label, panel, passAtK, low, high }) =>
    ks.map((k, i) => ({ label, panel, k, value: passAtK[i], low: low[i], high: high[i] })),
  );
  const labels = [...new Set(curves.map(({ label }) => label))];
  const panels = [...new Set(curves.flatMap(({ panel }) => panel ?? []))];
  const fx = panels.length ? 'panel' : undefined;
  const legendHeight = LEGEND_LINE * labels.length;
  /** Once for the chart, at its left edge. */
  const corner = { fx: panels.length ? () => panels[0] : undefined };

  const svg = Plot.plot({
    document: parseHTML('<!doctype html><html></html>').document,
    ariaLabel: title,
    width: 820,
    height: 440 + legendHeight,
    marginTop: 64,
    marginBottom: 50 + legendHeight,
    style: { background: 'white', color: '#222', fontSize: '12px' },
    x: { type: 'log', inset: 8 },
    y: { label: null, percent: true, grid: true, zero: true },
    ...(fx && { fx: { domain: panels, label: null } }),
    color: { domain: labels, range: schemeObservable10 },
    marks: [
      Plot.axisX(ks, { text: String, label: 'k', labelAnchor: 'center', labelOffset: 36 }),
      Plot.areaY(points, {
        fx,
        x: 'k',
        y1: 'low',
        y2: 'high',
        z: 'label',
        fill: 'label',
        fillOpacity: 0.1,
      }),
      Plot.line(points, { fx, x: 'k', y: 'value', z: 'label', stroke: 'label', strokeWidth: 2 }),
      Plot.dot(points, { fx, x: 'k', y: 'value', fill: 'label', r: 2.5 }),
      Plot.text([title], { ...corner, frameAnchor: 'top-left', dx: -30, dy: -56, fontSize: 14 }),
      Plot.text([yLabel], { ...corner, frameAnchor: 'top-left', dx: -30, dy: -35 }),
      // Plot's own legend is HTML, which an SVG file cannot hold.
      labels.map((label, i) => {
        const dy = 56 + LEGEND_LINE * i;
        const place = { ...corner, frameAnchor: /** @type {const} */ ('bottom-left') };
        return [
          Plot.dot([label], { ...place, dy: dy - 4, r: 5, fill: () => label }),
          Plot.text([label], { ...place, dy, dx: 12 }),
        ];
      }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('role', 'img');
  return `${svg.outerHTML}\n`;
}
