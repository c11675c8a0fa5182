/** @import { ErrorCode } from '../../core/errors.js' */
/** @import { SamplerOptions } from '../../core/types.js' */
/** @import { BeginOptions, Processor } from './processor.js' */
/**
 * @typedef {Pick<Processor, 'begin' | 'takeLogprobs'>} RemoteProcessor
 * @typedef {{ logitSieve: keyof RemoteProcessor, modelId: string, options?: BeginOptions }} Call
 * @typedef {{ value?: any, error?: { code: ErrorCode, message: string } }} Answer
 *
 * @typedef {object} HandlerEngine
 * @property {(modelId: string | string[], chatOpts?: any) => Promise<void>} reload
 * @property {(modelId?: any) => Promise<any>} getMessage
 * @property {(registry: Map<string, any>) => void} setLogitProcessorRegistry
 */
/**
 * In the worker: gives a processor to each model that the handler loads. It is synchronous, so that
 * the worker misses no message; bad options fail the page's load of the model.
 * @param {{ engine: HandlerEngine }} handler
 * @param {SamplerOptions | ((modelId: string) => SamplerOptions | Promise<SamplerOptions>)} [options]
 */
export function attachProcessor(handler: {
    engine: HandlerEngine;
}, options?: SamplerOptions | ((modelId: string) => SamplerOptions | Promise<SamplerOptions>)): void;
/**
 * In the page: the processor that `attachProcessor` gave to a worker engine's model.
 * @param {{ modelId?: string[], getMessage: (modelId?: any) => Promise<any> }} engine
 * @param {string} [modelId] Needed only when several models are loaded.
 * @returns {RemoteProcessor}
 */
export function connectProcessor(engine: {
    modelId?: string[];
    getMessage: (modelId?: any) => Promise<any>;
}, modelId?: string): RemoteProcessor;
export type RemoteProcessor = Pick<Processor, "begin" | "takeLogprobs">;
export type Call = {
    logitSieve: keyof RemoteProcessor;
    modelId: string;
    options?: BeginOptions;
};
export type Answer = {
    value?: any;
    error?: {
        code: ErrorCode;
        message: string;
    };
};
export type HandlerEngine = {
    reload: (modelId: string | string[], chatOpts?: any) => Promise<void>;
    getMessage: (modelId?: any) => Promise<any>;
    setLogitProcessorRegistry: (registry: Map<string, any>) => void;
};
import type { SamplerOptions } from '../../core/types.js';
import type { Processor } from './processor.js';
import type { BeginOptions } from './processor.js';
import type { ErrorCode } from '../../core/errors.js';
