import { button, div, h } from './dom.js';

/**
 * @param {import('../state/store.js').Store} store
 * @param {Record<string, Partial<import('../state/state.js').State>>} presets
 */
export function presetRow(store, presets) {
  const buttons = Object.entries(presets).map(([name, changes]) =>
    button(name, () => store.load(changes, name), { class: 'pill' }),
  );
  return div('row presets', h('span', { class: 'note' }, 'Examples'), ...buttons);
}
