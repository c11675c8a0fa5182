import { describe } from '../../core/checks.js';
import { HOLDER, METADATA, isActive, nameOf } from './keys.js';

/**
 * @typedef {object} Setting
 * @property {string} path Where it stands, for messages.
 * @property {string} key As it is spelt there.
 * @property {string} name
 * @property {any} value
 * @property {number} rank A higher one overrides a lower.
 */

const GGUF_PREFIX = /^general\.sampling\./;
const MAX_DEPTH = 4;

/** A request overrides the model's defaults, and OpenAI's clients let `extra_body` override it. */
const rankOf = (/** @type {string} */ path) =>
  +path.includes('extra_body.') - +/generation_config\.|general\.sampling\./.test(path);

/**
 * @param {object} holder
 * @param {string[]} parents
 * @returns {Setting[]}
 */
function settingsIn(holder, parents = []) {
  return Object.entries(holder).flatMap(([spelt, value]) => {
    const path = [...parents, spelt].join('.');
    const key = spelt.replace(GGUF_PREFIX, '');
    let name = nameOf(key);
    const isForeign = key === spelt && METADATA.test(nameOf(parents.at(-1) ?? ''));
    if (value === undefined || value === null || isForeign || key.includes('.')) return [];
    if (typeof value === 'object' && (HOLDER.test(name) || METADATA.test(name))) {
      const isList = Array.isArray(value) || ArrayBuffer.isView(value);
      return isList || parents.length > MAX_DEPTH ? [] : settingsIn(value, [...parents, key]);
    }
    if (path.endsWith('sampling.sequence')) name = 'samplers';
    if (path.endsWith('reasoning.max_tokens')) name = 'thinkingbudget';
    return { path, key, name, value, rank: rankOf(path) };
  });
}

/** Another tool's settings. It notes which are read, so that none is dropped in silence. */
export class Settings {
  /** @param {object} options */
  constructor(options) {
    this.all = settingsIn(options);
    this.unread = new Set(this.all);
    /** @type {Set<string>} */
    this.problems = new Set();
  }

  /**
   * The setting that counts, among those that spell `key` in any way.
   * @param {string} key
   * @returns {Setting | undefined}
   */
  find(key) {
    const name = nameOf(key);
    const found = this.all.filter((setting) => setting.name === name);
    const highest = Math.max(...found.map(({ rank }) => rank));
    const rivals = found.filter(({ rank }) => rank === highest);
    const chosen = rivals.find((setting) => setting.key === key) ?? rivals[0];
    for (const setting of found) this.unread.delete(setting);
    for (const rival of rivals) {
      // Clients send every back end's name for a setting, and leave the unused ones off.
      const yields = chosen.key === key && rival.key !== key && !isActive(rival);
      if (rival !== chosen && !yields && textOf(rival.value) !== textOf(chosen.value)) {
        this.problems.add(`${chosen.path} and ${rival.path} disagree`);
      }
    }
    return chosen;
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} fallback its value when unset, and its type
   * @returns {T}
   */
  get(key, fallback) {
    const value = this.find(key)?.value ?? fallback;
    const kind = Array.isArray(fallback) ? 'array' : typeof fallback;
    const fits = kind === 'array' ? Array.isArray(value) : typeof value === kind;
    if (value === fallback || (fits && !Number.isNaN(value))) return value;
    this.refuse(key, `must be of type ${kind}, not ${describe(value)}`);
    return fallback;
  }

  /**
   * A list, which a form's text field holds as JSON or as text between separators.
   * @param {string} key
   * @param {string | RegExp} separator
   * @param {any[]} fallback
   * @returns {any[]}
   */
  list(key, separator = ',', fallback = []) {
    const text = this.find(key)?.value;
    if (typeof text !== 'string') return this.get(key, fallback);
    const list = parsed(text);
    return Array.isArray(list) ? list : text.split(separator).filter(Boolean);
  }

  /**
   * Notes a fault and goes on, so that one error can name them all.
   * @param {string} key
   * @param {string} fault
   * @returns {never[]} nothing, for a `flatMap`
   */
  refuse(key, fault) {
    this.problems.add(`${this.find(key)?.path ?? key} ${fault}`);
    return [];
  }

  /** The sampling keys that are switched on and were not read. */
  unhonoured() {
    // Ollama describes a model's parameters in one string.
    const isPacked = (/** @type {Setting} */ { name, value }) => name === 'parameters' && value;
    return [...this.unread]
      .filter((setting) => isActive(setting) || isPacked(setting))
      .map(({ path }) => path);
  }
}

/** @param {unknown} value */
const textOf = (value) =>
  JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? Number(part) : part));

/**
 * The value that the text holds as JSON, or else the text.
 * @param {string} text
 */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
