/** @import { Sampler } from '../core/sampler.js' */
/** @import { Job } from './job.js' */
/** @import { Model } from './models/types.js' */
/** @import { GenerateOptions, Piece } from './types.js' */
/** @typedef {Job & { grammars: import('./constraints/grammars.js').Grammars }} Run A job that is ready to start. */
/** @typedef {AsyncGenerator<Piece, void, undefined>} Pieces */
/**
 * Streams a model's reply. Bad options throw at once; nothing else happens before the first piece
 * is asked for.
 * @param {Model} model
 * @param {GenerateOptions} options
 * @returns {Pieces}
 */
export function generate(model: Model, options: GenerateOptions): Pieces;
/**
 * @param {Job} job
 * @returns {Pieces}
 */
export function piecesOf(job: Job): Pieces;
/**
 * A job that is ready to start.
 */
export type Run = Job & {
    grammars: import("./constraints/grammars.js").Grammars;
};
export type Pieces = AsyncGenerator<Piece, void, undefined>;
import type { Model } from './models/types.js';
import type { GenerateOptions } from './types.js';
import type { Job } from './job.js';
import type { Piece } from './types.js';
