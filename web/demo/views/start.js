// The first screen: one question, one chart and one slider, and then the ways on.
import { cutoffChart } from '../charts/cutoff-chart.js';
import { heated, outcomeOf } from '../data/outcome.js';
import { SHOWCASES } from '../generate/showcases.js';
import { numberControl } from '../ui/controls.js';
import { button, div, h, section, setText } from '../ui/dom.js';
import { percent } from '../ui/format.js';

/** @type {{ name: string, stage: import('logit-sieve').Stage }[]} */
const RULES = [
  { name: 'top-k (the 20 likeliest)', stage: { type: 'topK', k: 20 } },
  { name: 'top-p (the likeliest 80%)', stage: { type: 'topP', p: 0.8 } },
  { name: 'min-p (from a tenth of the top)', stage: { type: 'minP', p: 0.1 } },
];

/** @type {import('./index.js').View} */
export const startView = {
  tab: 'Start',
  title: 'Which words could come next, and which does each rule throw away?',
  summary:
    'Each bar is the model’s chance for one token: a word or part of one, with ␣ for a space. ' +
    'Only the tokens under a rule’s band can be drawn.',
  showsStep: () => true,

  create(store) {
    let rank = 0;
    const chart = cutoffChart((wanted) => {
      rank = Math.max(0, wanted);
      store.refresh();
    });
    const heat = numberControl(
      store,
      'temperature',
      'Temperature',
      'Turn it up: the chances even out, and top-p lets in thousands of tokens.',
    );
    const readout = h('p', { class: 'verdict' });
    const compare = {
      label: 'Compare every rule',
      teaser: 'Each method, with its own sliders, down to the last token.',
      changes: /** @type {const} */ ({ view: 'cutoffs' }),
    };
    const structure = {
      label: 'Fill in a schema',
      teaser: 'A rule can be a grammar, so that the reply is always valid JSON.',
      changes: /** @type {const} */ ({ view: 'structure' }),
    };
    const cards = [compare, structure, ...SHOWCASES].map(({ label, teaser, changes }) =>
      button(h('span', {}, h('b', {}, `${label}\u00a0→`), teaser), () =>
        store.load(changes, label),
      ),
    );

    return {
      element: div(
        'split',
        div('content card', heat.element, div('content shown-with-step', chart.element, readout)),
        section('content highlights', 'Where to go next', ...cards),
      ),
      render(state, scene) {
        heat.render(state);
        if (!scene) return;
        const { temperature } = state;
        const methods = RULES.map(({ name, stage }, colour) => ({
          name,
          colour,
          ...outcomeOf(scene, temperature, stage),
        }));
        rank = Math.min(rank, scene.ranked.ids.length - 1);
        const id = scene.ranked.ids[rank];
        const cutters = methods.flatMap(({ name, effect }) =>
          effect?.cutBy[id] === 1 ? name.split(' ')[0] : [],
        );
        const fate =
          cutters.length > 0 ? `Thrown away by ${cutters.join(', ')}.` : 'Every rule keeps it.';
        const chance = percent(Math.exp(heated(scene, temperature)[id]));
        setText(readout, `“${scene.label(id)}” has a chance of ${chance}. ${fate}`);
        chart.render(
          scene,
          { temperature, axis: 'probability', span: 'top' },
          methods,
          rank,
          readout.textContent,
        );
      },
    };
  },
};
