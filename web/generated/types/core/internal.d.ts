/** @import { Sampler } from './sampler.js' */
/**
 * Runs steps in which banPhrases leaves it to the caller to take a phrase back.
 * @template T
 * @param {Sampler} sampler
 * @param {() => T} steps of the sampler or its forks
 */
export function withoutBans<T>(sampler: Sampler, steps: () => T): T;
export { assign } from "./sampler.js";
export function historyOf(sampler: Sampler): {
    tokens: Uint32Array<ArrayBuffer>;
    replyLength: number;
};
export function phraseProgress(sampler: Sampler): {
    completed: number;
    pending: number;
};
import type { Sampler } from './sampler.js';
