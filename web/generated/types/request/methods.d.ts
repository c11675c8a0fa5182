/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {ChainContext & { needsVariety?: boolean }} context
 * @returns {KeyedStage[]} in order
 */
export function methodsFrom(keys: RequestKeys, dialect: Dialect, { tokenizer, needsVariety }: ChainContext & {
    needsVariety?: boolean;
}): KeyedStage[];
import type { RequestKeys } from './keys.js';
import type { Dialect } from './dialects.js';
import type { ChainContext } from './chain.js';
import type { KeyedStage } from './chain.js';
