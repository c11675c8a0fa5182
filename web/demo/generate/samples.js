import { replyName } from '../state/names.js';
import samples from './samples.json' with { type: 'json' };

/** @import { Recipe, Reply } from './replies.js' */

/**
 * The recording of a recipe, if scripts/record-demo.js made one.
 * @type {(recipe: Recipe) => Reply | undefined}
 */
export const sampleOf = (recipe) =>
  /** @type {Reply[]} */ (samples.replies).find(({ name }) => name === replyName(recipe));
