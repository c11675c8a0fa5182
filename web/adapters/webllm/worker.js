// Reaches a processor in a worker from the page.
//
// A call travels as the argument of the engine's `getMessage`. WebLLM then carries it to any kind of
// worker, in order with the requests, and a worker with no processor answers with an error, where
// it would leave a `customRequest` unanswered for ever.
import { describe, mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { createProcessor } from './processor.js';
import { pack, unpack } from './transport.js';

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
export function attachProcessor(handler, options) {
  const engine = handler?.engine;
  if (typeof engine?.setLogitProcessorRegistry !== 'function') {
    throw mustBe('handler', 'a WebWorkerMLCEngineHandler', handler);
  }
  const reload = engine.reload.bind(engine);
  const getMessage = engine.getMessage.bind(engine);
  /** @type {Map<string, Promise<Processor>>} */
  const processors = new Map();

  /** @param {string} modelId */
  const create = async (modelId) =>
    createProcessor(typeof options === 'function' ? await options(modelId) : options);

  /**
   * A restarted service worker gets `begin` before it loads the model again.
   * @param {string} modelId
   */
  function processorFor(modelId) {
    const processor = processors.get(modelId) ?? create(modelId);
    processors.set(modelId, processor);
    processor.catch(() => processors.delete(modelId));
    return processor;
  }

  engine.reload = async (modelId, chatOpts) => {
    const ids = [modelId].flat();
    const registry = new Map();
    for (const id of ids) registry.set(id, await processorFor(id));
    for (const id of processors.keys()) if (!registry.has(id)) processors.delete(id);
    engine.setLogitProcessorRegistry(registry);
    return reload(modelId, chatOpts);
  };

  /** @type {(call?: Call) => Promise<Answer | string>} */
  engine.getMessage = async (call) => {
    if (!call?.logitSieve) return getMessage(call);
    try {
      const processor = await processorFor(call.modelId);
      return pack({ value: await processor[call.logitSieve](unpack(call).options) });
    } catch (error) {
      // WebLLM would pass on only the error's text.
      if (error instanceof SieveError)
        return { error: { code: error.code, message: error.message } };
      throw error;
    }
  };
}

/**
 * In the page: the processor that `attachProcessor` gave to a worker engine's model.
 * @param {{ modelId?: string[], getMessage: (modelId?: any) => Promise<any> }} engine
 * @param {string} [modelId] Needed only when several models are loaded.
 * @returns {RemoteProcessor}
 */
export function connectProcessor(engine, modelId) {
  if (typeof engine?.getMessage !== 'function' || !('worker' in engine)) {
    throw mustBe('engine', 'a worker engine (on the main thread, use createProcessor)', engine);
  }

  function loadedModel() {
    const loaded = engine.modelId ?? [];
    if (loaded.length === 0) throw new SieveError('BAD_STATE', 'the engine has loaded no model');
    const id = modelId ?? (loaded.length === 1 ? loaded[0] : undefined);
    if (id !== undefined && loaded.includes(id)) return id;
    throw mustBe('modelId', `one of ${loaded.map(describe).join(', ')}`, modelId);
  }

  /** @type {(method: keyof RemoteProcessor, options?: BeginOptions) => Promise<any>} */
  async function call(method, options) {
    const answer = await engine
      .getMessage(pack({ logitSieve: method, modelId: loadedModel(), options }))
      .catch((cause) => {
        if (!String(cause).startsWith('SpecifiedModelNotFoundError')) throw cause;
        const message = 'the worker has no processor: call attachProcessor(handler) in it';
        throw new SieveError('BAD_STATE', message, { cause });
      });
    const { value, error } = /** @type {Answer} */ (unpack(answer));
    if (error) throw new SieveError(error.code, error.message);
    return value;
  }

  return { begin: (options) => call('begin', options), takeLogprobs: () => call('takeLogprobs') };
}
