// Steps in between an engine and its callers, on either side of a worker.

/**
 * @typedef {(request: any) => Promise<any>} Method
 * @typedef {{ chatCompletion: Method, completion: Method }} Requests
 *
 * @typedef {object} Exchange
 * @property {object} request What the engine gets in the caller's request's place.
 * @property {(response: any) => void} [onResponse] Edits the response, or each chunk of a stream.
 * @property {(error: unknown) => unknown} [onError] Maps what the engine or its stream throws.
 */

/**
 * Replaces the two methods behind `chat.completions.create` and `completions.create`.
 * @param {Requests} engine
 * @param {(request: any) => Exchange} intercept
 */
export function interceptRequests(engine, intercept) {
  for (const name of /** @type {const} */ (['chatCompletion', 'completion'])) {
    const method = engine[name].bind(engine);
    engine[name] = async (original) => {
      const { request, onResponse, onError = (error) => error } = intercept(original);
      const fail = (/** @type {unknown} */ error) => Promise.reject(onError(error));
      const result = await method(request).catch(fail);
      if (!(Symbol.asyncIterator in result)) {
        onResponse?.(result);
        return result;
      }
      // The stream stays WebLLM's own, whose `return` releases the model even before the first chunk.
      const next = result.next.bind(result);
      result.next = async () => {
        const step = await next().catch(fail);
        if (!step.done) onResponse?.(step.value);
        return step;
      };
      return result;
    };
  }
}
