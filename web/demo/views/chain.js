import { fatesOf, stageName } from '../data/fates.js';
import { explain } from '../state/check-chain.js';
import { withArrowKeys } from '../ui/arrow-keys.js';
import { alertLine, button, div, h, meter, note, setText, updateChildren } from '../ui/dom.js';
import { count, decimal, percent, tokenCount } from '../ui/format.js';
import { namesOf } from '../ui/series.js';
import { stageList } from '../ui/stage-list.js';
import { workbench } from '../ui/workbench.js';

/** @import { Chain, Trace } from 'logit-sieve' */
/** @import { Fate } from '../data/fates.js' */
/** @import { Scene } from '../data/scene.js' */

const TILES = 48;
const EXAMPLES = 6;
const HINT = 'Point at a token, or reach it by keyboard, to learn what became of it.';

/**
 * A row for the model and for each stage: how many tokens are left, and which went.
 * @param {Scene} scene
 * @param {Chain} chain
 * @param {Trace} trace
 */
function funnel({ ranked: { ids }, label }, chain, { stages, cutBy }) {
  /** @type {string[][]} */
  const examples = stages.map(() => []);
  const removedBy = stages.map(({ kept }, i) => (stages[i - 1]?.kept ?? ids.length) - kept);
  let wanted = removedBy.reduce((sum, removed) => sum + Math.min(removed, EXAMPLES), 0);
  for (let rank = 0; wanted > 0 && rank < ids.length; rank++) {
    const gone = examples[cutBy[ids[rank]]];
    if (!gone || gone.length === EXAMPLES) continue;
    gone.push(label(ids[rank]));
    wanted--;
  }
  /** @type {(badge: string, name: string, kept: number, ...detail: (Node | string)[]) => HTMLElement} */
  const row = (badge, name, kept, ...detail) =>
    h(
      'li',
      {},
      h('span', { class: 'series' }, h('span', { class: 'badge' }, badge), name),
      meter(Math.log1p(kept) / Math.log1p(ids.length), 'after'),
      h('b', {}, count(kept)),
      detail.length > 0 && h('small', {}, ...detail),
    );

  const rows = namesOf(chain).map((name, index) => {
    const { kept, mass, entropy, temperature } = stages[index];
    const removed = removedBy[index];
    const effects = [
      removed > 0
        ? `Removed ${tokenCount(removed)}, ${percent(1 - mass)} of the mass`
        : 'Removed none',
      temperature !== 1 && `temperature ${decimal(temperature)}`,
      `entropy now ${decimal(entropy)}`,
    ];
    const gone = examples[index].map((text) => h('code', {}, text));
    const more = removed > EXAMPLES ? '…' : '';
    const detail = `${effects.filter(Boolean).join(' · ')} `;
    return row(`${index + 1}`, name, kept, detail, h('span', { class: 'chips' }, ...gone, more));
  });
  return [row('0', 'the model', ids.length), ...rows];
}

/** @type {(fate: Fate, chain: Chain) => string} */
function story({ rank, before, after, cutBy }, chain) {
  if (rank === Infinity) return 'was masked in the row.';
  const end =
    cutBy < 0
      ? `survives, with a chance of ${percent(after)}`
      : `was cut by ${stageName(chain, cutBy)}`;
  return `${end}. The model ranks it ${count(rank)}, at ${percent(before)}.`;
}

/** @type {import('./index.js').View} */
export const chainView = {
  tab: 'Chain builder',
  title: 'Build a chain',
  summary:
    'Put methods in a row, for Generate and Take it away. Each stage sees only what the one before it left, so their order matters.',
  showsStep: () => true,

  create(store) {
    const list = stageList(store, 'chain');
    const stages = h('ol', { class: 'funnel' });
    const tiles = withArrowKeys(
      h('div', { class: 'tiles', role: 'group', 'aria-label': 'Tokens' }),
    );
    const readout = h('p', { class: 'readout' });
    const caveats = note();
    const problem = alertLine();
    const leaders = h('p', { class: 'chips leaders' });
    const search = h('input', {
      type: 'text',
      id: 'search',
      autocapitalize: 'off',
      placeholder: 'a token’s text, or #id',
    });
    const tally = h('span', { class: 'note', role: 'status' });
    let limit = TILES;
    const more = button('Show more', () => {
      limit += 2 * TILES;
      store.refresh();
    });
    search.addEventListener('input', () => {
      limit = TILES;
      store.refresh();
    });
    /** @type {{ scene?: Scene, query?: string, ids: number[] }} */
    let found = { ids: [] };
    const results = div(
      'content',
      leaders,
      h('h3', {}, 'Tokens left after each stage, on a log scale'),
      stages,
    );
    const fates = div(
      'content',
      h('h3', {}, 'What became of each token'),
      div('param', h('label', { for: search.id }, 'Find'), search),
      readout,
      tiles,
      div('row', more, tally),
      note('The upper bar is the model’s probability; the lower, the chain’s.'),
    );

    /** @type {(scene: Scene, chain: Chain, fates: Fate[]) => HTMLElement[]} */
    function tilesFor(scene, chain, fates) {
      const most = Math.max(...fates.flatMap(({ before, after }) => [before, after])) || 1;
      return fates.map((fate, i) => {
        const label = scene.label(fate.id);
        const told = `“${label}” (#${fate.id}) ${story(fate, chain)}`;
        const isCut = fate.cutBy >= 0;
        const tile = h(
          'button',
          { class: isCut ? 'tile cut' : 'tile', tabindex: i === 0 ? 0 : -1, 'aria-label': told },
          h('code', {}, label),
          h('small', {}, isCut ? `cut by ${fate.cutBy + 1}` : percent(fate.after)),
          meter(fate.before / most, 'before'),
          meter(fate.after / most, 'after'),
        );
        for (const event of ['pointerenter', 'focus', 'click']) {
          tile.addEventListener(event, () => {
            setText(readout, told);
            list.highlight(fate.cutBy);
          });
        }
        return tile;
      });
    }

    /** @type {(chain: Chain, scene: Scene) => void} */
    function showResults(chain, scene) {
      const [trace, survivors] = [scene.trace(chain), scene.filter(chain)];
      const step = { ranked: scene.ranked, survivors, trace };
      const promoted = survivors.ids.subarray(0, EXAMPLES);
      const query = search.value;
      if (found.scene !== scene || found.query !== query)
        found = { scene, query, ids: scene.lexicon.find(query) };
      const shown = query
        ? fatesOf(step, 0, found.ids.slice(0, limit))
        : fatesOf(step, limit, promoted);
      const total = query ? found.ids.length : scene.ranked.ids.length;

      list.report(trace.stages.map(({ kept }) => ({ tally: `keeps ${count(kept)}` })));
      const chances = Array.from(promoted, (id, i) =>
        h('span', {}, h('code', {}, scene.label(id)), ` ${percent(survivors.probs[i])}`),
      );
      leaders.replaceChildren(h('b', {}, 'It draws'), ...chances);
      updateChildren(stages, funnel(scene, chain, trace));
      updateChildren(tiles, tilesFor(scene, chain, shown));
      more.disabled = shown.length >= total;
      setText(
        tally,
        total === 0
          ? 'No single token has that text or id.'
          : `${count(shown.length)} of ${tokenCount(total)}`,
      );
      setText(readout, HINT);
    }

    return {
      element: workbench({
        figure: [problem, results, caveats],
        side: list.element,
        details: [fates],
      }),
      render(state, scene) {
        list.render(state, scene?.lexicon);
        list.highlight(-1);
        if (!scene) return;
        try {
          showResults(state.chain, scene);
          problem.textContent = '';
        } catch (error) {
          list.report([]);
          problem.textContent = `This chain cannot run on this step: ${explain(error)}`;
        }
        setText(caveats, scene.caveats(state.chain));
        results.hidden = fates.hidden = problem.textContent !== '';
      },
    };
  },
};
