// Checks a chain against STAGES.
import {
  FLAG,
  MAX_VOCAB,
  checkChoice,
  checkKeys,
  checkObject,
  checkToken,
  checkTokens,
  mustBe,
} from './checks.js';
import { SieveError } from './errors.js';
import { MAX_STAGES, MAX_TEXT, MAX_TEXTS } from '../generated/abi.js';
import { STAGES } from './stages.js';

/** @import { ParamInfo, Stage, StageType } from './types.js' */

const TYPES = Object.keys(STAGES);

/**
 * @param {string} name
 * @param {any} value
 * @param {Partial<ParamInfo>} info
 */
function checkNumber(name, value, { type, min = -Infinity, above = -Infinity, max = Infinity }) {
  const whole = type === 'integer';
  const isNumber = whole ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (isNumber && value >= min && value > above && value <= max) return value;
  let allowed = whole ? 'a whole number' : 'a finite number';
  if (max < Infinity) allowed += ` from ${min} to ${max}`;
  else if (min > -Infinity) allowed += ` of at least ${min}`;
  else if (above > -Infinity) allowed += ` above ${above}`;
  throw mustBe(name, allowed, value);
}

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/**
 * @param {string} name
 * @param {any} value
 * @param {number} [least] bytes
 * @returns {string}
 */
function checkText(name, value, least = 1) {
  if (typeof value !== 'string' || /\p{Surrogate}/u.test(value) || value.includes('\0')) {
    throw mustBe(name, 'a string of whole characters, with no NUL', value);
  }
  const { length } = utf8(value);
  if (length >= least && length <= MAX_TEXT) return value;
  throw mustBe(`${name}: its length`, `from ${least} to ${MAX_TEXT} bytes`, length);
}

/**
 * @param {string} name
 * @param {any} value
 * @param {ParamInfo} info
 * @param {number} limit on token ids
 */
function checkEntries(name, value, { type, orTexts }, limit) {
  const kinds = type === 'texts' ? 'strings' : 'arrays of token ids, or strings';
  if (!Array.isArray(value)) throw mustBe(name, `an array of ${kinds}`, value);
  let bytes = 0;
  return Array.from(value, (entry, i) => {
    if (type === 'texts' || (orTexts && typeof entry === 'string')) {
      bytes += utf8(checkText(`${name}[${i}]`, entry)).length + 1;
      if (bytes <= MAX_TEXTS) return entry;
      const message = `${name} may hold ${MAX_TEXTS} bytes, counting one more for each string`;
      throw new SieveError('INVALID_OPTION', message);
    }
    const ids = checkTokens(`${name}[${i}]`, entry, limit, 'INVALID_OPTION');
    if (ids.length === 0) throw mustBe(`${name}[${i}].length`, 'at least 1', 0);
    return ids;
  });
}

/**
 * Returns a checked copy.
 * @param {string} name
 * @param {any} value
 * @param {ParamInfo} info
 * @param {number} limit on token ids
 */
function checkParam(name, value, info, limit) {
  switch (info.type) {
    case 'choice':
      return checkChoice(name, value, info.choices ?? []);
    case 'tokens':
      return checkTokens(name, value, limit, 'INVALID_OPTION');
    case 'boolean':
      return checkChoice(name, value, FLAG);
    case 'text':
      return checkText(name, value, info.min);
    case 'texts':
    case 'sequences':
      return checkEntries(name, value, info, limit);
    case 'function':
      if (typeof value !== 'function') throw mustBe(name, 'a function', value);
      return value;
    case 'biases':
      checkObject(name, value);
      return Object.fromEntries(
        Object.entries(value).map(([key, bias]) => [
          checkToken(
            `a key of ${name}`,
            /^(0|[1-9]\d*)$/.test(key) ? +key : key,
            limit,
            'INVALID_OPTION',
          ),
          checkNumber(`${name}[${key}]`, bias, {}),
        ]),
      );
    default:
      return checkNumber(name, value, info);
  }
}

/**
 * Returns a checked copy of a chain, with every default filled in.
 * @param {unknown} chain
 * @param {number} [limit] on token ids
 * @returns {Stage[]}
 */
export function normalizeChain(chain, limit = MAX_VOCAB) {
  if (!Array.isArray(chain)) throw mustBe('chain', 'an array of stages', chain);
  const { length } = chain;
  if (length > MAX_STAGES) throw mustBe('chain.length', `at most ${MAX_STAGES}`, length);
  return Array.from({ length }, (_, index) => {
    const stage = chain[index];
    checkObject(`chain[${index}]`, stage);
    const type = /** @type {StageType} */ (checkChoice(`chain[${index}].type`, stage.type, TYPES));
    const name = `chain[${index}] (${type})`;
    const { params, last } = STAGES[type];
    checkKeys(name, stage, ['type', ...Object.keys(params)]);
    if (last && index < length - 1) {
      throw new SieveError('INVALID_OPTION', `${name} must be the last stage`);
    }
    /** @type {any} */
    const copy = { type };
    for (const [key, info] of Object.entries(params)) {
      const { [key]: value = info.default } = stage;
      if (value === undefined && info.fromVocabulary) continue;
      copy[key] = checkParam(`${name}: ${key}`, value, info, limit);
    }
    for (const [key, { atMost }] of Object.entries(params)) {
      if (atMost && copy[key] > copy[atMost]) {
        throw mustBe(`${name}: ${key}`, `at most ${atMost} (${copy[atMost]})`, copy[key]);
      }
    }
    return copy;
  });
}
