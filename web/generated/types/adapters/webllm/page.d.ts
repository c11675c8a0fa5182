/**
 * @param {Requests} engine the page's stand-in for the engine in a worker
 * @param {SamplingOptions | OptionsByModel} options
 */
export function sampleInWorker(engine: Requests, options: SamplingOptions | OptionsByModel): void;
/**
 * In the worker: a request as the page's caller wrote it. Any other request passes as it is.
 * @param {any} received
 * @returns {{ request: any, pageDefaults: object[], onError?: (error: unknown) => unknown }}
 */
export function openEnvelope(received: any): {
    request: any;
    pageDefaults: object[];
    onError?: (error: unknown) => unknown;
};
import type { Requests } from './requests.js';
import type { SamplingOptions } from './types.js';
import type { OptionsByModel } from './types.js';
