// Ties the state to the address bar and the history.
//
// Back and Forward move between places: a view, a step and a reply. The user's settings come
// along, so that going back undoes no edit. Only opening another link replaces them.
import { hasStep, keepRow } from '../data/scenes.js';
import { replyTo } from '../generate/replies.js';
import { decodeLink, encodeLink } from './link.js';
import { DEFAULT_STATE } from './state.js';

/** @import { Shelf } from './shelf.js' */
/** @import { State } from './state.js' */

/** Safari allows 100 changes of address in 30 seconds. */
const ADDRESS_GAP_MS = 350;

const PLACE = /** @type {const} */ (['view', 'step', 'reply']);

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Store {
  /** @type {State} */
  state;
  /** What was wrong with the link, until the next change. */
  problems = '';
  /** The latest is last. @type {{ what: string, undo: () => void, label?: string }[]} */
  undoable = [];
  /** History entries of one visit share their settings. */
  #visit = 0;
  #timer = 0;
  #isAddressBehind = false;

  /**
   * @param {Shelf} shelf
   * @param {() => void} onChange
   */
  constructor(shelf, onChange) {
    this.shelf = shelf;
    /** Views call this after they change the shelf. */
    this.refresh = onChange;
    this.state = this.#readAddress();
    window.addEventListener('popstate', () => {
      this.#isAddressBehind = false;
      this.state = this.#readAddress(this.state);
      onChange();
    });
  }

  /** @param {State} [current] */
  #readAddress(current) {
    const link = decodeLink(location.hash, (step) => hasStep(this.shelf, step));
    if (link.row) keepRow(this.shelf, link.row);
    this.problems = link.problems.join(' ');
    const isSameVisit = current && history.state?.visit === this.#visit;
    this.#visit = history.state?.visit ?? Math.random();
    if (!isSameVisit) this.undoable = [];
    const { view, step, reply, replyLength } = link.state;
    const state = isSameVisit ? { ...current, view, step, reply, replyLength } : link.state;
    history.replaceState({ visit: this.#visit }, '', isSameVisit ? this.#link(state) : undefined);
    return state;
  }

  /** @param {State} state */
  #link(state) {
    const written = (state.reply && replyTo(this.shelf, state.reply)?.tokens.length) ?? 0;
    const replyLength = Math.max(written, state.replyLength);
    return encodeLink({ ...state, replyLength }, this.shelf.get(state.step)?.row);
  }

  get link() {
    return new URL(this.#link(this.state), location.href).href;
  }

  /** @param {'pushState' | 'replaceState'} method */
  #writeAddress(method) {
    this.#isAddressBehind = false;
    history[method]({ visit: this.#visit }, '', this.link);
  }

  #catchUp = () => {
    this.#timer = 0;
    if (!this.#isAddressBehind) return;
    this.#writeAddress('replaceState');
    this.#timer = window.setTimeout(this.#catchUp, ADDRESS_GAP_MS);
  };

  /** @param {Partial<State>} changes */
  set(changes) {
    const next = { ...this.state, ...changes };
    if (!isSame(next.reply, this.state.reply)) next.replyLength = 0;
    const isNewPlace = PLACE.some((key) => !isSame(next[key], this.state[key]));
    if (isNewPlace && this.#isAddressBehind) this.#writeAddress('replaceState');
    this.state = next;
    this.#isAddressBehind = true;
    if (isNewPlace) this.#writeAddress('pushState');
    else if (!this.#timer) this.#catchUp();
    this.problems = '';
    this.refresh();
  }

  /**
   * Like `set`, for a change that overwrites the user's settings, and so can be undone.
   * @param {Partial<State>} changes
   * @param {string} what happened, as a sentence
   */
  replace(changes, what) {
    const before = Object.keys(changes).map((key) => [key, Reflect.get(this.state, key)]);
    const undo = () => {
      const isEdited = (/** @type {any[]} */ [key]) =>
        !isSame(Reflect.get(this.state, key), Reflect.get(changes, key));
      const settings = before.filter(([key]) => key !== 'view');
      const edited = Object.fromEntries(settings.filter(isEdited));
      // Both versions are the user's work, so the earlier one stays on offer.
      if (Object.keys(edited).some((key) => !PLACE.some((place) => place === key))) {
        this.undoable.push({
          what: 'Your later edits were kept.',
          label: 'Undo them too',
          undo: () => this.replace(edited, 'Brought back the earlier settings.'),
        });
      }
      this.set(Object.fromEntries(settings.filter((setting) => !isEdited(setting))));
    };
    this.undoable.push({ what, undo });
    this.set(changes);
  }

  /**
   * A preset. Where it overwrites only defaults, there is no work to give back.
   * @param {Partial<State>} changes
   * @param {string} name
   */
  load(changes, name) {
    const isDefault = (/** @type {string} */ key) =>
      key === 'view' || isSame(Reflect.get(this.state, key), Reflect.get(DEFAULT_STATE, key));
    if (Object.keys(changes).every(isDefault)) this.set(changes);
    else this.replace(changes, `Loaded: ${name}.`);
  }
}
