// The candidates at one step of a reply.
import { stageName } from '../data/fates.js';
import { modelLexicon } from '../data/scenes.js';
import { button, div, h, note, table, tableRow } from '../ui/dom.js';
import { percent, tokenCount } from '../ui/format.js';

/** @import { Reply, StepRecord } from './replies.js' */

/**
 * @param {Reply} reply
 * @param {number} index
 * @param {StepRecord} record
 * @param {{ onPick: (token: number) => void, onOpen: () => void }} actions
 */
export function stepInspector(
  { tokens, recipe },
  index,
  { kept, candidates, forbidden },
  { onPick, onOpen },
) {
  const token = tokens[index];
  const rows = candidates.map(({ id, before, after, cutBy }) => {
    const label = modelLexicon.label(id);
    const pick = button(label, () => onPick(id), { 'aria-label': `Continue with ${label}` });
    const mark = id === token.drawn ? ' drawn' : id === token.id && ' picked';
    const chance = forbidden.includes(id)
      ? 'began a banned phrase'
      : cutBy < 0
        ? percent(after)
        : `cut by ${stageName(recipe.chain, cutBy)}`;
    return tableRow(h('span', {}, pick, mark && h('b', {}, mark)), [
      `${id}`,
      percent(before),
      chance,
    ]);
  });
  return [
    div(
      'row title',
      h('h3', {}, `Step ${index + 1}: its chain kept ${tokenCount(kept)}`),
      button('See this step’s cutoffs', onOpen, { class: 'pill' }),
    ),
    note('Pick any candidate, even a cut one, to branch from it. This reply stays.'),
    table('Candidates', ['Token', 'Id', 'Model', 'Chain'], h('tbody', {}, ...rows)),
  ];
}
