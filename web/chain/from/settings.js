import { SieveError } from '../../core/errors.js';

/** Keys that change the distribution in some tool, without their case and separators. */
const SAMPLING_KEY =
  /^(top(?!log|ic)|min(p$|keep|length|(new)?tokens)|typ(?!e)|temp(?!l)|tfs|dry|xtc|dynatemp|mirostat|adaptive|smoothing|sampler|dosample|rep(eat|pen)|force|grammar$|guid(ed|ance)|dola|watermark|constraints|jsonschema|structuredout|allowedtok|ignoreeos|tokenheal)|(?<!^length)penal|cutoff|bias|beam|badwords|suppress|norepeat|logitsproc/;

/** Those of them that are off at 1. The rest are off when 0, false or empty. */
const OFF_AT_ONE =
  /^(topp|typ|temp|tfs|dosample|numbeam|guidance|reppen$)|(repeat|repetition)penalty$/;

/**
 * @param {string} message
 * @returns {never}
 */
export function refuse(message) {
  throw new SieveError('INVALID_OPTION', `chainFrom: ${message}`);
}

/** Another tool's settings. It notes which are read, so that none is dropped in silence. */
export class Settings {
  /** @param {Record<string, any>} options */
  constructor(options) {
    this.options = options;
    this.unread = new Set(Object.keys(options));
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} fallback its value when unset, and its type
   * @returns {T}
   */
  get(key, fallback) {
    this.unread.delete(key);
    const value = this.options[key];
    if (value === undefined || value === null) return fallback;
    const kind = Array.isArray(fallback) ? 'array' : typeof fallback;
    const fits = kind === 'array' ? Array.isArray(value) : typeof value === kind;
    return fits && !Number.isNaN(value)
      ? value
      : refuse(`${key} must be of type ${kind}, not ${typeof value} ${value}`);
  }

  /**
   * @param {string} key
   * @param {any[]} fallback
   */
  list(key, fallback = []) {
    return this.get(key, fallback);
  }

  /**
   * The entries of an object, or a list of pairs.
   * @param {string} key
   * @returns {any[][]}
   */
  pairs(key) {
    const value = this.get(key, {});
    if (!Array.isArray(value)) return Object.entries(value);
    return value.every(Array.isArray) ? value : refuse(`${key} must hold [token, bias] pairs`);
  }

  /**
   * The stage whose `parameter` is the value of `key`, or false if that is `off`.
   * @param {string} key
   * @param {string} type
   * @param {string} parameter
   * @param {number} off top-k and top-nσ are also off below 0
   * @param {object} rest other parameters
   * @returns {Record<string, any> | false}
   */
  stage(key, type, parameter, off, rest = {}, fallback = off) {
    const value = this.get(key, fallback);
    const isOff = value === off || Number.isNaN(value) || (value < 0 && /^top_[kn]/.test(key));
    return !isOff && { type, [parameter]: value, ...rest };
  }

  /** The first sampling key that is switched on and was not read. */
  unhonoured() {
    return [...this.unread].find((key) => {
      const value = this.options[key] ?? [];
      const name = key.toLowerCase().replace(/[_-]/g, '');
      if (!SAMPLING_KEY.test(name) || value.length === 0) return false;
      return OFF_AT_ONE.test(name) ? Number(value) !== 1 : value || name.endsWith('id');
    });
  }
}
