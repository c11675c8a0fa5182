// A reply's text, in which any token opens its step.
import { sum } from 'd3';
import { END_TOKEN } from '../data/model.js';
import { modelLexicon } from '../data/scenes.js';
import { withArrowKeys } from '../ui/arrow-keys.js';
import { h } from '../ui/dom.js';
import { count, tokenCount } from '../ui/format.js';
import { stepInspector } from './step-inspector.js';

/** @import { Shelf } from '../state/shelf.js' */
/** @import { Reply } from './replies.js' */

/** @param {string[]} phrases */
const struckOut = (phrases) => phrases.map((text) => h('del', {}, text));

/** @param {Reply} reply */
function tallyOf({ tokens }) {
  const passes = sum(tokens, (token) => token.passes);
  const guessed = sum(tokens, (token) => +token.guessed);
  const rewinds = sum(tokens, (token) => token.withdrawn.length);
  const saved = passes < tokens.length ? `, which saves ${count(tokens.length - passes)}` : '';
  return [
    h(
      'b',
      {},
      `${tokenCount(tokens.length)} in ${count(passes)} ${passes === 1 ? 'pass' : 'passes'} of the model${saved}. `,
    ),
    guessed > 0 &&
      h(
        'span',
        {},
        h('span', { class: 'guessed' }, 'Marked'),
        ` tokens (${guessed}) were guessed ahead, and kept only because the sampler drew the same. `,
      ),
    rewinds > 0 &&
      h(
        'span',
        {},
        h('del', {}, 'Struck out'),
        `: ${rewinds} banned ${rewinds === 1 ? 'phrase' : 'phrases'}, where the reply stepped back.`,
      ),
  ].filter((part) => part !== false);
}

/**
 * @param {Shelf} shelf
 * @param {{ onPick: (reply: Reply, index: number, token: number) => void, onOpen: (reply: Reply, index: number) => void }} actions
 */
export function replyPanel(shelf, { onPick, onOpen }) {
  const settled = withArrowKeys(
    h('span', { class: 'reply', role: 'group', 'aria-label': 'The reply’s tokens' }),
  );
  const unsettled = h('span', { class: 'tentative' });
  const tally = h('p', { class: 'note tally' });
  const inspector = h('div', { class: 'content' });
  const element = h(
    'div',
    { class: 'content' },
    h('p', { class: 'prose' }, settled, unsettled),
    tally,
    inspector,
  );
  /** @type {Reply | undefined} */
  let shown;
  /** @type {HTMLElement[]} */
  let spans = [];
  let decoder = new TextDecoder();

  /** @param {number} index */
  async function select(index) {
    const [reply, span] = [/** @type {Reply} */ (shown), spans[index]];
    if (span.getAttribute('aria-pressed') === 'true') return;
    spans.forEach((other) => other.setAttribute('aria-pressed', String(other === span)));
    inspector.style.minHeight = `${inspector.offsetHeight}px`;
    inspector.replaceChildren();
    const record = reply.isSample ? undefined : await shelf.bulk(reply.tokens[index].step);
    if (spans[index] !== span || span.getAttribute('aria-pressed') !== 'true') return;
    const actions = {
      onPick: (/** @type {number} */ token) => onPick(reply, index, token),
      onOpen: () => onOpen(reply, index),
    };
    const lack = reply.isSample
      ? 'A recording has no steps: write it here to open them.'
      : 'This browser no longer holds this step.';
    inspector.replaceChildren(
      ...(record
        ? stepInspector(reply, index, record, actions)
        : [h('p', { class: 'note' }, lack)]),
    );
    inspector.style.minHeight = '';
  }

  /** @type {(token: Reply['tokens'][number], index: number) => HTMLElement} */
  function spanOf({ id, drawn, guessed }, index) {
    const text = decoder.decode(modelLexicon.vocabulary?.bytes(id), { stream: true });
    const styles = {
      guessed,
      picked: id !== drawn,
      end: id === END_TOKEN,
      blank: !/\S| /.test(text),
    };
    const attributes = {
      class: Object.keys(styles)
        .filter((style) => Reflect.get(styles, style))
        .join(' '),
      ...{ role: 'button', tabindex: index === 0 ? 0 : -1 },
      ...{ 'aria-label': modelLexicon.label(id), 'aria-pressed': 'false' },
    };
    const span = h('span', attributes, id === END_TOKEN ? '' : text);
    for (const event of ['focus', 'click']) span.addEventListener(event, () => select(index));
    return span;
  }

  /**
   * Tokens are only added while a reply grows, so that the focus stays.
   * @type {(reply: Reply, tentative?: { ids: number[], withdrawn: string[] }) => void}
   */
  function render(reply, tentative) {
    const isOther = reply.name !== shown?.name || reply.isSample !== shown.isSample;
    if (isOther || reply.tokens.length < spans.length) {
      [spans, decoder] = [[], new TextDecoder()];
      settled.replaceChildren();
      inspector.style.minHeight = '';
      inspector.replaceChildren(
        reply.isSample ? '' : h('p', { class: 'note' }, 'Choose any token to see its step.'),
      );
    }
    if (reply !== shown) tally.replaceChildren(...(reply.tokens.length > 0 ? tallyOf(reply) : []));
    shown = reply;
    for (const token of reply.tokens.slice(spans.length)) {
      const span = spanOf(token, spans.length);
      spans.push(span);
      settled.append(...struckOut(token.withdrawn), span);
    }
    const ids = tentative?.ids.filter((id) => id !== END_TOKEN) ?? [];
    unsettled.replaceChildren(...struckOut(tentative?.withdrawn ?? []), modelLexicon.text(ids));
  }

  return { element, render };
}
