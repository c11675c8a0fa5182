// Lasting values: pasted rows, replies and their steps. Each is named after what made it, so an
// address in the history means the same thing for ever. They are kept in IndexedDB.
import { createStore, delMany, get, getMany, keys, setMany } from 'idb-keyval';

/** The number is the version of what is stored. */
const DATABASE = 'logit-sieve-demo-1';
/** Keys with this start are large, and are read only when wanted. */
const BULK = 'bulk:';

export class Shelf {
  /** @type {Map<string, any>} */
  #values = new Map();
  /** @type {import('idb-keyval').UseStore | undefined} */
  #database;
  #onProblem;

  /** @param {() => void} onProblem called when something will not survive a reload */
  constructor(onProblem) {
    this.#onProblem = onProblem;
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
    for (const [name, part] of [...parts, [key, value]]) this.#values.set(String(name), part);
    if (!this.#database) return this.#onProblem();
    try {
      await setMany([...parts, [key, value]], this.#database);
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
    const database = this.#database;
    if (database) await delMany((await keys(database)).filter(isDoomed), database);
  }
}
