/**
 * Streams a model's reply. Bad options throw at once; nothing else happens before the first piece
 * is asked for.
 * @param {Model} model
 * @param {GenerateOptions} options
 * @returns {AsyncGenerator<Piece, void, undefined>}
 */
export function generate(model: Model, options: GenerateOptions): AsyncGenerator<Piece, void, undefined>;
import type { Model } from './types.js';
import type { GenerateOptions } from './types.js';
import type { Piece } from './types.js';
