/**
 * The stages of the keys, around those of a chain.
 * @param {Chain} chain
 * @param {Stage[]} stages
 * @param {object} keys that gave the stages
 */
export function around(chain: Chain, stages: Stage[], keys: object): Stage[];
/** @import { Chain, Stage } from '../../core/types.js' */
/** The key that stands for a stage, and so can take its place in a chain. */
export const KEY_OF: Map<string, string>;
/** Stages that edit or mask tokens by what they are. They run before anything cuts by rank. */
export const EDIT: RegExp;
export function sparing(chain: Chain, ends: readonly number[]): Chain;
import type { Chain } from '../../core/types.js';
import type { Stage } from '../../core/types.js';
