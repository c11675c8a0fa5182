// The page's end of the worker.

/** @import { Report, Request } from './messages.js' */

/** As the reason for an abort, this leaves a download running for the next request. */
export const SUPERSEDED = new Error('Another reply was asked for');

/** @type {Worker | undefined} */
let worker;
let isLoaded = false;

/**
 * Settles when the request is done, or at once when it is stopped.
 * @param {Request} request
 * @param {(report: Report) => void} onReport
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function runModel(request, onReport, signal) {
  signal.throwIfAborted();
  const running = (worker ??= new Worker(new URL('./worker.js', import.meta.url), {
    type: 'module',
  }));
  const { port1: port, port2 } = new MessageChannel();

  return new Promise((resolve, reject) => {
    /** @param {unknown} [error] */
    function end(error) {
      port.onmessage = null;
      signal.removeEventListener('abort', stop);
      // A worker that did not load may hold half a model, and only its end stops a download.
      if (!isLoaded && error !== SUPERSEDED) {
        running.terminate();
        worker = undefined;
      }
      if (error) reject(error);
      else resolve();
    }
    function stop() {
      port.postMessage('stop');
      end(signal.reason);
    }
    signal.addEventListener('abort', stop);
    running.onerror = ({ message }) => {
      isLoaded = false;
      end(new Error(message ?? 'the model’s script did not load'));
    };
    port.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if (data.type === 'reading') isLoaded = true;
      if (data.type === 'failed') end(new Error(data.message));
      else if (data.type === 'done') end();
      else onReport(data);
    };
    running.postMessage(request, [port2]);
  });
}
