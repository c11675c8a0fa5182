import { button, div, h, messageOf } from './dom.js';

/**
 * A button that copies text, and says that it has.
 * @param {string} label
 * @param {() => { text: string, caveat?: string }} source
 * @param {string} style
 */
export function copier(label, source, style) {
  const status = h('span', { role: 'status', class: 'note' });
  async function copy() {
    const { text, caveat = '' } = source();
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = `Copied. ${caveat}`;
    } catch (error) {
      status.textContent = `Could not copy: ${messageOf(error)}`;
    }
  }
  const element = div('row', button(label, copy, { class: style }), status);
  return { element, clear: () => status.replaceChildren() };
}
