/** @import { Sampler } from './sampler.js' */
/** @import { DrawOptions, Row, RowOptions } from './types.js' */
/**
 * `sample`, with banPhrases masking nothing.
 * @param {Sampler} sampler
 * @param {Row} [row]
 * @param {RowOptions & DrawOptions} [options]
 */
export function sampleUnbanned(sampler: Sampler, row?: Row, options?: RowOptions & DrawOptions): number;
export function phraseProgress(sampler: Sampler): {
    completed: number;
    pending: number;
};
export function findMatch(sampler: Sampler, tokens: number[], around: number): {
    length: number;
    next: number;
};
import type { Sampler } from './sampler.js';
import type { Row } from './types.js';
import type { RowOptions } from './types.js';
import type { DrawOptions } from './types.js';
