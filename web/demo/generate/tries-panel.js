// Tries beside independent samples, with equal replies counted together and right ones marked.
import { rollups } from 'd3';
import { h, note, section } from '../ui/dom.js';

/** @type {(title: string, how: string, written: (string | undefined)[], check: string) => HTMLElement} */
function column(title, how, written, check) {
  const texts = written.filter((text) => text !== undefined);
  const isRight = (/** @type {string} */ text) =>
    check !== '' && text.toLowerCase().includes(check.toLowerCase());
  const counted = rollups(texts, (same) => same.length, String);
  const items = counted.map(([text, n]) =>
    h(
      'li',
      { class: isRight(text) && 'right' },
      h('span', {}, text || '(nothing)'),
      n > 1 && h('b', { class: 'badge' }, `×${n}`),
    ),
  );
  const first = texts.findIndex(isRight);
  const verdict = first < 0 ? `None has “${check}”.` : `Try ${first + 1} has “${check}”.`;
  return section(
    'content',
    title,
    h('h3', {}, `${title}: ${counted.length} different of ${texts.length}`),
    note(check && texts.length > 0 && h('b', {}, `${verdict} `), how),
    h('ul', { class: 'texts' }, ...items),
  );
}

/** @type {(reply: import('./replies.js').Reply, check: string) => HTMLElement[]} */
export const triesColumns = ({ pairs, recipe }, check) => [
  column(
    'Independent',
    'Each try knows nothing of the others, so the likeliest replies come again and again.',
    pairs.map(({ independent }) => independent),
    check,
  ),
  column(
    recipe.tries?.distinct ? 'Distinct' : 'Spread',
    recipe.tries?.distinct
      ? 'Each try is drawn from the replies that have not come yet, until the chain allows no more.'
      : 'The tries are spread over the possible replies.',
    pairs.map(({ tried }) => tried),
    check,
  ),
];
