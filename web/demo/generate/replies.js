// Replies as lasting values. Each is named after its recipe, and only ever grows at its end, so
// the replies to one prompt, chain and seed form a tree whose forks are the user's picks.
import { END_TOKEN } from '../data/model.js';
import { replyName, stepName } from '../state/names.js';

/** @import { Chain } from 'logit-sieve' */
/** @import { Fate } from '../data/fates.js' */
/** @import { Shelf } from '../state/shelf.js' */

/**
 * @typedef {object} Recipe all that decides a reply, given the model
 * @property {string} prompt
 * @property {Chain} chain
 * @property {number} seed
 * @property {[index: number, token: number][]} picks in order
 * @property {Tries} [tries] for a comparison, in place of one reply
 * @property {Structure} [structure] likewise
 *
 * @typedef {{ count: number, length: number, distinct?: boolean }} Tries spread, unless distinct
 * @typedef {{ tried?: string, independent?: string }} Pair
 * @typedef {{ schema: any, limit: number }} Structure
 *
 * @typedef {object} Run one of the three replies to a Structure
 * @property {{ id: number, forced: boolean, favourites: { id: number, p: number, allowed: boolean }[] }[]} tokens
 * @property {number} passes
 * @property {string} [finish]
 *
 * @typedef {object} ReplyToken
 * @property {number} id
 * @property {number} drawn differs from `id` where the user picked
 * @property {boolean} guessed
 * @property {string[]} withdrawn banned phrases that began here
 * @property {number} passes of the model, since the token before
 * @property {string} step the shelf's key for its StepRecord
 *
 * @typedef {object} StepRecord
 * @property {Float32Array} logits
 * @property {Uint8Array} state the sampler's, before the draw
 * @property {number} kept
 * @property {Fate[]} candidates
 * @property {number[]} forbidden tokens that began a banned phrase
 *
 * @typedef {object} Reply
 * @property {string} name
 * @property {number} time
 * @property {Recipe} recipe
 * @property {number[]} promptIds
 * @property {ReplyToken[]} tokens
 * @property {Pair[]} pairs for a recipe with `tries`
 * @property {Run[]} [runs] for one with `structure`
 * @property {string} [notSpeculating] why nothing was guessed ahead
 * @property {boolean} [isUnrepeatable] its recipe gives other tokens
 * @property {boolean} [isSample] recorded in advance, with no steps
 */

/** @type {(recipe: Recipe) => Reply} */
export const emptyReply = (recipe) => ({
  ...{ name: replyName(recipe), time: Date.now(), recipe },
  ...{ promptIds: [], tokens: [], pairs: [] },
});

/** @type {(shelf: Shelf, recipe: Recipe) => Reply | undefined} */
export const replyTo = (shelf, recipe) => shelf.get(replyName(recipe));

/** How much has been written. Anything but a reply has size 0. @param {Partial<Reply>} [reply] */
export function sizeOf(reply) {
  const { tokens = [], pairs = [], runs = [] } = reply ?? {};
  return [...tokens, ...pairs.flatMap(Object.values), ...runs.flatMap((run) => run.tokens)].length;
}

/** @param {Reply} reply */
export function hasEnded({ tokens, pairs, runs, recipe }) {
  if (recipe.structure) return !!runs?.[2]?.finish;
  if (!recipe.tries) return tokens.at(-1)?.id === END_TOKEN;
  return pairs.filter(({ independent }) => independent !== undefined).length >= recipe.tries.count;
}

/**
 * A reply with more at its end, and the records to store with it.
 * @param {Reply} reply
 * @param {import('./messages.js').Written} written
 */
export function grown(reply, { steps = [], ...fields }) {
  /** @type {Record<string, StepRecord>} */
  const records = {};
  const added = steps.map(({ record, ...token }, i) => {
    const step = stepName(reply.name, reply.tokens.length + i);
    records[step] = record;
    return { ...token, drawn: token.id, step };
  });
  return { reply: { ...reply, ...fields, tokens: [...reply.tokens, ...added] }, records };
}

/**
 * The recipe of the reply that has this token at this step. It needs no model.
 * @param {Shelf} shelf
 * @param {Reply} reply
 * @param {number} index
 * @param {number} id
 * @returns {Recipe}
 */
export function branch(shelf, reply, index, id) {
  const token = reply.tokens[index];
  if (id === token.id) return reply.recipe;
  const picks = reply.recipe.picks.filter(([at]) => at < index);
  if (id === token.drawn) return { ...reply.recipe, picks };
  picks.push([index, id]);
  const recipe = { ...reply.recipe, picks };
  if (!replyTo(shelf, recipe)) {
    const tokens = [...reply.tokens.slice(0, index), { ...token, id, guessed: false }];
    shelf.put(replyName(recipe), {
      ...reply,
      ...emptyReply(recipe),
      promptIds: reply.promptIds,
      tokens,
    });
  }
  return recipe;
}

/** @type {(recipe: Recipe) => Recipe} */
export const parentOf = (recipe) => ({ ...recipe, picks: recipe.picks.slice(0, -1) });

/**
 * Removes a reply's whole tree, since its branches share their steps.
 * @type {(shelf: Shelf, recipe: Recipe) => Promise<void>}
 */
export function forgetTree(shelf, recipe) {
  const rootOf = (/** @type {Recipe} */ one) => replyName({ ...one, picks: [] });
  const tree = shelf.list('reply:').filter((reply) => rootOf(reply.recipe) === rootOf(recipe));
  return shelf.forget(tree.map(({ name }) => name));
}
