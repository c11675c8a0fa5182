import { button, div, h } from './dom.js';

/** @import { Lexicon } from '../data/lexicon.js' */

const SUGGESTIONS = 6;

/** @type {(lexicon: Lexicon, id: number) => HTMLElement} */
export const tokenWithId = (lexicon, id) =>
  h('span', {}, h('code', {}, lexicon.label(id)), ' ', h('small', {}, `#${id}`));

/**
 * A box that suggests tokens as one types. Enter takes the first.
 * @param {() => Lexicon} lexicon
 * @param {(id: number) => void} onPick
 */
export function tokenFinder(lexicon, onPick) {
  const input = h('input', {
    ...{ type: 'text', spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off' },
    placeholder: 'a token’s text, or #id',
  });
  const suggestions = div('chips suggestions');

  /** @param {number} id */
  function pick(id) {
    input.value = '';
    suggestions.replaceChildren();
    input.focus({ preventScroll: true });
    onPick(id);
  }

  input.addEventListener('input', () => {
    const ids = lexicon().find(input.value).slice(0, SUGGESTIONS);
    suggestions.replaceChildren(
      ...ids.map((id) => button(tokenWithId(lexicon(), id), () => pick(id))),
    );
    if (input.value && ids.length === 0) {
      suggestions.append(h('small', { role: 'status' }, 'No single token has that text or id.'));
    }
  });
  input.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') suggestions.querySelector('button')?.click();
  });
  return { input, suggestions };
}
