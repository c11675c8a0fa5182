// Finds numbers in respelled text. They are ratios of bigints, so that nothing is rounded.
import { wordsToDigits } from './words.js';

/** @typedef {[top: bigint, bottom: bigint]} Ratio */

/**
 * @typedef {object} Mention
 * @property {Ratio} [value] none where the digits are part of more, as in 2\pi or 10:30
 * @property {boolean} isPercent
 * @property {string} spelled
 * @property {string} before the text up to it
 * @property {string} after
 */

/** @type {Record<string, number>} */
const SCALES = { hundred: 2, thousand: 3, million: 6, billion: 9, trillion: 12 };

const DECIMAL = String.raw`(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)`;
const SIGNED = String.raw`-?${DECIMAL}`;
const POWER = String.raw`[-+]?\d{1,3}(?!\d)`;
const NUMBER = new RegExp(
  [
    // A minus that follows a digit or a letter is a subtraction or a hyphen.
    String.raw`(?<minus>(?<![\w)}])-(?: (?=\\frac))?)?[$€£¥]?(?:`,
    String.raw`(?:(?<whole>\d+) *)?\\frac\{ *(?<top>${SIGNED}) *\}\{ *(?<bottom>${SIGNED}) *\}`,
    String.raw`|(?:(?<mixed>\d+) (?=\d+/\d))?(?<over>${DECIMAL})(?: ?/ ?(?<under>${DECIMAL}))?`,
    String.raw`)(?<power>e${POWER}| *(?:\\times|x|\*) *10\^(?:\{${POWER}\}|${POWER}))?`,
    String.raw`(?: +(?<scale>${Object.keys(SCALES).join('|')})\b)?`,
    String.raw`(?<percent> *(?:%|per ?cent(?:age)?\b|pct\b))?`,
  ].join(''),
  'gi',
);

const CURRENCY = /[$€£¥]/g;
/** The 2 of cm^2. */
const UNIT_POWER = /(?<=\b(?:[mck]?m|in|ft|yd|mi|s|[a-z]{4,}) *)\^(?:\{[23]\}|[23]\b)/g;
/** What makes a number an exponent, an index, a root, a part of a fraction, or a time of day. */
const BOUND_BEFORE =
  /(?:\^[{(]?|\\sqrt(?:\[\d\])?\{|sqrt\(|\\frac\{|\}\{|(?:\w|\\pi )\/|\d:|\w_\{?|[A-Z]{2})$/;
const BOUND_AFTER = /^(?: *(?:\^|\\pi|\\sqrt)|:\d|\.\d)/;
/** Letters are a unit only if they are a usual one or a word apart: 5cm and 5 eggs, but not 5ab. */
const UNIT =
  /^(?: *° *[CF]?|[mck][mgl]|ft|lbs?|oz|mph|st|nd|rd|th| +\p{L}{2,}| +[msghlLNJWVK]\b)(?:[ /.-]+\p{L}+)*$/u;
const NO_UNIT = /\b(?:and|or|not|plus|minus|squared|cubed|pi|[ap]\.?m|[xyz]{2,})\b/i;

/** @type {(decimal: string) => Ratio} */
function ratioOf(decimal) {
  const [whole, places = ''] = decimal.replaceAll(',', '').split('.');
  return [BigInt(whole + places), 10n ** BigInt(places.length)];
}

/**
 * @param {Record<string, string | undefined>} parts the groups of NUMBER
 * @returns {Ratio | undefined}
 */
function valueOf({ minus, whole, mixed, top, over, bottom, under, power, scale = '' }) {
  const [[a, b], [c, d]] = [top ?? over ?? '', bottom ?? under ?? '1'].map(ratioOf);
  if (c === 0n) return undefined;
  const size = a * d + BigInt(whole ?? mixed ?? 0) * b * c;
  const tens =
    Number(power?.match(/([-+]?\d+)\}?$/)?.[1] ?? 0) + (SCALES[scale.toLowerCase()] ?? 0);
  const [up, down] = [tens, -tens].map((exponent) => 10n ** BigInt(Math.max(exponent, 0)));
  return [(minus ? -size : size) * up, b * c * down];
}

/**
 * Numbers in words count only in a text with no digits.
 * @param {string} respelled
 * @returns {Mention[]}
 */
export function numbersIn(respelled) {
  const text = /\d/.test(respelled) ? respelled.replace(UNIT_POWER, '') : wordsToDigits(respelled);
  return Array.from(text.matchAll(NUMBER), ({ 0: spelled, index, groups = {} }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + spelled.length)];
    const isPart = BOUND_BEFORE.test(before.slice(-12)) || BOUND_AFTER.test(after);
    return {
      value: isPart ? undefined : valueOf(groups),
      isPercent: !!groups.percent,
      spelled,
      before,
      after,
    };
  });
}

/**
 * Undefined unless the text is one number, with at most a currency sign and a unit.
 * @param {string} respelled
 */
export function asNumber(respelled) {
  const [number, another] = numbersIn(respelled);
  if (!number?.value || another) return undefined;
  const before = number.before.replace(CURRENCY, '').replace(/[*\s+]/g, '');
  const unit = number.after.replace(CURRENCY, '').replace(/[*.\s]+$/, '');
  return before === '' && (unit === '' || (UNIT.test(unit) && !NO_UNIT.test(unit)))
    ? number
    : undefined;
}

/** @param {Mention} number */
const symbolOfUnit = ({ after }) => after.match(/^ *([mck]?[mgl]|ft|yd|mi|lb|oz|s|min|h)\b/)?.[1];

/**
 * A unit may be left out, but 5 cm is not 5 m. 50% is taken for 50 and for 0.5, since answer keys
 * are written both ways.
 * @param {Mention | undefined} one
 * @param {Mention | undefined} other
 */
export function isSameNumber(one, other) {
  if (!one?.value || !other?.value) return false;
  const units = [one, other].map(symbolOfUnit);
  if (units[0] && units[1] && units[0] !== units[1]) return false;
  const [left, right] = [one.value[0] * other.value[1], other.value[0] * one.value[1]];
  if (left === right) return true;
  if (one.isPercent === other.isPercent) return false;
  return one.isPercent ? left === 100n * right : 100n * left === right;
}
