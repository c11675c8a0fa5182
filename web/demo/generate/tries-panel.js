// Tries beside independent replies, with equal replies counted together.
import { rollups } from 'd3';
import { h } from '../ui/dom.js';
import { triesFinding } from '../data/study.js';

/** @type {(title: string, how: string, texts: string[]) => HTMLElement} */
function column(title, how, texts) {
  const counted = rollups(
    texts,
    (same) => same.length,
    (text) => text,
  ).sort((a, b) => b[1] - a[1]);
  const items = counted.map(([text, n]) =>
    h('li', {}, h('span', {}, text || '(nothing)'), n > 1 && h('b', { class: 'badge' }, `×${n}`)),
  );
  return h(
    'section',
    { class: 'content', 'aria-label': title },
    h('h3', {}, `${title}: ${counted.length} distinct of ${texts.length}`),
    h('p', { class: 'note' }, how),
    h('ul', { class: 'texts' }, ...items),
  );
}

export function triesPanel() {
  const columns = h('div', { class: 'pair maps' });
  const note = `Each try alone is an exact sample. One seed shows little, so try others. ${triesFinding(100)}`;
  return {
    element: h('div', { class: 'content' }, columns, h('p', { class: 'verdict' }, note)),
    /** @param {import('./replies.js').Reply} reply */
    render({ pairs }) {
      columns.replaceChildren(
        column(
          'Tries',
          'Spread over the possible replies.',
          pairs.map(({ tried }) => tried),
        ),
        column(
          'Independent',
          'Each with a seed of its own.',
          pairs.map(({ independent }) => independent),
        ),
      );
    },
  };
}
