/**
 * Returns the address of the mask, or 0.
 * @param {Engine} engine
 * @param {Sequence} sequence
 * @param {Step<unknown>} step
 * @param {Row | undefined} row
 * @param {RowOptions & DrawOptions} options
 * @param {Float32Array | undefined} view of the row, which the calling sampler gave out
 */
export function loadStep(engine: Engine, { chain, state }: Sequence, step: Step<unknown>, row: Row | undefined, options: RowOptions & DrawOptions, view: Float32Array | undefined): number;
/** @param {Sequence} sequence */
export function forgetStep(sequence: Sequence): void;
export function sample(engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions, row: Row | undefined): number;
export function draw(engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions, row: Row | undefined): number;
export function filter(engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions, row: Row | undefined): Survivors;
export function process(engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions, row: Row | undefined): void;
export function trace(engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions, row: Row | undefined): Trace;
/** @import { Engine } from './engine.js' */
/** @import { DrawOptions, LogprobList, Logprobs, Row, RowOptions, Survivors, Trace } from './types.js' */
/**
 * All that one sampler has of its own.
 * @typedef {object} Sequence
 * @property {import('./build-chain.js').BuiltChain} chain
 * @property {import('./states.js').StateSlot} state
 * @property {import('./step-record.js').StepRecord} record Of a step that awaits its commit.
 * @property {Logprobs | null} logprobs
 */
/**
 * @template T
 * @typedef {(engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions,
 *   row: Row | undefined) => T} Step `allowed` is the address of the mask, or 0.
 */
export const NO_OPTIONS: {};
/**
 * All that one sampler has of its own.
 */
export type Sequence = {
    chain: import("./build-chain.js").BuiltChain;
    state: import("./states.js").StateSlot;
    /**
     * Of a step that awaits its commit.
     */
    record: import("./step-record.js").StepRecord;
    logprobs: Logprobs | null;
};
/**
 * `allowed` is the address of the mask, or 0.
 */
export type Step<T> = (engine: Engine, sequence: Sequence, allowed: number, options: RowOptions & DrawOptions, row: Row | undefined) => T;
import type { Engine } from './engine.js';
import type { Row } from './types.js';
import type { RowOptions } from './types.js';
import type { DrawOptions } from './types.js';
import type { Survivors } from './types.js';
import type { Trace } from './types.js';
import type { Logprobs } from './types.js';
