// The opening view's way into what only this library does. Its figures come from the recordings.
import { sum } from 'd3';
import { modelLexicon } from '../data/scenes.js';
import { triesGain } from '../data/study.js';
import { sampleOf } from '../generate/samples.js';
import { SHOWCASES, recipeOf } from '../generate/showcases.js';
import { button, h } from '../ui/dom.js';

/** @param {keyof typeof SHOWCASES} name */
const recorded = (name) => sampleOf(recipeOf(SHOWCASES[name].settings))?.tokens ?? [];

function steppingBack() {
  const tokens = recorded('ban');
  const at = tokens.findIndex(({ withdrawn }) => withdrawn.length > 0);
  const instead = tokens.slice(at, at + 6).map(({ id }) => id);
  return [h('del', {}, tokens[at]?.withdrawn[0]), ` ${modelLexicon.text(instead)}…`];
}

/** @param {import('../state/store.js').Store} store */
export function highlights(store) {
  const edit = recorded('edit');
  const teasers = {
    ban: steppingBack(),
    tries: [`${(100 * triesGain(100)).toFixed(1)} more points of pass@100 in our study`],
    edit: [
      `The same ${edit.length} tokens in ${sum(edit, ({ passes }) => passes)} passes of the model`,
    ],
  };
  const cards = Object.entries(SHOWCASES).map(([name, { label, changes }]) => {
    const content = h(
      'span',
      {},
      h('b', {}, `${label}\u00a0→`),
      h('span', {}, ...Reflect.get(teasers, name)),
    );
    return button(content, () => store.load(changes, label));
  });
  return h(
    'section',
    { class: 'highlights', 'aria-label': 'What only this sampler does' },
    ...cards,
  );
}
