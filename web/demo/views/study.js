// The study's methods, ranked for the k that the user chooses.
import { format } from 'd3';
import { lineChart } from '../charts/line-chart.js';
import {
  ks,
  model,
  nearest,
  problems,
  ranking,
  temperatures,
  triesFinding,
  withTries,
} from '../data/study.js';
import { choiceControl } from '../ui/controls.js';
import { div, h, meter, note, section, table, tableRow } from '../ui/dom.js';
import { count, percent } from '../ui/format.js';
import { seriesName } from '../ui/series.js';

/** @import { State } from '../state/state.js' */
/** @typedef {ReturnType<typeof ranking>} Ranking */

/** @param {number} share */
const points = (share) => format('.1f')(100 * share);

export const PASS_AT_K_AXIS = {
  label: 'pass@k',
  domain: [0, 1],
  ticks: [0, 0.2, 0.4, 0.6, 0.8, 1],
  format: '.0%',
};

/** @param {object[]} chain */
function settingsOf(chain) {
  const entries = chain.flatMap((stage) => Object.entries(stage));
  const own = entries.filter(([key]) => key !== 'type' && key !== 'rule');
  return own.map(([key, value]) => `${key === 'value' ? 'T' : key}\u00a0${value}`).join(', ');
}

/** @type {(ranked: Ranking, k: number) => string} */
function conclusion(ranked, k) {
  const [best] = ranked;
  const tied = ranked.filter(({ isTied }) => isTied).map(({ name }) => name);
  const top =
    tied.length === 1
      ? `${best.name} leads`
      : `${tied.length > 5 ? `${tied.length} of ${ranked.length} methods` : tied.join('; ')} tie for first`;
  const baseline = ranked.find(({ method }) => method === 'greedy' || method === 'plain') ?? best;
  const name = baseline.method === 'greedy' ? 'greedy' : 'plain sampling';
  const gain = baseline.isTied
    ? `No cut is clearly ahead of ${name}.`
    : `The best gains ${points(best.score - baseline.score)} points on ${name}.`;
  return `At k = ${k}, ${top}, at ${percent(best.score)}. ${gain}`;
}

/** @param {import('../state/store.js').Store} store */
export function studyRanking(store) {
  const chart = lineChart(
    'pass@k against k, for the settings in the table',
    ({ x, y }) => `pass@${x} = ${percent(y)}`,
  );
  const controls = [
    choiceControl(
      store,
      'studyK',
      'Samples, k',
      ks.map((k) => [k, `${k}`]),
    ),
    choiceControl(
      store,
      'studyTemperature',
      'Temperature',
      temperatures.map((value) => [value, value ? `${value}` : 'tuned too']),
    ),
  ];
  const verdict = h('p', { class: 'verdict' });
  const figures = h('div');
  const method =
    `${model.split('/').at(-1)} on ${count(problems)} short-answer problems, with each setting ` +
    'tuned for this k on other problems. Ranges are 95% Wilson intervals, which err on the wide side, ' +
    'and “=” marks a tie: a range that reaches the best score. This is a small check on a tiny ' +
    'model, and no replication of the papers; studies/evaluation.md has paired differences, which tell more methods apart.';
  const element = section(
    'content card',
    'On a real model',
    div('row toolbar', ...controls),
    verdict,
    div('pair wide', figures, chart.element),
    note(method),
  );
  /** The toy model's sliders leave this part alone. */
  let drawnFrom = '';

  /** @param {State} state */
  function render(state) {
    const studyTemperature = nearest(temperatures, state.studyTemperature);
    const k = nearest(ks, state.studyK);
    const inputs = [studyTemperature, k, element.clientWidth].join();
    if (inputs === drawnFrom) return;
    drawnFrom = inputs;
    for (const control of controls) control.render({ ...state, studyTemperature, studyK: k });

    const ranked = ranking(k, studyTemperature);
    const hasTie = ranked[1].isTied;
    verdict.textContent = conclusion(ranked, k) + (k > 1 ? ` ${triesFinding(k)}` : '');
    const rows = ranked.map(({ name, colour, chain, score, interval, isTied }, i) => {
      const place = h('span', { class: 'place' }, hasTie && isTied ? '1=' : `${i + 1}`);
      const range = h('small', { class: 'range' }, interval.map(points).join('–'));
      return tableRow(
        div(
          'ranked',
          place,
          seriesName(colour, name),
          h('small', { class: 'setting' }, settingsOf(chain)),
        ),
        [h('div', {}, range, ' ', h('b', {}, percent(score)), meter(score, 'after'))],
      );
    });
    figures.replaceChildren(
      table(
        'pass@k by method',
        [`Method, tuned for k = ${k}`, `pass@${k}`],
        h('tbody', {}, ...rows),
      ),
    );
    const curves = ranked.toSorted((a, b) => a.colour - b.colour);
    const tries = {
      name: 'plain sampling, with spread samples',
      colour: ranked.length,
      heldOut: withTries,
    };
    const lines = [...curves, tries].map(({ name, colour, heldOut }) => ({
      name,
      colour,
      points: ks.map((x, i) => ({ x, y: heldOut[i] })),
    }));
    chart.render(lines, {
      x: {
        label: 'k, the number of samples',
        isLog: true,
        domain: [1, Math.max(...ks)],
        ticks: ks,
      },
      y: PASS_AT_K_AXIS,
    });
  }

  return { element, render };
}
