// Chooses the step that the views look at, and shows the text that led to it.
import { group } from 'd3';
import { MODEL_NAME } from '../data/model.js';
import { recordedRows } from '../data/scenes.js';
import { placeInReply } from '../state/names.js';
import { button, div, h } from './dom.js';
import { count, shorten } from './format.js';

/** @import { Scene } from '../data/scene.js' */
/** @import { State } from '../state/state.js' */

/** @param {Scene} scene */
function describe({ step: { message, text, logits, note } }) {
  const size = `${count(logits.length)} logits`;
  if (text === undefined) return [h('small', {}, `Your own row of ${size}. ${note}`)];
  const source = `${MODEL_NAME} scores ${count(logits.length)} tokens`;
  return [
    h('small', {}, message ? `${source}, when asked “${shorten(message, 200)}”` : source),
    h('p', {}, text, h('mark', { title: 'The next token' }, '?')),
  ];
}

/**
 * @param {import('../state/store.js').Store} store
 * @param {() => void} onRetry
 */
export function stepPicker(store, onRetry) {
  const groups = [...group(recordedRows, ({ kind }) => kind)].map(([label, rows]) => {
    const options = rows.map(({ name, text, message }) =>
      h('option', { value: name }, shorten((text || message || '').replace(/\s+/g, ' '), 44)),
    );
    return h('optgroup', { label }, ...options);
  });
  const yours = h('optgroup', { label: 'yours' });
  const menu = h('select', { id: 'step' }, yours, ...groups);
  menu.addEventListener('change', () => store.set({ step: menu.value }));
  const context = div('context');
  const field = div('field', h('label', { for: 'step' }, 'Step'), menu);
  /** Generated steps stay on the menu once they have been opened. @type {Map<string, string>} */
  const opened = new Map();
  /** @type {unknown} */
  let shown;

  /** @param {string} step */
  function listOwnSteps(step) {
    const place = placeInReply(step);
    const prompt = place && store.shelf.get(place.reply)?.recipe.prompt;
    if (place) opened.set(step, shorten(`Step ${place.index + 1} of: ${prompt}`, 44));
    const rows = store.shelf.list('own:').map(({ name, title }) => [name, title]);
    const options = [...rows, ...opened].map(([value, title]) => h('option', { value }, title));
    yours.replaceChildren(...options);
    yours.hidden = options.length === 0;
    menu.value = step;
  }

  return {
    element: div('step card', context, field),
    /** @type {(state: State, scene?: Scene, failure?: string) => void} */
    render({ step }, scene, failure) {
      if (shown === (scene ?? failure ?? step)) return;
      shown = scene ?? failure ?? step;
      listOwnSteps(step);
      if (scene) return context.replaceChildren(...describe(scene));
      if (!failure) return context.replaceChildren(h('small', {}, 'Loading the step…'));
      context.replaceChildren(
        h('div', { class: 'problem', role: 'alert' }, `The step could not be loaded: ${failure}.`),
        button('Try again', onRetry, { class: 'pill' }),
      );
    },
  };
}
