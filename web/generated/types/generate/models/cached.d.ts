/**
 * @param {Forward} forward
 * @param {ModelMembers & { endTokens: number[] }} members
 * @returns {ReadyModel}
 */
export function cachedModel(forward: Forward, members: ModelMembers & {
    endTokens: number[];
}): ReadyModel;
export type Append = {
    history: History;
    tokens: number[];
    count: number;
};
import type { Forward } from './graph.js';
import type { ModelMembers } from './types.js';
import type { ReadyModel } from './types.js';
import { History } from './history.js';
