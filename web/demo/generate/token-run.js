// A text in which each token can be chosen.
import { END_TOKEN } from '../data/model.js';
import { modelLexicon } from '../data/scenes.js';
import { withArrowKeys } from '../ui/arrow-keys.js';
import { h } from '../ui/dom.js';

/** @typedef {{ id: number, drawn?: number, guessed?: boolean, forced?: boolean, withdrawn?: string[] }} Token */

/** @param {string[]} phrases */
export const struckOut = (phrases = []) => phrases.map((text) => h('del', {}, text));

/**
 * @param {string} label
 * @param {(index: number) => void} onChoose
 */
export function tokenRun(label, onChoose) {
  const element = withArrowKeys(h('span', { class: 'reply', role: 'group', 'aria-label': label }));
  /** @type {HTMLElement[]} */
  let spans = [];
  let textOf = modelLexicon.decoder();
  let shownKey = '';

  /** @type {(token: Token, index: number) => HTMLElement} */
  function spanOf({ id, drawn = id, guessed, forced }, index) {
    const text = textOf(id);
    const styles = {
      guessed,
      forced,
      picked: id !== drawn,
      end: id === END_TOKEN,
      blank: !/\S| /.test(text),
    };
    const attributes = {
      class: Object.entries(styles)
        .flatMap(([style, isOn]) => (isOn ? style : []))
        .join(' '),
      ...{ role: 'button', tabindex: index === 0 ? 0 : -1 },
      ...{ 'aria-label': modelLexicon.label(id), 'aria-pressed': 'false' },
    };
    const span = h('span', attributes, text);
    const choose = () => span.getAttribute('aria-pressed') === 'true' || onChoose(index);
    for (const event of ['focus', 'click']) span.addEventListener(event, choose);
    return span;
  }

  return {
    element,
    /** @param {number} index of the token to mark as chosen, or -1 */
    mark: (index) =>
      spans.forEach((span, i) => span.setAttribute('aria-pressed', `${i === index}`)),
    /**
     * While the key is the same, tokens are only added, so that the focus stays.
     * @type {(key: string, tokens: Token[]) => boolean} whether it started afresh
     */
    render(key, tokens) {
      const isNew = key !== shownKey || tokens.length < spans.length;
      if (isNew) {
        [shownKey, spans, textOf] = [key, [], modelLexicon.decoder()];
        element.replaceChildren();
      }
      for (const token of tokens.slice(spans.length)) {
        const span = spanOf(token, spans.length);
        spans.push(span);
        element.append(...struckOut(token.withdrawn), span);
      }
      return isNew;
    },
  };
}
