// A request's keys, from all its layers. It notes which are read, so that none is dropped in silence.
import { describe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { HOLDER, METADATA, isOn, looksLikeSampling, nameOf } from './spellings.js';

/**
 * @typedef {object} Setting
 * @property {string} path Where it stands, for messages.
 * @property {string} key As it is spelt there.
 * @property {string} name The same for all its spellings.
 * @property {any} value
 * @property {number} layer
 * @property {number} rank A higher one overrides a lower.
 * @property {boolean} isModels Whether it is a model's default, and not the user's own wish.
 */

const GGUF_PREFIX = /^general\.sampling\./;
const MAX_DEPTH = 4;
const MAX_PROBLEMS_SHOWN = 50;

/**
 * @param {object} holder
 * @param {readonly string[]} skipped
 * @param {string[]} parents
 * @returns {Pick<Setting, 'path' | 'key' | 'name' | 'value'>[]}
 */
function settingsIn(holder, skipped, parents = []) {
  return Object.entries(holder).flatMap(([spelt, value]) => {
    const path = [...parents, spelt].join('.');
    const key = spelt.replace(GGUF_PREFIX, '');
    let name = nameOf(key);
    const isForeign = key === spelt && METADATA.test(nameOf(parents.at(-1) ?? ''));
    if (value === undefined || value === null || isForeign || key.includes('.')) return [];
    if (skipped.includes(key)) return [];
    if (typeof value === 'object' && (HOLDER.test(name) || METADATA.test(name))) {
      const isList = Array.isArray(value) || ArrayBuffer.isView(value);
      return isList || parents.length > MAX_DEPTH
        ? []
        : settingsIn(value, key === 'generation_config' ? skipped : [], [...parents, key]);
    }
    if (path.endsWith('sampling.sequence')) name = 'samplers';
    if (path.endsWith('reasoning.max_tokens')) name = 'thinkingbudget';
    return { path, key, name, value };
  });
}

export class RequestKeys {
  /** The names that have been looked for. */
  known = new Set();
  /** @type {Set<string>} */
  #problems = new Set();

  /**
   * @param {object[]} layers the model's defaults, and then each that overrides the last
   * @param {readonly string[]} [skipped] keys that the runtime reads, at the top or in `generation_config`
   */
  constructor(layers, skipped = []) {
    this.lastLayer = layers.length - 1;
    /** @type {Setting[]} */
    this.all = layers.flatMap((keys, layer) =>
      settingsIn(keys, skipped).map((setting) => {
        // Within a layer, `extra_body` overrides the rest, which overrides a model's config.
        const isExtra = setting.path.includes('extra_body.');
        const isConfig = /generation_config\.|general\.sampling\./.test(setting.path);
        return { ...setting, layer, isModels: layer === 0, rank: 3 * layer + +isExtra - +isConfig };
      }),
    );
  }

  /**
   * The setting that counts, among those that spell `key` in any way.
   * @param {string} key
   * @returns {Setting | undefined}
   */
  find(key) {
    const name = nameOf(key);
    this.known.add(name);
    const rivals = highest(this.all.filter((setting) => setting.name === name));
    const chosen = rivals.find((setting) => setting.key === key) ?? rivals[0];
    for (const rival of rivals) {
      // Clients send every back end's name for a setting, and leave the unused ones off.
      const yields = chosen.key === key && rival.key !== key && !isOn(rival);
      if (rival !== chosen && !yields && textOf(rival.value) !== textOf(chosen.value)) {
        this.#problems.add(`${chosen.path} and ${rival.path} disagree`);
      }
    }
    return chosen;
  }

  /**
   * Whether the user set it, and not only the model.
   * @param {string} key
   */
  isOwn(key) {
    return this.find(key)?.isModels === false;
  }

  /**
   * Whether a key is there in just this spelling, which tells what tool wrote the settings.
   * @param {string} key
   */
  hasSpelling(key) {
    return this.all.some((setting) => setting.key === key);
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} fallback its value when unset, and its type
   * @returns {T extends number ? number : T extends boolean ? boolean : T}
   */
  get(key, fallback) {
    const value = this.find(key)?.value ?? fallback;
    const kind = Array.isArray(fallback) ? 'array' : typeof fallback;
    const fits = kind === 'array' ? Array.isArray(value) : typeof value === kind;
    if (value === fallback || (fits && !Number.isNaN(value))) return value;
    this.refuse(key, `must be of type ${kind}, not ${describe(value)}`);
    return /** @type {any} */ (fallback);
  }

  /**
   * @template T
   * @param {string} key
   * @param {(path: string, value: any) => T} check throws a SieveError, or returns what to use
   * @returns {T | undefined}
   */
  checked(key, check) {
    const setting = this.find(key);
    try {
      return setting && check(setting.path, setting.value);
    } catch (error) {
      if (!(error instanceof SieveError)) throw error;
      this.#problems.add(error.message);
      return undefined;
    }
  }

  /**
   * A list, which a form's text field holds as JSON, or as text between separators or on lines.
   * @param {string} key
   * @param {string | RegExp} separator
   * @param {any[]} fallback
   * @returns {any[]}
   */
  list(key, separator = ',', fallback = []) {
    const text = this.find(key)?.value;
    if (typeof text !== 'string') return this.get(key, fallback);
    // text-generation-webui leaves out the brackets around quoted items.
    const list = parsed(/^\s*"/.test(text) ? `[${text.trim().replace(/,$/, '')}]` : text);
    if (Array.isArray(list)) return list;
    const items = text.split(separator);
    return (separator === '\n' ? items.map(textOfLine) : items).filter(Boolean);
  }

  /** @param {(setting: Setting) => boolean} isOverridden */
  discard(isOverridden) {
    this.all = this.all.filter((setting) => !isOverridden(setting));
  }

  /**
   * Notes a fault and goes on, so that one error can name them all.
   * @param {string} key
   * @param {string} fault
   * @returns {never[]} nothing, for a `flatMap`
   */
  refuse(key, fault) {
    this.#problems.add(`${this.find(key)?.path ?? key} ${fault}`);
    return [];
  }

  /** The settings that nothing has looked for. */
  unread() {
    return this.all.filter(({ name }) => !this.known.has(name));
  }

  /** Throws if there was a fault, or if a sampling key is switched on and was not read. */
  finish() {
    const unhonoured = this.unread()
      .filter((setting) => setting.layer > 0 && isOn(setting))
      // Ollama describes a model's parameters in one string.
      .filter(({ key }) => looksLikeSampling(key) || key === 'parameters')
      .map(({ path }) => path);
    if (unhonoured.length > 0) {
      const them = unhonoured.length > 1 ? 'them' : 'it';
      this.#problems.add(
        `${unhonoured.join(', ')} cannot be honoured; remove ${them} to go without`,
      );
    }
    if (this.#problems.size > 0) {
      const shown = [...this.#problems].slice(0, MAX_PROBLEMS_SHOWN);
      throw new SieveError('INVALID_OPTION', `request: ${shown.join('. ')}`);
    }
  }
}

/**
 * Those that no other overrides.
 * @template {{ rank: number }} T
 * @param {T[]} settings
 */
export function highest(settings) {
  const top = Math.max(...settings.map(({ rank }) => rank));
  return settings.filter(({ rank }) => rank === top);
}

/** @param {unknown} value */
export const textOf = (value) =>
  JSON.stringify(value, (_, part) =>
    typeof part === 'bigint' || typeof part === 'number' || part instanceof RegExp
      ? String(part)
      : part,
  );

/** @param {string} line its quotes, if it has any, keep the spaces at its ends */
function textOfLine(line) {
  const value = parsed(line);
  return typeof value === 'string' && value !== line ? value : line.trim();
}

/**
 * The value that the text holds as JSON, or else the text.
 * @param {string} text
 */
export function parsed(text) {
  try {
    return JSON.parse(text.trim());
  } catch {
    return text;
  }
}
