// Edits a parameter that is a list: of tokens, of tokens with a bias each, or of texts.
import { showText } from '../data/token-text.js';
import { div, h, remover } from './dom.js';
import { count } from './format.js';
import { tokenFinder, tokenWithId } from './token-finder.js';

/** @import { Lexicon } from '../data/lexicon.js' */
/** @import { Editor } from './controls.js' */

const FIRST_BIAS = -5;
/** A pasted preset may list thousands. */
const MOST_SHOWN = 60;

/** @param {(text: string) => void} onAdd */
function textAdder(onAdd) {
  const input = h('input', {
    type: 'text',
    autocapitalize: 'off',
    placeholder: 'text, then Enter',
  });
  input.addEventListener('change', () => {
    const text = input.value.replaceAll('\\n', '\n');
    input.value = '';
    if (text) onAdd(text);
  });
  return { input, suggestions: undefined };
}

/**
 * @param {string} type the parameter's
 * @param {(value: () => unknown) => void} offer
 * @param {() => Lexicon} lexicon
 * @returns {Editor}
 */
export function listEditor(type, offer, lexicon) {
  const isBiases = type === 'biases';
  const chips = div('chips');
  /** For biases, pairs of an id and its bias. @type {any[]} */
  let items = [];
  /** What the chips were made from, apart from biases, whose boxes must keep the focus. */
  let shown = { keys: '', lexicon: lexicon() };

  const change = (/** @type {any[]} */ next) =>
    isBiases ? Object.fromEntries(next) : [...new Set(next)];
  const add = (/** @type {unknown} */ item) =>
    offer(() => change(isBiases ? [[item, FIRST_BIAS], ...items] : [...items, item]));
  const { input, suggestions } =
    isBiases || type === 'tokens' ? tokenFinder(lexicon, add) : textAdder(add);

  /** @type {(item: any, index: number) => HTMLElement} */
  function chip(item, index) {
    const key = isBiases ? Number(item[0]) : item;
    const text =
      typeof key === 'string' ? showText(key) : [key].flat().map(lexicon().label).join('');
    const bias =
      isBiases && h('input', { type: 'number', step: 'any', 'aria-label': `Bias of ${text}` });
    if (bias) {
      bias.addEventListener('change', () =>
        offer(() => {
          if (bias.value === '') throw new Error('enter a number');
          return change(items.with(index, [key, Number(bias.value)]));
        }),
      );
    }
    function remove() {
      input.focus({ preventScroll: true });
      offer(() => change(items.toSpliced(index, 1)));
    }
    return h(
      'span',
      { class: 'chip' },
      typeof key === 'number' ? tokenWithId(lexicon(), key) : h('code', {}, text),
      bias,
      remover('×', remove, { class: 'tool', 'aria-label': `Remove ${text}` }),
    );
  }

  return {
    inputs: [input],
    extras: [suggestions, chips],
    show(value) {
      items = isBiases ? Object.entries(value) : value;
      const keys = JSON.stringify(isBiases ? Object.keys(value) : value);
      if (keys !== shown.keys || lexicon() !== shown.lexicon) {
        shown = { keys, lexicon: lexicon() };
        const more =
          items.length > MOST_SHOWN ? `and ${count(items.length - MOST_SHOWN)} more` : '';
        chips.replaceChildren(...items.slice(0, MOST_SHOWN).map(chip), more);
      }
      chips.querySelectorAll('input').forEach((box, i) => (box.value = items[i][1]));
    },
  };
}
