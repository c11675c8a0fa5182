// Ends a wait as soon as its signal is aborted.

/**
 * A signal gets one listener however many loops use it, since it finds each in linear time.
 * @type {WeakMap<AbortSignal, Set<() => void>>}
 */
const waitsBySignal = new WeakMap();

/** @param {AbortSignal} signal */
function waitsOn(signal) {
  const known = waitsBySignal.get(signal);
  if (known) return known;
  /** @type {Set<() => void>} */
  const waits = new Set();
  signal.addEventListener('abort', () => waits.forEach((end) => end()), { once: true });
  waitsBySignal.set(signal, waits);
  return waits;
}

/**
 * The result of `work`, or undefined if the signal is aborted first. The work itself goes on.
 * @template T
 * @param {T | PromiseLike<T>} work
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<T | undefined>}
 */
export function untilAborted(work, signal) {
  if (!signal) return Promise.resolve(work);
  const waits = waitsOn(signal);
  return new Promise((resolve, reject) => {
    const end = () => resolve(undefined);
    waits.add(end);
    Promise.resolve(work)
      .then(resolve, reject)
      .then(() => waits.delete(end));
    if (signal.aborted) end();
  });
}
