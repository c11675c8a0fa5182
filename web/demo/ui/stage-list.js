// An editable list of stages: methods that are compared side by side, or a chain.
import { range } from 'd3';
import { STAGES } from 'logit-sieve';
import { checkChain } from '../state/check-chain.js';
import { MAX_METHODS } from '../state/state.js';
import { alertLine, button, div, h, messageOf, remover, setText } from './dom.js';
import { namesOf, seriesName } from './series.js';
import { settingsImport } from './settings-import.js';
import { OFFERED_STAGES, newStage, stageControls } from './stage-controls.js';

/** @import { Chain, Stage, StageType } from 'logit-sieve' */
/** @import { Lexicon } from '../data/lexicon.js' */
/** @import { State } from '../state/state.js' */
/** @import { Store } from '../state/store.js' */

/**
 * @param {Store} store
 * @param {'methods' | 'chain'} key
 */
export function stageList(store, key) {
  const isChain = key === 'chain';
  const noun = isChain ? 'stage' : 'method';
  const list = h('ol', { class: 'stages' });
  const problem = alertLine();
  const options = OFFERED_STAGES.map(([value, { label }]) => h('option', { value }, label));
  const menu = h('select', { 'aria-label': `The ${noun} to add` }, ...options);
  /** @type {ReturnType<typeof card>[]} */
  let cards = [];
  /** @type {string | undefined} */
  let shownTypes;

  /** @param {Chain} stages */
  function check(stages) {
    if (isChain) checkChain(stages);
    else stages.forEach((stage) => checkChain([stage]));
    if (!isChain && stages.length > MAX_METHODS) {
      throw new Error(`The chart has room for ${MAX_METHODS} methods; remove one first.`);
    }
    return stages;
  }

  function add() {
    const stages = store.state[key];
    const stage = newStage(/** @type {StageType} */ (menu.value));
    const endsFixed = isChain && stages.some(({ type }) => STAGES[type].last);
    // After the cuts, a ban may find nothing left to allow, and a penalty nothing to put first.
    const { bans, edits } = STAGES[stage.type];
    const at = isChain && (bans || edits) ? 0 : stages.length - (endsFixed ? 1 : 0);
    if (insert(at, stage)) (cards[at].element.querySelector('input') ?? menu).focus();
  }

  /** @type {(at: number, stage: Stage, colour?: number) => boolean} whether the list allows it */
  function insert(at, stage, colour = 0) {
    const { [key]: stages, colours } = store.state;
    try {
      const added = check(stages.toSpliced(at, 0, stage));
      const [free] = [colour, ...range(MAX_METHODS)].filter((one) => !colours.includes(one));
      store.set(
        isChain ? { chain: added } : { methods: added, colours: colours.toSpliced(at, 0, free) },
      );
      return true;
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.scrollIntoView({ block: 'nearest' });
      return false;
    }
  }

  /** @type {(index: number, name: string) => void} */
  function remove(index, name) {
    const { [key]: stages, colours } = store.state;
    const rest = stages.toSpliced(index, 1);
    // It goes back into the list as that then is, so that later edits stay.
    const removal = {
      what: `Removed ${name}.`,
      undo: () => insert(index, stages[index], colours[index]) || store.undoable.push(removal),
    };
    store.undoable.push(removal);
    store.set(isChain ? { chain: rest } : { methods: rest, colours: colours.toSpliced(index, 1) });
    ((cards[index] ?? cards.at(-1))?.cross ?? menu).focus({ preventScroll: true });
  }

  /**
   * @param {StageType} type
   * @param {number} index
   * @param {string} name
   */
  function card(type, index, name) {
    const current = () => store.state[key];
    const controls = stageControls(type, (changes) =>
      store.set({ [key]: check(current().with(index, { ...current()[index], ...changes })) }),
    );
    const failure = alertLine();
    const tool = (/** @type {string} */ label) => ({
      class: 'tool',
      'aria-label': label,
      title: label,
    });
    /** @type {HTMLButtonElement[]} */
    const movers = (isChain ? [-1, 1] : []).map((by, which) => {
      const to = index + by;
      const mover = button(
        by < 0 ? '↑' : '↓',
        () => {
          const swapped = current().with(index, current()[to]).with(to, current()[index]);
          try {
            store.set({ chain: check(swapped) });
            const { movers } = cards[to];
            (movers[which].disabled ? movers[1 - which] : movers[which]).focus();
          } catch (error) {
            failure.textContent = messageOf(error);
          }
        },
        tool(`Move ${name} ${by < 0 ? 'up' : 'down'}`),
      );
      mover.disabled = to < 0 || to >= current().length;
      return mover;
    });
    const cross = remover('×', () => remove(index, name), tool(`Remove ${name}`));

    const title = isChain
      ? h('span', { class: 'series' }, h('span', { class: 'badge' }, `${index + 1}`), name)
      : seriesName(store.state.colours[index], name);
    const tally = h('small');
    const [first, ...rest] = controls.elements;
    const more = h('summary', {}, `${rest.length} more`);
    const group = h(
      'div',
      { role: 'group', 'aria-label': name },
      div('stage-head', h('h3', {}, title), tally, ...movers, cross),
      h('p', {}, STAGES[type].help),
      failure,
      first,
      rest.length > 0 && h('details', {}, more, ...rest),
    );
    return {
      element: h('li', { class: 'card' }, group),
      show: controls.show,
      tally,
      failure,
      movers,
      cross,
    };
  }

  const adder = div('row adder', menu, button(`Add ${noun}`, add));
  return {
    element: div('content', isChain && settingsImport(store), list, problem, adder),

    /** `lexicon` is the step's; with no step, there is nothing to report.
     * @type {(state: State, lexicon?: Lexicon) => void} */
    render(state, lexicon) {
      const stages = state[key];
      const types = stages.map(({ type }, i) => (isChain ? type : type + state.colours[i])).join();
      if (types !== shownTypes) {
        shownTypes = types;
        cards = namesOf(stages).map((name, index) => card(stages[index].type, index, name));
        list.replaceChildren(...cards.map(({ element }) => element));
      }
      problem.textContent = '';
      cards.forEach(({ show }, index) => show(stages[index], lexicon));
      if (!lexicon) this.report([]);
    },

    /** @param {{ tally?: string, failure?: string }[]} outcomes of each stage, on its card */
    report(outcomes) {
      cards.forEach(({ tally, failure }, i) => {
        setText(tally, outcomes[i]?.tally ?? '');
        setText(failure, outcomes[i]?.failure ?? '');
      });
    },

    /** @param {number} index of the stage to mark, or -1 */
    highlight(index) {
      cards.forEach(({ element }, i) => element.classList.toggle('marked', i === index));
    },
  };
}
