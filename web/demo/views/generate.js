import { END_TOKEN, MODEL_NAME } from '../data/model.js';
import { branch, emptyReply, forgetTree, hasEnded, replyTo } from '../generate/replies.js';
import { replyPanel } from '../generate/reply-panel.js';
import { replyTree } from '../generate/reply-tree.js';
import { sampleOf } from '../generate/samples.js';
import { SHOWCASES, recipeOf } from '../generate/showcases.js';
import { triesPanel } from '../generate/tries-panel.js';
import { Writer } from '../generate/writer.js';
import { placeInReply, replyName, stepName } from '../state/names.js';
import { DEFAULT_STATE, RANGES } from '../state/state.js';
import { choiceControl, numberControl } from '../ui/controls.js';
import { button, h, setText } from '../ui/dom.js';
import { shorten } from '../ui/format.js';
import { presetRow } from '../ui/presets.js';
import { describeChain } from '../ui/series.js';
import { stageList } from '../ui/stage-list.js';

/** @import { Recipe, Reply } from '../generate/replies.js' */
/** @import { State } from '../state/state.js' */

const PRESETS = Object.fromEntries(
  Object.values(SHOWCASES).map(({ label, changes }) => [label, changes]),
);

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
      ? 'Recorded from the model: '
      : ''
    : 'Not written in this browser yet: ';
  return `${state}“${shorten(prompt, 90)}”; ${describeChain(chain)}; seed ${seed}${picked}`;
}

/** @type {import('./index.js').View} */
export const generateView = {
  tab: 'Generate',
  title: 'Run the real model',
  summary:
    `${MODEL_NAME} runs in this tab, and your chain draws each token. The first run ` +
    'downloads about 140 MB from huggingface.co. It is a tiny model: expect mistakes.',

  create(store) {
    const { shelf } = store;
    const writer = new Writer(shelf, () => store.state.view === 'generate' && store.refresh());
    const list = stageList(store, 'chain');
    const tryCount = numberControl(store, 'tries', 'Tries');
    const controls = [
      choiceControl(store, 'task', 'Write', [
        ['reply', 'One reply'],
        ['tries', 'Tries beside independent replies'],
      ]),
      tryCount,
      numberControl(store, 'maxTokens', 'Tokens'),
      numberControl(store, 'seed', 'Seed'),
    ];
    const prompt = h('textarea', { id: 'prompt', rows: 2 });
    prompt.addEventListener('input', () => store.set({ prompt: prompt.value }));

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
    function restoreSettings() {
      const { prompt, chain, seed } = store.state.reply ?? store.state;
      store.replace({ prompt, chain, seed }, 'Took the reply’s settings.');
      start.focus({ preventScroll: true });
    }

    const start = button('Generate', generate, { class: 'primary' });
    const stop = button('Stop', () => writer.stop());
    const more = button('Continue', () => store.state.reply && extend(store.state.reply));
    const progress = h('progress', { 'aria-label': 'Progress' });
    const status = h('span', { role: 'status', class: 'note', id: 'writing' });
    const problem = h('p', { class: 'problem', role: 'alert' });
    const caption = h('p', { class: 'note origin' });
    const staleText = h('span');
    const stale = h(
      'div',
      { class: 'row verdict stale' },
      staleText,
      button('Use its settings', restoreSettings, { class: 'pill' }),
    );
    const comparison = triesPanel();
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
        forgetTree(shelf, recipe);
        if (writer.isBusy && writer.recipe && !replyTo(shelf, writer.recipe)) writer.stop();
        const { reply, step } = store.state;
        const place = placeInReply(step);
        store.set({
          reply: reply && replyTo(shelf, reply) ? reply : null,
          step: place && !shelf.get(place.reply) ? DEFAULT_STATE.step : step,
        });
        start.focus();
      },
    });
    const shown = h(
      'section',
      { class: 'content written', 'aria-label': 'The reply' },
      stale,
      caption,
      panel.element,
      comparison.element,
      h('div', { class: 'row' }, more),
    );
    const desk = h(
      'div',
      { class: 'content card' },
      h('div', { class: 'field' }, h('label', { for: prompt.id }, 'Prompt'), prompt),
      h('div', { class: 'row' }, start, button('Next seed', withNextSeed), stop, progress, status),
      problem,
      shown,
    );
    const settings = h('div', { class: 'content card' }, ...controls.map(({ element }) => element));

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
      comparison.element.hidden = !recipe.tries || !reply;
      if (!recipe.tries) panel.render(reply ?? emptyReply(recipe), tentative);
      else if (reply) comparison.render(reply);
      more.textContent = stored ? 'Continue' : 'Write it here';
      more.hidden = isBeingWritten || (!!stored && hasEnded(stored));
    }

    return {
      element: h(
        'div',
        { class: 'content' },
        presetRow(store, PRESETS),
        h(
          'div',
          { class: 'split' },
          h('div', { class: 'content' }, desk, tree.element),
          h('div', { class: 'content' }, settings, list.element),
        ),
      ),
      render(state) {
        const focused = document.activeElement;
        if (prompt.value !== state.prompt) prompt.value = state.prompt;
        for (const control of [list, ...controls]) control.render(state);
        tryCount.element.hidden = state.task !== 'tries';

        const name = state.reply ? replyName(state.reply) : undefined;
        const isWritersOwn = !!writer.recipe && replyName(writer.recipe) === name;
        const elsewhere = writer.isBusy ? 'Another reply is being written.' : '';
        setText(status, isWritersOwn ? writer.status : elsewhere);
        setText(problem, isWritersOwn || writer.isBusy ? writer.problem : '');
        stop.disabled = !writer.isBusy;
        progress.hidden = writer.progress === undefined;
        if (Number.isFinite(writer.progress)) progress.value = Number(writer.progress);
        else progress.removeAttribute('value');

        shown.hidden = !state.reply;
        if (state.reply) showReply(state, state.reply, isWritersOwn);
        tree.render(shelf.list('reply:'), name);
        if (focused === more && more.hidden) stop.focus({ preventScroll: true });
        const next = more.hidden ? start : more;
        if (focused === stop && stop.disabled) next.focus({ preventScroll: true });
      },
    };
  },
};
