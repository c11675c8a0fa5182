// The entro-p paper's toy model of why the best sampler depends on k.
import { range } from 'd3';
import { lineChart } from '../charts/line-chart.js';
import { numberControl } from '../ui/controls.js';
import { div, h, section } from '../ui/dom.js';
import { percent } from '../ui/format.js';
import { workbench } from '../ui/workbench.js';
import { PASS_AT_K_AXIS } from './study.js';

/** @import { State } from '../state/state.js' */
/** @import { Store } from '../state/store.js' */

const MAX_K = 500;
const PLOTTED = [...new Set(range(41).map((i) => Math.round(MAX_K ** (i / 40))))];

const AXES = {
  x: {
    label: 'k, the number of samples',
    isLog: true,
    domain: [1, MAX_K],
    ticks: [1, 3, 10, 30, 100, MAX_K],
  },
  y: PASS_AT_K_AXIS,
};

/** @type {(state: State, k: number) => number} */
const withCut = ({ toyP, toyM }, k) => toyP * (1 - (1 - 1 / toyM) ** k);
/** @type {(state: State, k: number) => number} */
const withoutCut = ({ toyQ }, k) => 1 - (1 - toyQ) ** k;

/** @param {State} state */
function outcome(state) {
  const leaders = range(1, MAX_K + 1).map((k) => {
    const lead = withCut(state, k) - withoutCut(state, k);
    return Math.abs(lead) < 1e-12 ? 0 : Math.sign(lead);
  });
  const first = leaders.find(Boolean);
  if (!first) return 'The two are level.';
  const [ahead, behind] = first > 0 ? ['Cutting', 'not cutting'] : ['Not cutting', 'cutting'];
  const turn = leaders.indexOf(-first);
  if (turn < 0) return `${ahead} is never behind, up to k = ${MAX_K}.`;
  return `${ahead} leads up to k = ${turn}; then ${behind} wins.`;
}

/** @param {Store} store */
export function toyModel(store) {
  const chart = lineChart(
    'pass@k against k, with a cut and without',
    ({ x, y }) => `pass@${x} = ${percent(y)}`,
  );
  const controls = [
    numberControl(store, 'toyP', 'p'),
    numberControl(store, 'toyM', 'm'),
    numberControl(store, 'toyQ', 'q'),
  ];
  const verdict = h('p', { class: 'verdict' });
  const explanation =
    'From the entro-p paper. A cut keeps m candidates, and the answer is among them with chance ' +
    'p: it is soon found, or never. With no cut, any draw may find it, with a small chance q.';
  const side = div('content card', h('p', {}, explanation), ...controls);
  const bench = workbench({ figure: [chart.element, verdict], side });

  return {
    element: section(
      'content',
      'A toy model',
      h('h3', {}, 'Why the best cut depends on k: a toy model'),
      bench,
    ),
    /** @param {State} state */
    render(state) {
      /** @param {typeof withCut} score */
      const points = (score) => PLOTTED.map((k) => ({ x: k, y: score(state, k) }));
      chart.render(
        [
          { name: 'A cut: p·(1 − (1 − 1/m)ᵏ)', colour: 0, points: points(withCut) },
          { name: 'No cut: 1 − (1 − q)ᵏ', colour: 1, points: points(withoutCut) },
        ],
        AXES,
      );
      for (const control of controls) control.render(state);
      verdict.textContent = outcome(state);
    },
  };
}
