// Checks a chain against STAGES, and turns it into the numbers that the C API takes.
import {
  MAX_VOCAB,
  checkChoice,
  checkKeys,
  checkObject,
  checkToken,
  checkTokens,
  mustBe,
} from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { STAGES } from './stages.js';

/** @import { ParamInfo, Stage, StageType } from '../core/types.js' */

export const MAX_STAGES = 32;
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
    case 'sequences':
      if (!Array.isArray(value)) throw mustBe(name, 'an array of arrays of token ids', value);
      return Array.from(value, (sequence, i) => {
        const ids = checkTokens(`${name}[${i}]`, sequence, limit, 'INVALID_OPTION');
        if (ids.length === 0) throw mustBe(`${name}[${i}].length`, 'at least 1', 0);
        return ids;
      });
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
      copy[key] = checkParam(`${name}: ${key}`, value, info, limit);
    }
    if (copy.lower > copy.upper) {
      throw mustBe(`${name}: lower`, `at most upper (${copy.upper})`, copy.lower);
    }
    return copy;
  });
}

/**
 * @param {Stage} stage normalized
 * @returns {{ code: number, numbers: number[] }}
 */
export function encodeStage(stage) {
  const numbers = Object.entries(STAGES[stage.type].params).flatMap(([key, info]) => {
    const value = /** @type {any} */ (stage)[key];
    switch (info.type) {
      case 'choice':
        return info.choices?.indexOf(value);
      case 'biases':
        return Object.entries(value).flatMap(([id, bias]) => [+id, bias]);
      case 'tokens':
        return value.flatMap((/** @type {number} */ id) => [id, -Infinity]);
      case 'sequences':
        return value.flatMap((/** @type {number[]} */ ids) => [ids.length, ...ids]);
      default:
        return value;
    }
  });
  return { code: TYPES.indexOf(stage.type), numbers };
}
