import { cutoffChart } from '../charts/cutoff-chart.js';
import { heated, outcomeOf } from '../data/outcome.js';
import { DEFAULT_STATE, comparing } from '../state/state.js';
import { choiceControl, numberControl } from '../ui/controls.js';
import { button, div, h, note, setText, table, tableRow, updateChildren } from '../ui/dom.js';
import { count, decimal, percent } from '../ui/format.js';
import { presetRow } from '../ui/presets.js';
import { rankControl } from '../ui/rank-control.js';
import { namesOf, seriesName } from '../ui/series.js';
import { stageList } from '../ui/stage-list.js';
import { workbench } from '../ui/workbench.js';

/** @import { Method } from '../charts/cutoff-methods.js' */
/** @import { Scene } from '../data/scene.js' */
/** @import { State } from '../state/state.js' */

const usual = comparing(DEFAULT_STATE.methods);
const plain = /** @type {const} */ ({ temperature: 1, axis: 'probability', span: 'top' });
/** @type {Record<string, Partial<State>>} */
const PRESETS = {
  'An open choice': { step: DEFAULT_STATE.step, ...usual, ...plain },
  'entro-p drops a wrong digit': {
    step: 'sum-close',
    ...comparing([{ type: 'entroP' }, { type: 'minP', p: 0.1 }]),
    ...plain,
  },
  'A penalty spoils a sum': {
    step: 'sum-close',
    ...comparing([{ type: 'penalties', repeat: 2 }]),
    ...plain,
  },
  'top-p under heat': { step: 'story-door', ...usual, temperature: 2, axis: 'logit', span: 'all' },
};

const ENTRO_P_ORDER =
  'As we read its paper, entro-p takes its temperature afterwards; the Chain builder can do that. ';
const HEADINGS = [
  'Method',
  'Tokens kept',
  'Last kept',
  'Chance at cursor',
  'Mass',
  'Entropy',
  'Temperature',
];
const KEY =
  'The lower symbol on a line marks the cutoff itself. ' +
  'Mass is the probability that the kept tokens had. ' +
  'Entropy, in nats, is of what is left to draw from. Temperature is yours times the method’s own.';

/** @type {(methods: Method[], id: number) => string} */
function keepers(methods, id) {
  const names = methods.flatMap(({ name, effect }) => {
    if (!effect || effect.cutBy[id] >= 0) return [];
    return effect.reweights ? `${name} (at ${percent(effect.chance(id))})` : name;
  });
  return names.join(', ') || 'none';
}

/** @type {(scene: Scene, methods: Method[]) => string} */
function verdict({ step: { answer, wasSought }, label, ranked }, methods) {
  if (answer === undefined) return '';
  const rival = ranked.ids[ranked.ids[0] === answer ? 1 : 0];
  return (
    `The right token, “${label(answer)}”, is kept by ${keepers(methods, answer)}. ` +
    `The likeliest other, “${label(rival)}”, is kept by ${keepers(methods, rival)}.` +
    (wasSought ? ' We searched for this step: it shows what can happen, not how often.' : '')
  );
}

/** @type {(scene: Scene, temperature: number, methods: Method[], rank: number) => string} */
function describeRank(scene, temperature, methods, rank) {
  const id = scene.ranked.ids[rank];
  const chance = percent(Math.exp(heated(scene, temperature)[id]));
  const token = `“${scene.label(id)}” (#${id}), logit ${decimal(scene.step.logits[id])}, ${chance}`;
  const isKeptByAll =
    methods.length > 2 && methods.every(({ effect }) => effect && effect.cutBy[id] < 0);
  return `Rank ${count(rank + 1)}: ${token}. Kept by ${isKeptByAll ? 'all' : keepers(methods, id)}.`;
}

/** @type {import('./index.js').View} */
export const cutoffsView = {
  tab: 'Cutoffs',
  title: 'See where every method cuts',
  summary:
    'Compare methods side by side. The bars are the candidates for the next token, and each band spans those that one method keeps.',
  showsStep: () => true,

  create(store) {
    /** @type {Scene | undefined} */
    let shown;
    let rank = 0;
    /** @param {number} wanted */
    function moveTo(wanted) {
      rank = Math.max(0, Math.min(wanted, (shown?.ranked.ids.length ?? 1) - 1));
      store.refresh();
    }
    const chart = cutoffChart(moveTo);
    const cursor = rankControl(moveTo);
    const list = stageList(store, 'methods');
    const heat = numberControl(store, 'temperature', 'Temperature');
    list.element.prepend(div('card', heat.element));
    const controls = [
      choiceControl(store, 'axis', 'Height', [
        ['probability', 'Probability'],
        ['logit', 'Logit'],
      ]),
      choiceControl(store, 'span', 'Show', [
        ['top', 'Single tokens'],
        ['all', 'Whole tail'],
      ]),
    ];
    const readout = h('p', { class: 'readout' });
    const figures = h('tbody');
    const [answer, caveats] = [h('p', { class: 'verdict' }), note()];

    /** @type {(scene: Scene, temperature: number, method: Method) => HTMLElement} */
    function figuresOf({ ranked: { ids }, label }, temperature, { name, colour, effect }) {
      if (!effect)
        return tableRow(
          seriesName(colour, name),
          HEADINGS.slice(1).map(() => '–'),
        );
      const { kept, lastRank, mass, entropy, cutBy } = effect;
      const last = button(
        label(ids[lastRank]),
        () => {
          moveTo(lastRank);
          chart.element.focus();
        },
        { title: `Go to rank ${count(lastRank + 1)}` },
      );
      const chance = cutBy[ids[rank]] < 0 ? percent(effect.chance(ids[rank])) : 'cut';
      const applied = decimal(temperature * effect.temperature);
      return tableRow(seriesName(colour, name), [
        count(kept),
        last,
        chance,
        percent(mass),
        decimal(entropy),
        applied,
      ]);
    }

    const bench = workbench({
      figure: [chart.element, readout],
      tools: [...cursor.elements, ...controls],
      side: list.element,
      details: [answer, table('What each method keeps', HEADINGS, figures), note(KEY), caveats],
    });
    return {
      element: div('content', presetRow(store, PRESETS), bench),
      render(state, scene) {
        list.render(state, scene?.lexicon);
        for (const control of [heat, ...controls]) control.render(state);
        if (scene !== shown) rank = 0;
        shown = scene;
        if (!scene) return;

        const { temperature } = state;
        const methods = namesOf(state.methods).map((name, i) => ({
          name,
          colour: state.colours[i],
          ...outcomeOf(scene, temperature, state.methods[i]),
        }));
        const said = describeRank(scene, temperature, methods, rank);
        chart.render(scene, state, methods, rank, said);
        const dashed = methods.filter(({ effect }) => effect?.reweights).map(({ name }) => name);
        setText(
          readout,
          dashed.length > 0 ? `${said} Dashes: the new chances under ${dashed.join(', ')}.` : said,
        );
        cursor.render(scene, rank);
        list.report(methods);
        updateChildren(
          figures,
          methods.map((method) => figuresOf(scene, temperature, method)),
        );
        setText(answer, verdict(scene, methods));
        const isHeated = temperature !== 1 && state.methods.some(({ type }) => type === 'entroP');
        setText(caveats, (isHeated ? ENTRO_P_ORDER : '') + scene.caveats(state.methods));
      },
    };
  },
};
