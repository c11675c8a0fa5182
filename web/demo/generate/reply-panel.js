// A reply's text, in which any token opens its step.
import { sum } from 'd3';
import { modelLexicon } from '../data/scenes.js';
import { div, h, note } from '../ui/dom.js';
import { costOf } from '../ui/format.js';
import { stepInspector } from './step-inspector.js';
import { struckOut, tokenRun } from './token-run.js';

/** @import { Shelf } from '../state/shelf.js' */
/** @import { Reply } from './replies.js' */

/** @param {Reply} reply */
function tallyOf({ tokens, notSpeculating }) {
  const passes = sum(tokens, (token) => token.passes);
  const parts = [h('b', {}, costOf(tokens.length, passes)), ' A pass is one run of the model. '];
  if (notSpeculating) parts.push(`Nothing was guessed ahead: ${notSpeculating}. `);
  if (tokens.some(({ guessed }) => guessed)) {
    parts.push(h('span', { class: 'guessed' }, 'Marked'));
    parts.push(' tokens were guessed ahead, and kept only because the sampler drew the same. ');
  }
  if (tokens.some(({ withdrawn }) => withdrawn.length > 0)) {
    parts.push(h('del', {}, 'Struck out'), ': a banned phrase, where the reply stepped back.');
  }
  return parts;
}

/**
 * @param {Shelf} shelf
 * @param {{ onPick: (reply: Reply, index: number, token: number) => void, onOpen: (reply: Reply, index: number) => void }} actions
 */
export function replyPanel(shelf, { onPick, onOpen }) {
  const settled = tokenRun('The reply’s tokens', select);
  const unsettled = h('span', { class: 'tentative' });
  const tally = h('p', { class: 'note tally' });
  const inspector = div('content');
  const element = div(
    'content',
    h('p', { class: 'prose' }, settled.element, unsettled),
    tally,
    inspector,
  );
  /** @type {Reply | undefined} */
  let shown;
  /** Only the latest choice may fill the inspector. */
  let choices = 0;

  /** @param {number} index */
  async function select(index) {
    const [reply, choice] = [/** @type {Reply} */ (shown), ++choices];
    settled.mark(index);
    inspector.style.minHeight = `${inspector.offsetHeight}px`;
    inspector.replaceChildren();
    const record = reply.isSample ? undefined : await shelf.bulk(reply.tokens[index].step);
    if (choice !== choices) return;
    const actions = {
      onPick: (/** @type {number} */ token) => onPick(reply, index, token),
      onOpen: () => onOpen(reply, index),
    };
    const lack = reply.isSample
      ? 'A recording has no steps: write it here to open them.'
      : 'This browser no longer holds this step.';
    inspector.replaceChildren(
      ...(record ? stepInspector(reply, index, record, actions) : [note(lack)]),
    );
    inspector.style.minHeight = '';
  }

  /** @type {(reply: Reply, tentative?: import('./messages.js').Tentative) => void} */
  function render(reply, tentative) {
    if (settled.render(`${reply.name} ${reply.isSample}`, reply.tokens)) {
      choices++;
      inspector.style.minHeight = '';
      inspector.replaceChildren(reply.isSample ? '' : note('Choose any token to see its step.'));
    }
    if (reply !== shown) tally.replaceChildren(...(reply.tokens.length > 0 ? tallyOf(reply) : []));
    shown = reply;
    unsettled.replaceChildren(
      ...struckOut(tentative?.withdrawn),
      modelLexicon.text(tentative?.ids ?? []),
    );
  }

  return { element, render };
}
