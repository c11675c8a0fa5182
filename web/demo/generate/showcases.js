// Three things that only a sampler in charge of the loop can do. samples.json has a recording of each.
import { END_TOKEN } from '../data/model.js';

/** @import { State } from '../state/state.js' */
/** @import { Recipe } from './replies.js' */

/** @typedef {Pick<State, 'task' | 'prompt' | 'chain' | 'seed' | 'maxTokens' | 'tries'>} Settings */

/** @type {(settings: Settings) => Recipe} */
export function recipeOf({ task, prompt, chain, seed, maxTokens, tries }) {
  const recipe = { prompt, chain, seed, picks: [] };
  return task === 'tries' ? { ...recipe, tries: { count: tries, length: maxTokens } } : recipe;
}

/** @type {Record<'ban' | 'tries' | 'edit', Settings>} */
const SETTINGS = {
  ban: {
    ...{ task: 'reply', seed: 1, maxTokens: 32, tries: 8 },
    prompt: 'Write a fairy tale about a fox.',
    chain: [
      {
        type: 'banPhrases',
        phrases: ['once upon a time', 'there lived', 'there was'],
        exempt: [END_TOKEN],
      },
      { type: 'minP', p: 0.1 },
      { type: 'temperature', value: 0.7 },
    ],
  },
  tries: {
    ...{ task: 'tries', seed: 1, maxTokens: 3, tries: 12 },
    prompt: 'Name a fruit.',
    chain: [{ type: 'minP', p: 0.05 }],
  },
  edit: {
    ...{ task: 'reply', seed: 1, maxTokens: 64, tries: 8 },
    prompt:
      'Correct the grammar:\n\nThe train to the coast leave at nine on Saturday, and the journey ' +
      'take two hours. I have bought both tickets, and I will bring the map and ' +
      'something to eat.',
    chain: [{ type: 'temperature', value: 0 }],
  },
};

/** @type {(name: keyof typeof SETTINGS, label: string) => { label: string, settings: Settings, changes: Partial<State> }} */
const showcase = (name, label) => ({
  label,
  settings: SETTINGS[name],
  changes: { ...SETTINGS[name], view: 'generate', reply: recipeOf(SETTINGS[name]) },
});

export const SHOWCASES = {
  ban: showcase('ban', 'Ban a phrase'),
  tries: showcase('tries', 'Spread your tries'),
  edit: showcase('edit', 'Edit in fewer passes'),
};
