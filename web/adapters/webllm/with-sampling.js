import { mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { sampleForEngine } from './engine.js';
import { sampleInWorker } from './page.js';

/** @import { OptionsByModel, SamplingOptions, WithSampling, Wrappable } from './types.js' */

/** @type {WeakSet<object>} */
const wrapped = new WeakSet();

/**
 * Makes logit-sieve draw the tokens of a WebLLM engine, as each request's settings say, and returns
 * the same object. With a worker, call it on both the page's engine and the worker's handler.
 * @template {Wrappable} Target
 * @param {Target} target any kind of engine, loaded or not, or a worker's handler
 * @param {SamplingOptions | OptionsByModel} [options] defaults for every request
 * @returns {WithSampling<Target>}
 */
export function withSampling(target, options = {}) {
  const given = /** @type {any} */ (target);
  const engine = typeof given?.handleTask === 'function' ? given.engine : given;
  if (typeof engine?.chatCompletion !== 'function' || !(engine.worker || engine.prefill)) {
    const advice = given instanceof Promise ? ' (await it first)' : '';
    throw mustBe("withSampling's target", `a WebLLM engine or handler${advice}`, target);
  }
  if (wrapped.has(engine)) {
    throw new SieveError('BAD_STATE', 'withSampling has already been called on this engine');
  }
  if (engine.worker) sampleInWorker(engine, options);
  else sampleForEngine(engine, options);
  wrapped.add(engine);
  return given;
}
