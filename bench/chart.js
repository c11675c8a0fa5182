// The chart of docs/performance.md.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { ratio } from './figures.js';

/** @param {Record<string, import('./measure.js').Results>} byCase */
export function chart(byCase) {
  const shown = ['with copy', 'llama.cpp', 'plain JS', 'Transformers.js'];
  const labels = [
    'logit-sieve, with copy',
    'llama.cpp (native)',
    'hand-written JS',
    'Transformers.js',
  ];
  const points = Object.entries(byCase).flatMap(([chain, results]) =>
    shown.flatMap((name, i) =>
      results[name] ? { chain, label: labels[i], times: ratio(results, name, 'floor') } : [],
    ),
  );
  const legend = { frameAnchor: /** @type {const} */ ('top-left'), dy: -28 };
  const svg = Plot.plot({
    document: parseHTML('<!doctype html><html></html>').document,
    ariaLabel: 'Mean time of a step for each chain, as a multiple of reading the row once',
    width: 820,
    height: 560,
    marginLeft: 195,
    marginTop: 48,
    marginBottom: 44,
    style: { background: 'white', color: '#222', fontSize: '12px' },
    x: {
      type: 'log',
      label: 'mean time of a step, × reading the row once',
      labelAnchor: 'center',
      grid: true,
      ticks: [1, 3, 10, 30, 100, 300, 1000],
      tickFormat: ',',
      inset: 12,
    },
    y: { label: null, domain: Object.keys(byCase), grid: true },
    color: { domain: labels, range: ['#0072b2', '#d55e00', '#009e73', '#777'] },
    symbol: { domain: labels, range: ['circle', 'square', 'diamond', 'triangle'] },
    marks: [
      Plot.ruleX([1]),
      Plot.dot(points, { x: 'times', y: 'chain', fill: 'label', symbol: 'label', r: 5 }),
      labels.map((label, i) => [
        Plot.dot([label], { ...legend, dx: 155 * i, r: 5, fill: () => label, symbol: () => label }),
        Plot.text([label], { ...legend, dx: 155 * i + 12, dy: -33 }),
      ]),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
