// The examples that open as recordings, and the recipes that the page's settings make.
import { END_TOKEN } from '../data/model.js';
import { DEFAULT_STATE } from '../state/state.js';

/** @import { State } from '../state/state.js' */
/** @import { Recipe } from './replies.js' */

/** @typedef {Pick<State, 'task' | 'prompt' | 'chain' | 'seed' | 'maxTokens'> & Partial<State>} Settings */

const COMMA = 28;

/** @type {(settings: Settings) => Recipe} */
export function recipeOf({ task, prompt, chain, seed, maxTokens, tries = DEFAULT_STATE.tries }) {
  const recipe = { prompt, chain, seed, picks: [] };
  return task === 'tries'
    ? { ...recipe, tries: { count: tries, length: maxTokens, distinct: true } }
    : recipe;
}

/** @param {Pick<State, 'schemaPrompt' | 'schema' | 'schemaLimit'>} settings whose schema must be JSON */
export const structureOf = ({ schemaPrompt, schema, schemaLimit }) => ({
  prompt: schemaPrompt,
  chain: /** @type {import('logit-sieve').Chain} */ ([{ type: 'temperature', value: 0 }]),
  ...{ seed: 1, picks: [] },
  structure: { schema: JSON.parse(schema), limit: schemaLimit },
});

/** @type {(label: string, teaser: string, settings: Settings) => { label: string, teaser: string, changes: Settings }} */
const showcase = (label, teaser, settings) => ({
  label,
  teaser,
  changes: { ...settings, view: 'generate', reply: recipeOf(settings) },
});

export const SHOWCASES = [
  showcase('Ban a phrase', 'The model steps back, and finds other words.', {
    ...{ task: 'reply', seed: 1, maxTokens: 32 },
    prompt: 'Write a fairy tale about a fox.',
    chain: [
      { type: 'banPhrases', phrases: ['once upon a time', 'there lived', 'there was'] },
      { type: 'minP', p: 0.1 },
      { type: 'temperature', value: 0.7 },
    ],
  }),
  showcase(
    'Never try the same twice',
    'A try is one whole reply. Distinct tries can find a right one sooner.',
    {
      ...{ task: 'tries', seed: 1, maxTokens: 20, tries: 6, check: 'Bern' },
      prompt: 'What is the capital of Switzerland?',
      chain: [
        // No comma, and a push towards the end token, so that an answer is one short sentence.
        { type: 'logitBias', bias: { [END_TOKEN]: 6 }, ban: [COMMA] },
        { type: 'minP', p: 0.1 },
        { type: 'temperature', value: 0.4 },
      ],
    },
  ),
  showcase(
    'Edit in fewer passes',
    'A pass is one run of the model. Good guesses save most of them.',
    {
      ...{ task: 'reply', seed: 1, maxTokens: 64 },
      prompt:
        'Correct the grammar:\n\nThe train to the coast leave at nine on Saturday, and the journey ' +
        'take two hours. I have bought both tickets, and I will bring the map and something to eat.',
      chain: [{ type: 'temperature', value: 0 }],
    },
  ),
];

/** Indented, with each innermost object on one line. @param {unknown} schema */
export const schemaText = (schema) =>
  JSON.stringify(schema, null, 1).replace(/(?<=: )[[{]\n[^{}]*?\n *[\]}](?=,?\n)/g, (part) =>
    part.replace(/\n */g, ' '),
  );

/** @type {(properties: object) => string} */
const objectOf = (properties) =>
  schemaText({ type: 'object', properties, required: Object.keys(properties) });

const { schemaPrompt, schema, schemaLimit } = DEFAULT_STATE;
export const SCHEMAS = {
  'A person': { schemaPrompt, schema, schemaLimit },
  'A review': {
    schemaPrompt: 'Describe this review in JSON: "The soup was cold and the waiter was rude."',
    schema: objectOf({
      sentiment: { enum: ['positive', 'negative'] },
      summary: { type: 'string' },
    }),
    schemaLimit: 18,
  },
  'A list': {
    schemaPrompt: 'List three fruits in JSON.',
    schema: objectOf({ fruits: { type: 'array', items: { type: 'string' }, maxItems: 5 } }),
    schemaLimit: 14,
  },
};
