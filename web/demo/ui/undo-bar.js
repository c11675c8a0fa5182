import { button, h, setText } from './dom.js';

/**
 * Offers to take back changes that overwrote settings, the latest first.
 * @param {import('../state/store.js').Store} store
 */
export function undoBar(store) {
  const what = h('span', { role: 'status' });
  const undo = button('Undo', () => store.undoable.pop()?.undo());
  function dismiss() {
    store.undoable = [];
    store.refresh();
  }
  const element = h(
    'aside',
    { class: 'undo row', 'aria-label': 'The last change' },
    what,
    undo,
    button('×', dismiss, { class: 'tool', 'aria-label': 'Dismiss' }),
  );
  return {
    element,
    render() {
      element.hidden = store.undoable.length === 0;
      setText(undo, store.undoable.at(-1)?.label ?? 'Undo');
      setText(what, store.undoable.at(-1)?.what ?? '');
    },
  };
}
