// The state as a URL fragment. docs/demo.md describes the format; links in it must open for ever.
import { VOCAB_SIZE } from '../data/model.js';
import { parseText } from '../input/logits.js';
import { checkChain } from './check-chain.js';
import { rowAsJson, rowName } from './names.js';
import {
  DEFAULT_STATE,
  MAX_METHODS,
  RANGES,
  RUNTIMES,
  VIEW_NAMES,
  checkRange,
  comparing,
} from './state.js';

/** @import { ParamInfo } from 'logit-sieve' */
/** @import { OwnLogits } from '../input/logits.js' */
/** @import { State } from './state.js' */

const VERSION = '3';
const READABLE_VERSIONS = ['1', '2', VERSION];
export const MAX_LINKED_LOGITS = 256;

/** @type {(choices: readonly string[]) => (text: string) => string} */
const oneOf = (choices) => (text) => {
  if (choices.includes(text)) return text;
  throw new Error(`it must be one of ${choices.join(', ')}`);
};

/** @type {(info: ParamInfo) => (text: string) => number} */
const within = (info) => (text) => checkRange(info, text.trim() === '' ? NaN : Number(text));

/** @param {string} text */
function readMethods(text) {
  const methods = JSON.parse(text);
  if (!Array.isArray(methods) || methods.length > MAX_METHODS) {
    throw new Error(`it must be a list of at most ${MAX_METHODS} stages`);
  }
  return methods.map((stage) => checkChain([stage])[0]);
}

/** @param {string} text */
function readTopW(text) {
  const [stage] = checkChain([JSON.parse(text)]);
  if (stage.type !== 'topWExact') throw new Error('it must be a topWExact stage');
  return stage;
}

/** @param {string} text */
function readColours(text) {
  const colours = JSON.parse(text);
  if (!Array.isArray(colours)) throw new Error('it must be a list');
  return colours.map((x) => checkRange({ type: 'integer', max: MAX_METHODS - 1 }, x));
}

/** @param {string} text */
function readRecipe(text) {
  const { prompt, chain, seed, picks, tries } = JSON.parse(text) ?? {};
  const isPair = (/** @type {unknown} */ pick) => Array.isArray(pick) && pick.length === 2;
  if (typeof prompt !== 'string' || !Array.isArray(picks) || !picks.every(isPair)) {
    throw new Error('it must have a prompt, a chain, a seed and a list of picks');
  }
  picks.forEach(([index, token], i) => {
    checkRange({ type: 'integer', min: i > 0 ? picks[i - 1][0] + 1 : 0, max: 8192 }, index);
    checkRange({ type: 'integer', max: VOCAB_SIZE - 1 }, token);
  });
  const recipe = { prompt, chain: checkChain(chain), seed: checkRange(RANGES.seed, seed), picks };
  if (!tries) return recipe;
  const count = checkRange(RANGES.tries, tries.count);
  const length = checkRange(RANGES.maxTokens, tries.length);
  return {
    ...recipe,
    tries: { count, length, ...(tries.distinct === true && { distinct: true }) },
  };
}

/** @type {Record<string, (text: string) => unknown>} */
const READERS = {
  view: oneOf(VIEW_NAMES),
  step: String,
  axis: oneOf(['logit', 'probability']),
  span: oneOf(['top', 'all']),
  map: oneOf(['step', 'example']),
  runtime: oneOf(RUNTIMES),
  ...Object.fromEntries(Object.entries(RANGES).map(([key, info]) => [key, within(info)])),
  task: oneOf(['reply', 'tries']),
  program: oneOf(['reply', 'tries', 'schema']),
  ...{ prompt: String, check: String, schema: String, schemaPrompt: String },
  reply: readRecipe,
  colours: readColours,
  methods: readMethods,
  chain: (text) => checkChain(JSON.parse(text)),
  topW: readTopW,
  own: (text) => parseText(text)[0].row,
};

/**
 * Writes every field, so that a change of the page's defaults changes no link.
 * @param {State} state
 * @param {OwnLogits} [row] the step's, if it is the user's own and short enough
 */
export function encodeLink(state, row) {
  const fields = new URLSearchParams({ v: VERSION });
  for (const [key, value] of Object.entries(state)) {
    if (value !== null) fields.set(key, typeof value === 'string' ? value : JSON.stringify(value));
  }
  if (row) fields.set('own', rowAsJson(row));
  return `#${fields}`;
}

/**
 * A field that cannot be read keeps its default, and the others still apply.
 * @param {string} hash
 * @param {(step: string) => boolean} hasStep whether a step is recorded, or on the shelf
 * @returns {{ state: State, row?: OwnLogits, problems: string[] }}
 */
export function decodeLink(hash, hasStep) {
  const fields = new URLSearchParams(hash.replace(/^#/, ''));
  // A link that names no view is of the cutoffs, as it always was.
  if (fields.size === 0) return { state: { ...DEFAULT_STATE, view: 'start' }, problems: [] };
  const version = fields.get('v');
  if (version === null || !READABLE_VERSIONS.includes(version)) {
    const found = version === null ? 'has no format version' : `is in format ${version}`;
    const problem = `This link ${found}; this page reads formats 1 to ${VERSION}.`;
    return { state: DEFAULT_STATE, problems: [problem] };
  }

  const problems = [];
  /** @type {State & { own?: OwnLogits }} */
  const found = { ...DEFAULT_STATE };
  for (const [key, read] of Object.entries(READERS)) {
    const text = fields.get(key);
    try {
      if (text !== null) Object.assign(found, { [key]: read(text) });
    } catch (error) {
      problems.push(`The link's “${key}” was left out: ${/** @type {Error} */ (error).message}.`);
    }
  }
  const { own: row, ...state } = found;
  if (state.colours.length !== state.methods.length) Object.assign(state, comparing(state.methods));
  const { step } = state;
  if (row && /^own\b/.test(step)) state.step = rowName(row);
  else if (!hasStep(step)) {
    const isUnrecorded = /^(own|generated|reply)\b/.test(step);
    const cause = isUnrecorded ? 'does not hold its logits' : `names no known step (“${step}”)`;
    problems.push(`The link ${cause}, so a recorded step is shown.`);
    state.step = DEFAULT_STATE.step;
  }
  return row ? { state, row, problems } : { state, problems };
}
