// The order of the stages, where the settings give their own.
import { describe } from '../core/checks.js';
import { EDITS, isTavern } from './dialects.js';
import { nameOf } from './spellings.js';

/** @import { Dialect } from './dialects.js' */
/** @import { RequestKeys } from './keys.js' */

/** As text-generation-webui, Aphrodite, llama.cpp and koboldcpp name it. */
const ORDER_KEYS = ['sampler_priority', 'samplers_priorities', 'samplers', 'sampler_order'];

/** The samplers that llama.cpp has, by their letters. */
const LETTERS = new Map(
  Object.entries({
    e: 'repeat_penalty',
    d: 'dry_multiplier',
    s: 'top_n_sigma',
    k: 'top_k',
    y: 'typical_p',
    p: 'top_p',
    m: 'min_p',
    x: 'xtc_probability',
    t: 'temperature',
    a: 'adaptive_target',
  }),
);

/** What koboldcpp's numbers stand for, and names that are not a stage's key. */
const PLACES = new Map(
  Object.entries({
    0: 'k',
    1: 'topa',
    2: 'p m',
    4: 'y',
    5: 't s',
    6: 'e',
    penalties: 'e',
    presencepenalty: 'e',
    frequencypenalty: 'e',
    norepeatngram: 'norepeatngramsize',
    dry: 'd',
    xtc: 'x',
    dynatemp: 't',
    topptopk: 'k p',
    adaptivep: 'a',
  }),
);

/** Listed by every preset. Each has a fixed place here, or its keys are refused when it is on. */
const UNPLACED = /^(3$|tfs|quadratic|mirostat|encoder)/;

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @returns {string[]} the stages' keys
 */
export function orderFrom(keys, { order, isLlama }) {
  // A preset holds an order for each back end that it may be sent to.
  const [filled] = ORDER_KEYS.filter((one) => String(keys.find(one)?.value ?? ''));
  const isLlamas = isLlama && keys.find('samplers') !== undefined;
  const key = isLlamas ? 'samplers' : filled;
  const isLast = keys.get('temperature_last', false);
  const given = key && keys.find(key)?.value;
  const isLetters = typeof given === 'string' && /^[edskypmxtai]*$/.test(given);
  const spellings = isLetters ? [...given] : key ? keys.list(key, /\s*[;,\n]\s*/) : [];

  /** @type {Map<string, unknown>} */
  const firstSpelling = new Map();
  const listed = spellings.flatMap((spelling) => {
    const name = nameOf(String(spelling));
    const stages = (PLACES.get(name) ?? name)
      .split(' ')
      .flatMap((one) => LETTERS.get(one) ?? order.filter((stage) => nameOf(stage) === one));
    if (stages.length === 0 && !UNPLACED.test(name)) {
      keys.refuse(key, `has ${describe(spelling)}, which no stage matches`);
    }
    // Two spellings of one sampler serve two versions of a tool, and run it once.
    for (const one of stages) firstSpelling.set(one, firstSpelling.get(one) ?? spelling);
    return stages.filter((one) => firstSpelling.get(one) === spelling);
  });

  // Only llama.cpp's list switches off the samplers that it leaves out. Many of SillyTavern's
  // presets date from when it had no place for the penalties, which always ran.
  const always = isTavern(keys) ? EDITS : [];
  const off = isLlamas ? [...LETTERS.values()].filter((one) => !always.includes(one)) : [];
  const rest = [...order, 'adaptive_target'].filter((one) => ![...listed, ...off].includes(one));
  const all = [
    ...rest.filter((one) => EDITS.includes(one)),
    ...listed,
    ...rest.filter((one) => !EDITS.includes(one)),
  ];
  const lateness = (/** @type {string} */ one) =>
    one === 'adaptive_target' ? 2 : +(isLast && !isLlamas && one === 'temperature');
  return all.sort((a, b) => lateness(a) - lateness(b));
}
