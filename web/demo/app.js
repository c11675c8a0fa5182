// The page's frame: it shows the open view, and only ever with the step that the state names.
import { loadScene } from './data/scenes.js';
import { replyTo } from './generate/replies.js';
import { Writer } from './generate/writer.js';
import { Shelf } from './state/shelf.js';
import { VIEW_NAMES } from './state/state.js';
import { Store } from './state/store.js';
import { copier } from './ui/copier.js';
import { alertLine, button, h, messageOf } from './ui/dom.js';
import { stepPicker } from './ui/step-picker.js';
import { undoBar } from './ui/undo-bar.js';
import { VIEWS } from './views/index.js';

/** @import { Scene } from './data/scene.js' */

const notice = h('p', { class: 'problem', role: 'alert', id: 'notice' });
const storageNotice = alertLine();
const shelf = new Shelf(
  () => {
    storageNotice.textContent =
      'This browser will not store your rows and replies, so a reload loses them.';
  },
  () => outlet.firstChild && render(),
);
const outlet = h('div');
await shelf.open();
const store = new Store(shelf, render);
// The address says how long the reply is, so it follows the writer too.
const writer = new Writer(
  shelf,
  () => ['generate', 'structure'].includes(store.state.view) && store.set({}),
);

/** The step that was last asked for, and what has come of it so far.
 * @type {{ step?: string, scene?: Scene, failure?: string }} */
let loading = {};

function linkCaveat() {
  const { state } = store;
  if (state.view === 'generate' && state.reply) {
    return replyTo(shelf, state.reply)?.isUnrepeatable
      ? 'This reply began under another version, so the link gives other text.'
      : 'It holds what made this reply, picks included; another browser writes it again.';
  }
  if (!VIEWS[state.view].showsStep?.(state)) return '';
  if (state.step.startsWith('reply:')) return 'Only this browser holds this step’s logits.';
  const isTooLong = state.step.startsWith('own:') && !shelf.get(state.step)?.row;
  return isTooLong ? 'These logits are too many for a link: only this browser holds them.' : '';
}

const share = copier('Copy link', () => ({ text: store.link, caveat: linkCaveat() }), 'pill');
const tabs = VIEW_NAMES.map((view) =>
  button(VIEWS[view].tab, () =>
    store.set({ ...VIEWS[store.state.view].takeAway?.(store.state), view }),
  ),
);
const nav = h('nav', { 'aria-label': 'Views' }, ...tabs);
const heading = h('h2', { tabindex: -1 });
const summary = h('p', { class: 'summary' });
const picker = stepPicker(store, () => {
  loading = {};
  render();
});
const undo = undoBar(store);
const panels = Object.fromEntries(
  VIEW_NAMES.map((name) => [name, VIEWS[name].create(store, writer)]),
);
const main = h('main', {}, notice, storageNotice, heading, summary, picker.element, outlet);

/** @param {string} step */
async function load(step) {
  loading.scene?.dispose();
  /** @type {typeof loading} */
  const mine = (loading = { step });
  try {
    mine.scene = await loadScene(shelf, step);
  } catch (error) {
    mine.failure = messageOf(error);
  }
  if (mine === loading) render();
  else mine.scene?.dispose();
}

function render() {
  const { state } = store;
  const view = VIEWS[state.view];
  const panel = panels[state.view];
  const showsStep = view.showsStep?.(state) ?? false;
  if (showsStep && loading.step !== state.step) load(state.step);
  const { scene, failure } = showsStep ? loading : {};

  if (outlet.firstChild !== panel.element) {
    const isFirst = !outlet.firstChild;
    tabs.forEach((tab, i) => (tab.ariaCurrent = VIEW_NAMES[i] === state.view ? 'page' : null));
    heading.textContent = view.title;
    summary.textContent = view.summary;
    nav.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
    outlet.replaceChildren(panel.element);
    // A button that led here has gone with its view.
    if (!isFirst && !nav.contains(document.activeElement)) heading.focus();
  }
  notice.textContent = store.problems;
  share.clear();
  undo.render();
  picker.element.hidden = !showsStep;
  if (showsStep) picker.render(state, scene, failure);
  outlet.classList.toggle('lacks-step', showsStep && !scene);
  main.ariaBusy = String(showsStep && !scene && !failure);
  panel.render(state, scene);
}

export function start() {
  share.element.classList.add('share');
  document.querySelector('header')?.append(share.element);
  document.body.prepend(undo.element);
  document.body.append(nav, main);
  window.addEventListener('resize', render);
  render();
}
