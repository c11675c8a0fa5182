/** @import { Engine } from './engine.js' */
/** @import { Chain, Stage } from './types.js' */
/**
 * @typedef {object} BuiltChain
 * @property {Chain} stages With their defaults.
 * @property {Uint8Array} bytes Its sieve_chain.
 * @property {number} window How many of the latest tokens a step reads.
 * @property {number} fits The row length that its token ids have been checked against.
 *
 * @typedef {{ name: string, number?: number, numbers?: number[], text?: string, texts?: string[],
 *   calls?: true }} Setting A sieve_setting.
 */
/**
 * @param {Stage} stage normalized
 * @returns {Setting[]}
 */
export function settingsOf(stage: Stage): Setting[];
/**
 * Overwrites the engine's resident chain.
 * @param {Engine} engine
 * @param {unknown} chain
 * @returns {BuiltChain}
 */
export function buildChain(engine: Engine, chain: unknown): BuiltChain;
export type BuiltChain = {
    /**
     * With their defaults.
     */
    stages: Chain;
    /**
     * Its sieve_chain.
     */
    bytes: Uint8Array;
    /**
     * How many of the latest tokens a step reads.
     */
    window: number;
    /**
     * The row length that its token ids have been checked against.
     */
    fits: number;
};
/**
 * A sieve_setting.
 */
export type Setting = {
    name: string;
    number?: number;
    numbers?: number[];
    text?: string;
    texts?: string[];
    calls?: true;
};
import type { Stage } from './types.js';
import type { Engine } from './engine.js';
import type { Chain } from './types.js';
