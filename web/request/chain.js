// A request's chain: the stages that its keys give, around those of its `chain`.
import { STAGES } from '../core/stages.js';
import { normalizeChain } from '../core/validate.js';
import { bansFrom } from './bans.js';
import { methodsFrom } from './methods.js';
import { nameOf } from './spellings.js';

/** @import { Stage } from '../core/types.js' */
/** @import { Dialect } from './dialects.js' */
/** @import { RequestKeys } from './keys.js' */

/**
 * What the settings may need to know about the model.
 * @typedef {object} ChainContext
 * @property {import('./dry-breakers.js').Tokenizer} [tokenizer] For biases given as text.
 * @property {readonly number[]} [endTokens] For `min_tokens`, and bans that name or spare them.
 *
 * @typedef {{ key: string, stage: any }} KeyedStage
 */

/** The keys that can take a stage's place in a chain, by its type. */
const KEY_OF = new Map([
  ['temperature', 'temperature'],
  ['topK', 'top_k'],
  ['topP', 'top_p'],
  ['minP', 'min_p'],
]);

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {Parameters<typeof methodsFrom>[2]} context
 * @returns {Stage[]}
 */
function keyedStages(keys, dialect, context) {
  const keyed = [...bansFrom(keys, dialect, context), ...methodsFrom(keys, dialect, context)];
  for (const { key, stage } of keyed) {
    try {
      normalizeChain([stage]);
    } catch (error) {
      keys.refuse(key, `is refused ${/** @type {Error} */ (error).message.replace(/^\S+ /, '')}`);
    }
  }
  return keyed.map(({ stage }) => stage);
}

/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {Parameters<typeof methodsFrom>[2]} context
 * @returns {Stage[]}
 */
export function chainOf(keys, dialect, context) {
  const written = keys.checked('chain', (_, chain) => normalizeChain(chain));
  if (!written) return keyedStages(keys, dialect, context);

  // A chain takes the place of the defaults, and its stages that of their keys in lower layers.
  const rank = keys.find('chain')?.rank ?? 0;
  keys.discard(({ isModels, name }) => isModels && !name.endsWith('tokenid'));
  const replaced = new Set();
  for (const [type, key] of KEY_OF) {
    if (!written.some((stage) => stage.type === type)) continue;
    keys.discard((setting) => setting.name === nameOf(key) && setting.rank < rank);
    const setting = keys.find(key);
    if (setting?.rank === rank)
      keys.refuse(key, `is set twice: by its key, and by a ${type} stage`);
    if (setting) replaced.add(type);
  }
  const keyed = keyedStages(keys, { ...dialect, defaults: {}, isGreedy: false }, context);

  // A key at its neutral value gives no stage, and so removes the chain's.
  const own = written.flatMap((stage) =>
    replaced.has(stage.type)
      ? keyed.filter(({ type }) => type === stage.type).map((one) => ({ ...stage, ...one }))
      : stage,
  );
  const added = keyed.filter(({ type }) => !replaced.has(type));
  const goesFirst = (/** @type {Stage} */ { type }) => STAGES[type].bans || STAGES[type].edits;
  return /** @type {Stage[]} */ ([
    ...added.filter(goesFirst),
    ...own.filter(({ type }) => !STAGES[type].last),
    ...added.filter((stage) => !goesFirst(stage)),
    ...own.filter(({ type }) => STAGES[type].last),
  ]);
}
