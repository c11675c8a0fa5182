/**
 * Something for each `generate` loop. The runtime has no reset call, but `inputIds` is one array
 * for the whole of a loop.
 * @template T
 * @param {(inputIds: bigint[][]) => T} start called before the loop's first token is added
 * @returns {(inputIds: bigint[][]) => T}
 */
export function perLoop<T>(start: (inputIds: bigint[][]) => T): (inputIds: bigint[][]) => T;
/** @param {Plan & StepOptions} plan */
export function createHook(plan: Plan & StepOptions): {
    draw(inputIds: bigint[][], logits: any): any;
    awaitMasks: (inputIds: bigint[][]) => Promise<void>;
};
export namespace GREEDY {
    let do_sample: boolean;
    let num_beams: number;
    let num_return_sequences: number;
    let repetition_penalty: number;
    let no_repeat_ngram_size: number;
}
export type Plan = {
    /**
     * Each run forks it.
     */
    source: Sampler;
    seed?: number | bigint | undefined;
    ends: readonly number[];
    /**
     * Without their padding.
     */
    promptsOf: (inputIds: bigint[][]) => bigint[][];
    /**
     * What else each row's reply depends on: an encoder's input.
     */
    inputs?: string[] | undefined;
    allowed?: ((request: MaskRequest) => Mask | Promise<Mask>) | undefined;
};
export type Reply = {
    tokens: number[];
    decoder: TextDecoder;
    end?: number;
};
import type { StepOptions } from './types.js';
import type { Sampler } from '../../core/sampler.js';
import type { MaskRequest } from './types.js';
import type { Mask } from './types.js';
