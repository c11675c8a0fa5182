// The repetition, frequency and presence penalties, which each tool applies in its own way.
import { isTavern } from './dialects.js';

/** @import { Dialect } from './dialects.js' */
/** @import { RequestKeys } from './keys.js' */

/**
 * How far back a penalty looks: -1 is all, and 0 is off. Only llama.cpp's own requests mean off by
 * 0. SillyTavern's presets mean no limit.
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {string} key
 * @param {number} fallback
 */
export function windowFrom(keys, { isLlama }, key, fallback) {
  return keys.get(key, fallback) || (isLlama && !isTavern(keys) ? 0 : -1);
}

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @returns {object[]} stages
 */
export function penaltiesFrom(keys, dialect) {
  const { reach, isLlama, isTransformers, isWebLLM } = dialect;
  // In WebLLM, to give either of these is to switch off the model's default for the other.
  if (isWebLLM && (keys.isOwn('frequency_penalty') || keys.isOwn('presence_penalty'))) {
    keys.discard(({ isModels, name }) => isModels && /^(frequency|presence)penalty$/.test(name));
  }
  const repeat = keys.get(isLlama ? 'repeat_penalty' : 'repetition_penalty', 1);
  const frequency = keys.get('frequency_penalty', 0);
  const presence = keys.get('presence_penalty', 0);
  const window = windowFrom(keys, dialect, 'repeat_last_n', reach.window);
  const slope = keys.get('rep_pen_slope', 1);
  // It only shapes the repetition penalty.
  if (repeat === 1) keys.find('rep_pen_decay');

  const subtracts = frequency !== 0 || presence !== 0;
  if (!window || (repeat === 1 && !subtracts)) return [];
  const counts = subtracts || !isTransformers ? { frequency, presence } : {};
  const stage = { type: 'penalties', repeat, ...counts, ...reach, window };
  const scaling = { ...stage, frequency: 0, presence: 0 };

  // In the older half of the window, koboldcpp multiplies the penalty's excess by the slope.
  if (repeat > 1 && slope !== 0 && slope !== 1) {
    if (slope < 0 || slope > 1 || window < 0) {
      return keys.refuse('rep_pen_slope', 'cannot be honoured above 1, nor without a range');
    }
    const older = 1 + (repeat - 1) * slope;
    return [
      { ...scaling, repeat: repeat / older, window: window >> 1 },
      { ...stage, repeat: older },
    ];
  }
  // WebLLM subtracts before it scales, and one stage goes the other way round.
  return isWebLLM && subtracts && repeat !== 1 ? [{ ...stage, repeat: 1 }, scaling] : [stage];
}
