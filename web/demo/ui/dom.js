/** @typedef {Node | { element: Node } | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text nodes, so that no token is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children) {
    if (child)
      element.append(typeof child === 'object' && 'element' in child ? child.element : child);
  }
  return element;
}

/** @type {(style: string, ...children: Child[]) => HTMLDivElement} */
export const div = (style, ...children) => h('div', { class: style }, ...children);

/** @type {(style: string, label: string, ...children: Child[]) => HTMLElement} */
export const section = (style, label, ...children) =>
  h('section', { class: style, 'aria-label': label }, ...children);

/** @param {Child[]} children */
export const note = (...children) => h('p', { class: 'note' }, ...children);

/** A line that is read out when it changes. @param {Child[]} children */
export const alertLine = (...children) => h('p', { class: 'problem', role: 'alert' }, ...children);

/**
 * @param {Child} content
 * @param {(event: MouseEvent) => void} onClick
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function button(content, onClick, attributes) {
  const element = h('button', { type: 'button', ...attributes }, content);
  element.addEventListener('click', onClick);
  return element;
}

/**
 * A button that removes its item. The next item moves under the pointer, so the second half of a
 * double click does nothing.
 * @type {typeof button}
 */
export const remover = (content, onClick, attributes) =>
  button(content, (event) => event.detail > 1 || onClick(event), attributes);

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {HTMLElement} body
 */
export function table(label, headings, body) {
  const head = h('thead', {}, h('tr', {}, ...headings.map((text) => h('th', {}, text))));
  const region = { class: 'scrolls', role: 'region', 'aria-label': label, tabindex: 0 };
  return h('div', region, h('table', {}, head, body));
}

/**
 * @param {Child} heading
 * @param {Child[]} cells
 */
export const tableRow = (heading, cells) =>
  h('tr', {}, h('th', { scope: 'row' }, heading), ...cells.map((cell) => h('td', {}, cell)));

/** @type {(share: number, style: string) => HTMLElement} */
export const meter = (share, style) =>
  h('span', { class: `meter ${style}` }, h('span', { style: `width:${100 * share}%` }));

/**
 * Like `replaceChildren`, but a child that looks the same stays, and so needs no layout. Its
 * listeners stay too, so they must follow from what it shows.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function updateChildren(parent, children) {
  if (parent.children.length !== children.length) return parent.replaceChildren(...children);
  [...parent.children].forEach((old, i) => {
    if (!old.isEqualNode(children[i])) old.replaceWith(children[i]);
  });
}

/** The same text again would cost a layout, and be read out again. @type {(node: Node, text: string) => void} */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
