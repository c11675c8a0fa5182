// Everything that the page shows follows from one State, which is replaced and never changed.

/** @import { Chain, Stage } from 'logit-sieve' */
/** @import { Recipe } from '../generate/replies.js' */

export const VIEW_NAMES = /** @type {const} */ ([
  'start',
  'cutoffs',
  'chain',
  'generate',
  'structure',
  'sweep',
  'geometry',
  'passk',
  'own',
  'code',
]);
export const RUNTIMES = /** @type {const} */ (['webllm', 'transformers', 'generate', 'loop']);

/** As many as there are colours and symbols. */
export const MAX_METHODS = 8;

/** The page's own sliders, described as the library describes a stage's. */
export const RANGES = /** @type {const} */ ({
  temperature: { type: 'number', min: 0.1, max: 5, help: 'Applied before each method' },
  seed: { type: 'integer', min: 0, max: 1e9, help: 'The same seed gives the same reply' },
  maxTokens: { type: 'integer', min: 1, max: 256, help: 'The most to write in one go' },
  tries: {
    type: 'integer',
    min: 2,
    max: 32,
    help: 'A try is one whole reply; this many of each kind',
  },
  replyLength: { type: 'integer', min: 0, max: 8192, help: 'The tokens that the reply had' },
  schemaLimit: {
    type: 'integer',
    min: 2,
    max: 64,
    help: 'In tokens. Values are cut short, so that the JSON closes in time',
  },
  warmP: {
    type: 'number',
    min: 0,
    max: 1,
    help: 'As published only: the mass that it starts from',
  },
  toyP: { type: 'number', min: 0, max: 1, help: 'The chance that the cut keeps the answer' },
  toyM: { type: 'integer', min: 1, max: 100, help: 'How many candidates the cut keeps' },
  toyQ: { type: 'number', min: 0, max: 0.2, help: 'The chance of the answer in one uncut draw' },
  studyTemperature: { type: 'number', min: 0, max: 100, help: "One of the study's; 0 tunes it" },
  studyK: { type: 'integer', min: 1, max: 1e6, help: 'The k that settings were chosen for' },
});

/**
 * @typedef {object} State
 * @property {typeof VIEW_NAMES[number]} view
 * @property {string} step a recorded row's name, or one from names.js
 * @property {Recipe | null} reply what made the reply that Generate shows
 * @property {number} replyLength how many of its tokens a link showed, or 0
 * @property {Chain} methods stages to compare, each alone
 * @property {number[]} colours each method's, so that it keeps it when another goes
 * @property {number} temperature
 * @property {'logit' | 'probability'} axis
 * @property {'top' | 'all'} span
 * @property {Chain} chain
 * @property {'step' | 'example'} map
 * @property {Stage} topW a topWExact stage, whose settings both maps use
 * @property {number} warmP
 * @property {'reply' | 'tries'} task what Generate writes
 * @property {number} tries
 * @property {string} check what a right try contains
 * @property {string} schema as it was typed
 * @property {string} schemaPrompt
 * @property {number} schemaLimit
 * @property {'reply' | 'tries' | 'schema'} program what Take it away's does
 * @property {string} prompt
 * @property {number} seed
 * @property {number} maxTokens
 * @property {number} toyP
 * @property {number} toyM
 * @property {number} toyQ
 * @property {number} studyTemperature
 * @property {number} studyK
 * @property {typeof RUNTIMES[number]} runtime
 */

/** @type {Readonly<State>} */
export const DEFAULT_STATE = {
  view: 'cutoffs',
  step: 'story-size',
  reply: null,
  replyLength: 0,
  methods: [
    { type: 'entroP' },
    { type: 'minP', p: 0.1 },
    { type: 'topP', p: 0.9 },
    { type: 'topK', k: 20 },
    { type: 'topH' },
    { type: 'topW' },
  ],
  colours: [0, 1, 2, 3, 4, 5],
  temperature: 1,
  axis: 'probability',
  span: 'top',
  chain: [
    { type: 'topK', k: 40 },
    { type: 'topP', p: 0.9 },
    { type: 'entroP' },
    { type: 'temperature', value: 0.7 },
  ],
  map: 'example',
  topW: { type: 'topWExact', beta: 1.5, geometry: 4 },
  warmP: 0.999,
  task: 'reply',
  tries: 8,
  check: '',
  schema: `{
 "type": "object",
 "properties": {
  "name": { "type": "string" },
  "age": { "type": "integer" },
  "about": { "type": "string" }
 },
 "required": [ "name", "age", "about" ]
}`,
  schemaPrompt: 'Describe this person in JSON: Maria Lopez, 34, is a nurse who keeps bees.',
  schemaLimit: 25,
  program: 'reply',
  prompt: 'Write the first line of a story about a lighthouse.',
  seed: 1,
  maxTokens: 40,
  toyP: 0.6,
  toyM: 3,
  toyQ: 0.05,
  studyTemperature: 0,
  studyK: 100,
  runtime: 'transformers',
};

/**
 * Methods, coloured in order.
 * @param {Chain} methods
 */
export const comparing = (methods) => ({ methods, colours: methods.map((_, i) => i) });

/**
 * @param {{ type: string, min?: number, max?: number }} range
 * @param {number} value
 */
export function checkRange({ type, min = 0, max = 0 }, value) {
  const whole = type === 'integer';
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  throw new Error(`it must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}`);
}
