// Lasting values: pasted rows, replies and their steps. Each is named after what made it, so an
// address in the history means the same thing for ever. They are kept in IndexedDB, which
// all of the browser's tabs share.
import { createStore, delMany, get, getMany, keys, promisifyRequest } from 'idb-keyval';
import { sizeOf } from '../generate/replies.js';

/** The number is the version of what is stored. */
const DATABASE = 'logit-sieve-demo-1';
/** Keys with this start are large, and are read only when wanted. */
const BULK = 'bulk:';
/** The key of the text in the box for logits. */
const DRAFT = 'draft';

/**
 * A reply only grows, so one that has less than another of its name is that one's beginning.
 * @type {(value: any, other: any) => boolean}
 */
const isBehind = (value, other) => sizeOf(value) < sizeOf(other);

export class Shelf {
  /** @type {Map<string, any>} */
  #values = new Map();
  /** @type {import('idb-keyval').UseStore | undefined} */
  #database;
  #onProblem;
  #otherTabs = new BroadcastChannel(DATABASE);

  /**
   * @param {() => void} onProblem called when something will not survive a reload
   * @param {() => void} onChange called when another tab has changed a value
   */
  constructor(onProblem, onChange) {
    this.#onProblem = onProblem;
    this.#otherTabs.onmessage = ({ data: { key, value } }) => {
      if (value === undefined) this.#values.delete(key);
      else if (!isBehind(value, this.get(key))) this.#values.set(key, value);
      onChange();
    };
  }

  /** Each tab keeps its own draft, and a new tab starts from the latest. @returns {string} */
  get draft() {
    return (this.#database && sessionStorage.getItem(DRAFT)) ?? this.get(DRAFT) ?? '';
  }

  set draft(text) {
    if (text !== this.draft) this.put(DRAFT, text);
    try {
      sessionStorage.setItem(DRAFT, text);
    } catch {
      // It is too long to keep twice, or the browser keeps nothing.
      if (this.#database) sessionStorage.removeItem(DRAFT);
    }
  }

  /** A browser that refuses storage still gets a shelf, which lasts as long as the page. */
  async open() {
    try {
      const database = createStore(DATABASE, 'values');
      const small = (await keys(database)).map(String).filter((key) => !key.startsWith(BULK));
      (await getMany(small, database)).forEach((value, i) => this.#values.set(small[i], value));
      this.#database = database;
    } catch {
      this.#database = undefined;
    }
  }

  /** @param {string} key */
  get(key) {
    return this.#values.get(key);
  }

  /**
   * Oldest first.
   * @param {string} prefix
   * @returns {any[]}
   */
  list(prefix) {
    const found = [...this.#values].filter(([key]) => key.startsWith(prefix));
    return found.map(([, value]) => value).sort((a, b) => a.time - b.time);
  }

  /** @param {string} key */
  async bulk(key) {
    return this.#values.get(BULK + key) ?? (this.#database && get(BULK + key, this.#database));
  }

  /**
   * Stores a value and its large parts together, or not at all. They can be read at once.
   * @param {string} key
   * @param {unknown} value
   * @param {Record<string, unknown>} [bulk]
   */
  async put(key, value, bulk = {}) {
    /** @type {[string, unknown][]} */
    const parts = Object.entries(bulk).map(([name, part]) => [BULK + name, part]);
    const entries = /** @type {[string, unknown][]} */ ([...parts, [key, value]]);
    if (isBehind(value, this.get(key))) return;
    for (const [name, part] of entries) this.#values.set(name, part);
    if (!this.#database) return this.#onProblem();
    try {
      // One transaction, so that no other tab writes between the look and the write.
      await this.#database('readwrite', (store) => {
        const stored = store.get(key);
        stored.onsuccess = () => {
          if (!isBehind(value, stored.result))
            entries.forEach(([name, part]) => store.put(part, name));
        };
        return promisifyRequest(store.transaction);
      });
      this.#otherTabs.postMessage({ key, value });
      for (const [name] of parts) this.#values.delete(name);
    } catch {
      this.#onProblem();
    }
  }

  /**
   * Removes these values, and the large parts whose keys start with theirs.
   * @param {string[]} doomed
   */
  async forget(doomed) {
    const isDoomed = (/** @type {IDBValidKey} */ key) =>
      doomed.some((one) => key === one || String(key).startsWith(BULK + one));
    for (const key of [...this.#values.keys()].filter(isDoomed)) this.#values.delete(key);
    for (const key of doomed) this.#otherTabs.postMessage({ key });
    const database = this.#database;
    if (database) await delMany((await keys(database)).filter(isDoomed), database);
  }
}
