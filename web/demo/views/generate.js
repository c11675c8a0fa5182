import { DOWNLOAD_NOTE, END_TOKEN } from '../data/model.js';
import { branch, emptyReply, forgetTree, hasEnded, replyTo } from '../generate/replies.js';
import { replyPanel } from '../generate/reply-panel.js';
import { replyTree } from '../generate/reply-tree.js';
import { sampleOf } from '../generate/samples.js';
import { SHOWCASES, recipeOf } from '../generate/showcases.js';
import { triesColumns } from '../generate/tries-panel.js';
import { writerBar } from '../generate/writer-bar.js';
import { placeInReply, replyName, stepName } from '../state/names.js';
import { DEFAULT_STATE, RANGES } from '../state/state.js';
import { choiceControl, numberControl, textControl } from '../ui/controls.js';
import { button, div, h, section, updateChildren } from '../ui/dom.js';
import { shorten } from '../ui/format.js';
import { presetRow } from '../ui/presets.js';
import { describeChain } from '../ui/series.js';
import { stageList } from '../ui/stage-list.js';

/** @import { Recipe, Reply } from '../generate/replies.js' */
/** @import { State } from '../state/state.js' */

const PRESETS = Object.fromEntries(SHOWCASES.map(({ label, changes }) => [label, changes]));

/** @type {(recipe: Recipe, state: State) => string} */
function staleness(recipe, state) {
  const keys = /** @type {const} */ (['prompt', 'chain', 'seed']);
  const changed = keys.filter((key) => JSON.stringify(recipe[key]) !== JSON.stringify(state[key]));
  if (changed.length === 0) return '';
  return `This was written with another ${new Intl.ListFormat('en-GB').format(changed)}. Continue and picks keep to its own.`;
}

/** @type {(recipe: Recipe, reply?: Reply) => string} */
function origin({ prompt, chain, seed, picks }, reply) {
  const picked = picks.length > 0 ? `; ${picks.length} ${picks.length > 1 ? 'picks' : 'pick'}` : '';
  const state = reply
    ? reply.isSample
      ? 'Recorded with our own export of the model: '
      : ''
    : 'Not written in this browser yet: ';
  return `${state}“${shorten(prompt, 90)}”; ${describeChain(chain)}; seed ${seed}${picked}`;
}

/** @type {import('./index.js').View} */
export const generateView = {
  tab: 'Generate',
  title: 'Run the real model',
  summary: `Watch your chain write. ${DOWNLOAD_NOTE}`,
  // Only the library's own loop steps back from a ban.
  takeAway: ({ task, chain }) => ({
    program: task,
    ...(chain.some(({ type }) => type === 'banPhrases') && { runtime: 'generate' }),
  }),

  create(store, writer) {
    const { shelf } = store;
    const list = stageList(store, 'chain');
    const forTries = [
      numberControl(store, 'tries', 'Tries'),
      textControl(store, 'check', 'A right reply contains', { rows: 1 }),
    ];
    const controls = [
      choiceControl(store, 'task', 'Write', [
        ['reply', 'One reply'],
        ['tries', 'Several tries, drawn two ways'],
      ]),
      ...forTries,
      numberControl(store, 'maxTokens', 'Tokens'),
      numberControl(store, 'seed', 'Seed'),
    ];
    const prompt = textControl(store, 'prompt', 'Prompt', { rows: 2 });

    /** @type {(recipe: Recipe, length: number) => void} */
    function write(recipe, length) {
      store.set({ reply: recipe });
      writer.write(recipe, length);
    }
    const generate = () => write(recipeOf(store.state), store.state.maxTokens);
    function withNextSeed() {
      store.set({ seed: (store.state.seed + 1) % RANGES.seed.max });
      generate();
    }
    /** @param {Recipe} recipe */
    function extend(recipe) {
      const length = replyTo(shelf, recipe)?.tokens.length ?? (recipe.picks.at(-1)?.[0] ?? -1) + 1;
      write(recipe, length + store.state.maxTokens);
    }
    /** @param {Recipe} recipe */
    function goOn(recipe) {
      const { replyLength } = store.state;
      if (replyLength > (replyTo(shelf, recipe)?.tokens.length ?? 0)) write(recipe, replyLength);
      else extend(recipe);
    }
    function restoreSettings() {
      const { prompt, chain, seed } = store.state.reply ?? store.state;
      store.replace({ prompt, chain, seed }, 'Took the reply’s settings.');
      start.focus({ preventScroll: true });
    }

    const start = button('Generate', generate, { class: 'primary' });
    const bar = writerBar(writer, start, button('Next seed', withNextSeed));
    const { stop } = bar;
    const more = button('Continue', () => store.state.reply && goOn(store.state.reply));
    const caption = h('p', { class: 'note origin' });
    const staleText = h('span');
    const stale = div(
      'row verdict stale',
      staleText,
      button('Use its settings', restoreSettings, { class: 'pill' }),
    );
    const comparison = div('pair maps');
    const panel = replyPanel(shelf, {
      onOpen: ({ name }, index) => store.set({ view: 'cutoffs', step: stepName(name, index) }),
      onPick(reply, index, token) {
        const recipe = branch(shelf, reply, index, token);
        const isBare = replyTo(shelf, recipe)?.tokens.length === index + 1;
        if (isBare && token !== END_TOKEN) extend(recipe);
        else store.set({ reply: recipe });
        const next = writer.isBusy ? stop : start;
        if (!shown.contains(document.activeElement)) next.focus({ preventScroll: true });
      },
    });
    const tree = replyTree({
      onOpen(recipe) {
        store.set({ reply: recipe });
        shown.scrollIntoView({ block: 'nearest' });
      },
      onDelete(recipe) {
        writer.stopIfWriting(recipe);
        forgetTree(shelf, recipe);
        const { reply, step } = store.state;
        const place = placeInReply(step);
        store.set({
          reply: reply && replyTo(shelf, reply) ? reply : null,
          step: place && !shelf.get(place.reply) ? DEFAULT_STATE.step : step,
        });
        start.focus();
      },
    });
    const shown = section(
      'content written',
      'The reply',
      stale,
      caption,
      panel.element,
      comparison,
      div('row', more),
    );
    const desk = div('content card', prompt.element, ...bar.elements, shown);
    const settings = div('content card', ...controls);

    /** @type {(state: State, recipe: Recipe, isWritersOwn: boolean) => void} */
    function showReply(state, recipe, isWritersOwn) {
      const isBeingWritten = isWritersOwn && writer.isBusy;
      const stored = replyTo(shelf, recipe);
      const tentative = isWritersOwn ? writer.tentative : undefined;
      const reply = stored ?? (tentative ? undefined : sampleOf(recipe));
      staleText.textContent = staleness(recipe, state);
      stale.hidden = staleText.textContent === '';
      caption.textContent = origin(
        recipe,
        reply ?? (isBeingWritten ? emptyReply(recipe) : undefined),
      );
      panel.element.hidden = !!recipe.tries || !(reply || tentative);
      comparison.hidden = !recipe.tries || !reply;
      if (!recipe.tries) panel.render(reply ?? emptyReply(recipe), tentative);
      else if (reply) updateChildren(comparison, triesColumns(reply, state.check.trim()));
      more.textContent = stored ? 'Continue' : 'Write it here';
      more.hidden = isBeingWritten || (!!stored && hasEnded(stored));
    }

    return {
      element: div(
        'content',
        presetRow(store, PRESETS),
        div('split', div('content', desk, tree.element), div('content', settings, list.element)),
      ),
      render(state) {
        const focused = document.activeElement;
        for (const control of [prompt, list, ...controls]) control.render(state);
        for (const { element } of forTries) element.hidden = state.task !== 'tries';
        const name = state.reply ? replyName(state.reply) : undefined;
        const isWritersOwn = bar.render(state.reply);
        shown.hidden = !state.reply;
        if (state.reply) showReply(state, state.reply, isWritersOwn);
        tree.render(
          shelf.list('reply:').filter(({ recipe }) => !recipe.structure),
          name,
        );
        if (focused === more && more.hidden) stop.focus({ preventScroll: true });
        const next = more.hidden ? start : more;
        if (focused === stop && stop.disabled) next.focus({ preventScroll: true });
      },
    };
  },
};
