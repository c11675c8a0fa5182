/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {Parameters<typeof methodsFrom>[2]} context
 * @returns {Stage[]}
 */
export function chainOf(keys: RequestKeys, dialect: Dialect, context: Parameters<typeof methodsFrom>[2]): Stage[];
/**
 * What the settings may need to know about the model.
 */
export type ChainContext = {
    /**
     * For biases given as text.
     */
    tokenizer?: import("./dry-breakers.js").Tokenizer | undefined;
    /**
     * For `min_tokens`, and bans that name or spare them.
     */
    endTokens?: readonly number[] | undefined;
};
/**
 * What the settings may need to know about the model.
 */
export type KeyedStage = {
    key: string;
    stage: any;
};
import type { RequestKeys } from './keys.js';
import type { Dialect } from './dialects.js';
import { methodsFrom } from './methods.js';
import type { Stage } from '../core/types.js';
