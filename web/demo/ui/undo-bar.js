import { button, h, setText } from './dom.js';

/**
 * Offers to take back changes that overwrote settings, the latest first. It floats, so nothing moves.
 * @param {import('../state/store.js').Store} store
 */
export function undoBar(store) {
  const what = h('span', { role: 'status' });
  function dismiss() {
    store.undoable = [];
    store.refresh();
  }
  const element = h(
    'div',
    { class: 'undo row' },
    what,
    button('Undo', () => store.undo()),
    button('×', dismiss, { class: 'tool', 'aria-label': 'Dismiss' }),
  );
  return {
    element,
    render() {
      element.hidden = store.undoable.length === 0;
      setText(what, store.undoable.at(-1)?.what ?? '');
    },
  };
}
