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
export function interceptRequests(engine: Requests, intercept: (request: any) => Exchange): void;
export type Method = (request: any) => Promise<any>;
export type Requests = {
    chatCompletion: Method;
    completion: Method;
};
export type Exchange = {
    /**
     * What the engine gets in the caller's request's place.
     */
    request: object;
    /**
     * Edits the response, or each chunk of a stream.
     */
    onResponse?: ((response: any) => void) | undefined;
    /**
     * Maps what the engine or its stream throws.
     */
    onError?: ((error: unknown) => unknown) | undefined;
};
