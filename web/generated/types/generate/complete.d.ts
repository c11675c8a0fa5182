/**
 * A model's whole reply.
 * @template {object | boolean | undefined} [const Schema=undefined]
 * @param {Model} model
 * @param {CompleteOptions<Schema>} options
 * @returns {Promise<Completed<ValueOf<Schema>>>}
 */
export function complete<const Schema extends object | boolean | undefined = undefined>(model: Model, options: CompleteOptions<Schema>): Promise<Completed<ValueOf<Schema>>>;
import type { Model } from './models/types.js';
import type { CompleteOptions } from './types.js';
import type { ValueOf } from './value-types.js';
import type { Completed } from './types.js';
