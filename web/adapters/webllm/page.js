// Sends a page's requests to the wrapper in its worker, and opens them there.
//
// The settings travel as the request's `seed`. So they keep the request's place in line, reach a
// worker that has just restarted, and make a worker with no wrapper refuse the request, where it
// would ignore any other key.
import { SieveError } from '../../core/errors.js';
import { splitOptions } from '../../reply/prepare.js';
import { checkOptions, copyOf, requestOf } from './request.js';
import { interceptRequests } from './requests.js';
import { pack, unpack } from './transport.js';

/** @import { ErrorCode } from '../../core/errors.js' */
/** @import { Requests } from './requests.js' */
/** @import { OptionsByModel, SamplingOptions } from './types.js' */

const VERSION = 1;

/** WebLLM passes on only an error's text, so the code goes into that. */
const errorToText = (/** @type {unknown} */ error) =>
  error instanceof SieveError ? `SieveError ${error.code}: ${error.message}` : error;

/** @param {unknown} error */
function errorFromText(error) {
  if (typeof error !== 'string') return error;
  if (error.startsWith('SeedTypeError')) {
    return new SieveError(
      'BAD_STATE',
      "the worker's handler is not wrapped: call withSampling(handler) in it",
    );
  }
  const [, code, message] = error.match(/^SieveError (\w+): (.*)/s) ?? [];
  return code ? new SieveError(/** @type {ErrorCode} */ (code), message) : error;
}

/**
 * @param {Requests} engine the page's stand-in for the engine in a worker
 * @param {SamplingOptions | OptionsByModel} options
 */
export function sampleInWorker(engine, options) {
  /** @param {string} what */
  const misplaced = (what) =>
    new SieveError(
      'INVALID_OPTION',
      `${what} must be given in the worker, to withSampling(handler, options)`,
    );
  if (typeof options === 'function') throw misplaced('options by model');
  const { defaults, samplerOptions } = splitOptions(options);
  const [key] = Object.keys(samplerOptions);
  if (key) throw misplaced(key);
  checkOptions(defaults);
  const pageDefaults = pack(copyOf(defaults));

  interceptRequests(engine, (request) => {
    // Most mistakes need no trip to the worker.
    requestOf(request, [defaults]);
    // Messages may hold audio, which WebLLM sends as it is.
    const { messages, ...rest } = request;
    const seed = { logitSieve: VERSION, pageDefaults, request: pack(copyOf(rest)) };
    const { model, stream } = request;
    return {
      request: { ...(messages && { messages }), model, stream, seed },
      onError: errorFromText,
    };
  });
}

/**
 * In the worker: a request as the page's caller wrote it. Any other request passes as it is.
 * @param {any} received
 * @returns {{ request: any, pageDefaults: object[], onError?: (error: unknown) => unknown }}
 */
export function openEnvelope(received) {
  const version = received?.seed?.logitSieve;
  if (!version) return { request: received, pageDefaults: [] };
  if (version !== VERSION) {
    throw errorToText(
      new SieveError('UNSUPPORTED', "the worker's logit-sieve is older than the page's"),
    );
  }
  const { seed, ...rest } = received;
  const { request, pageDefaults } = unpack(seed);
  return { request: { ...rest, ...request }, pageDefaults: [pageDefaults], onError: errorToText };
}
