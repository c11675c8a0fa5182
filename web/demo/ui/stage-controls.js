import { STAGES } from 'logit-sieve';
import { END_TOKEN } from '../data/model.js';
import { paramControl } from './controls.js';

/** @import { Stage, StageType } from 'logit-sieve' */

/** A link cannot hold a function, so `custom` is not offered. */
export const OFFERED_STAGES = Object.entries(STAGES).filter(([, { params }]) =>
  Object.values(params).every(({ type }) => type !== 'function'),
);

/** Where the library's defaults would do nothing, or its example is not the user's to keep. */
const FIRST_VALUES = {
  penalties: { repeat: 1.2 },
  banPhrases: { phrases: [] },
  minTokens: { endTokens: [END_TOKEN] },
};

/**
 * A stage at its defaults, with a common value for each parameter that has none.
 * @param {StageType} type
 */
export function newStage(type) {
  const required = Object.entries(STAGES[type].params).filter(([, info]) => !('default' in info));
  const values = required.map(([name, info]) => [name, info.example]);
  return /** @type {Stage} */ ({
    type,
    ...Object.fromEntries(values),
    ...Reflect.get(FIRST_VALUES, type),
  });
}

/**
 * A control for each of a stage's parameters.
 * @param {StageType} type
 * @param {(changes: object) => void} onChange throws to refuse them
 */
export function stageControls(type, onChange) {
  const controls = Object.entries(STAGES[type].params).map(([name, info]) => ({
    name,
    info,
    ...paramControl(name, info, (value) => onChange({ [name]: value })),
  }));
  return {
    elements: controls.map(({ element }) => element),
    /** @type {(stage: Stage, lexicon?: import('../data/lexicon.js').Lexicon) => void} */
    show(stage, lexicon) {
      for (const { name, info, show } of controls) {
        show(Reflect.get(stage, name) ?? info.default, lexicon);
      }
    },
  };
}
