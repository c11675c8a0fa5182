/**
 * Yields the replies in their order. The first of a sampled request streams; any other comes whole,
 * once it is known to be no repeat.
 * @param {Run} run
 * @param {Sampler} sampler
 * @returns {Pieces}
 */
export function distinctPieces(run: Run, sampler: Sampler): Pieces;
import type { Run } from '../loop.js';
import type { Sampler } from '../../core/sampler.js';
import type { Pieces } from '../loop.js';
