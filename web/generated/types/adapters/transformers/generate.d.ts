/**
 * @param {any} model
 * @param {Options} defaults the wrapper's
 * @param {Options} call
 * @param {Vocabulary} [vocabulary]
 * @returns {Request}
 */
export function requestOf(model: any, defaults: Options, call: Options, vocabulary?: Vocabulary): Request;
/**
 * @param {any} model
 * @param {Options} given the call's options
 * @param {Prepared} prepared
 */
export function generate(model: any, given: Options, prepared: Prepared): Promise<any>;
/** Where a pipeline's own defaults stand in a call, so that the wrapper's can override them. */
export const PIPELINE_DEFAULTS: unique symbol;
export type Options = Record<string, any>;
export type Processor = (inputIds: bigint[][], logits: any) => any;
import type { Vocabulary } from '../../core/types.js';
import type { Request } from '../../request/index.js';
import type { Prepared } from '../../reply/prepare.js';
