// Every reply on the shelf, each with its branches beneath it.
import { group } from 'd3';
import { modelLexicon } from '../data/scenes.js';
import { replyName } from '../state/names.js';
import { button, div, h, section } from '../ui/dom.js';
import { shorten } from '../ui/format.js';
import { parentOf } from './replies.js';

/** @import { Recipe, Reply } from './replies.js' */

/** @param {Reply} reply */
function titleOf({ recipe, tokens }) {
  if (recipe.structure) return `Limit ${recipe.structure.limit}: ${shorten(recipe.prompt, 70)}`;
  if (recipe.tries)
    return `${recipe.tries.count} tries, seed ${recipe.seed}: ${shorten(recipe.prompt, 60)}`;
  const [from] = recipe.picks.at(-1) ?? [0];
  const ids = tokens.slice(from, from + 24).map(({ id }) => id);
  const text = shorten(modelLexicon.text(ids).trim(), 70) || '(the end)';
  return recipe.picks.length > 0 ? `From step ${from + 1}: ${text}` : text;
}

/** @param {{ onOpen: (recipe: Recipe) => void, onDelete: (recipe: Recipe) => void }} actions */
export function replyTree({ onOpen, onDelete }) {
  const trees = h('div');
  const element = section('content card', 'Your replies', h('h3', {}, 'Your replies'), trees);
  let drawnFrom = '';

  /** @type {(replies: Reply[], current?: string) => void} */
  function render(replies, current) {
    element.hidden = replies.length === 0;
    const titles = new Map(replies.map((reply) => [reply.name, titleOf(reply)]));
    const inputs = JSON.stringify([current, ...titles]);
    if (inputs === drawnFrom) return;
    drawnFrom = inputs;
    const hadFocus = element.contains(document.activeElement);
    const children = group(replies, ({ recipe }) =>
      recipe.picks.length > 0 ? replyName(parentOf(recipe)) : '',
    );

    /** @type {(level: Reply[]) => HTMLElement} */
    const listOf = (level) => h('ul', { class: 'tree' }, ...level.map(itemOf));
    /** @param {Reply} reply */
    function itemOf({ name, recipe }) {
      const title = titles.get(name);
      const open = button(title, () => onOpen(recipe), {
        'aria-current': name === current && 'true',
        title: recipe.prompt,
      });
      const remove = () => confirm('Delete this reply and all its branches?') && onDelete(recipe);
      const remover =
        recipe.picks.length === 0 &&
        button('Delete', remove, { class: 'pill', 'aria-label': `Delete ${title}` });
      const branches = children.get(name);
      return h('li', {}, div('row saved', open, remover), branches && listOf(branches));
    }
    trees.replaceChildren(listOf(children.get('')?.toReversed() ?? []));
    if (hadFocus)
      /** @type {HTMLElement | null} */ (trees.querySelector('[aria-current]'))?.focus({
        preventScroll: true,
      });
  }

  return { element, render };
}
