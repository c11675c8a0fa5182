/**
 * The result of `work`, or undefined if the signal is aborted first. The work itself goes on.
 * @template T
 * @param {T | PromiseLike<T>} work
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<T | undefined>}
 */
export function untilAborted<T>(work: T | PromiseLike<T>, signal: AbortSignal | undefined): Promise<T | undefined>;
