/**
 * @param {RequestKeys} keys
 * @param {readonly number[]} known the model's
 * @returns {{ eos: number[], all: number[] }} the model's end tokens; those and the request's own
 */
export function endTokensFrom(keys: RequestKeys, known: readonly number[]): {
    eos: number[];
    all: number[];
};
/**
 * The tags that the request names, if any. Otherwise they are the vocabulary's.
 * @param {RequestKeys} keys
 * @returns {{ start?: string, end?: string }}
 */
export function thinkingTagsFrom(keys: RequestKeys): {
    start?: string;
    end?: string;
};
/**
 * @param {RequestKeys} keys
 * @param {Dialect} dialect
 * @param {ChainContext} context
 * @returns {KeyedStage[]}
 */
export function bansFrom(keys: RequestKeys, dialect: Dialect, context: ChainContext): KeyedStage[];
import type { RequestKeys } from './keys.js';
import type { Dialect } from './dialects.js';
import type { ChainContext } from './chain.js';
import type { KeyedStage } from './chain.js';
