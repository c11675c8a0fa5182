// What is particular to WebLLM in reading a request.
import { checkObject } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { toJsonSchema } from '../../grammar/schema/standard.js';
import { resolveRequest } from '../../request/index.js';

/** @import { Vocabulary } from '../../core/types.js' */

/** The keys of a request that are WebLLM's business alone. */
const RUNTIME_KEYS = `messages prompt model stream_options ignore_eos tools tool_choice`.split(' ');

/** @param {string} message */
const invalid = (message) => new SieveError('INVALID_OPTION', message);

/**
 * Whether WebLLM's own engine holds the reply to a grammar: EBNF, or structural tags.
 * @param {any} request
 */
export const hasOwnGrammar = (request) =>
  ['grammar', 'structural_tag'].includes(request.response_format?.type);

/**
 * A copy of the arrays and plain objects in a request, with Zod's schemas as JSON Schema.
 * @param {any} value
 * @returns {any}
 */
export function copyOf(value) {
  if (Array.isArray(value)) return value.map(copyOf);
  const plain = value?.['~standard'] ? toJsonSchema(value) : value;
  if (plain?.constructor !== Object) return plain;
  return Object.fromEntries(Object.entries(plain).map(([key, part]) => [key, copyOf(part)]));
}

/**
 * @param {any} call
 * @param {object[]} wrapper the defaults of each wrapper, the last of which wins
 * @param {{ config: object, vocabulary: Vocabulary }} [model] until it has loaded, a request can
 *   only be checked, for which any end token will do
 */
export function requestOf(call, wrapper, model) {
  checkObject('the request', call);
  if (call.extra_body?.resumable?.enabled) {
    throw invalid('resumable: WebLLM cannot resume a reply that another sampler drew');
  }
  const ownKeys = [...RUNTIME_KEYS, ...(hasOwnGrammar(call) ? ['response_format'] : [])];
  const known = model ? { vocabulary: model.vocabulary } : { endTokens: [0] };
  const request = resolveRequest(
    { call, wrapper, model: { ...model?.config, eos_token_id: null } },
    { dialect: 'webllm', ownKeys, ...known },
  );
  const rival = hasOwnGrammar(call)
    ? 'response_format'
    : ['tools', 'ignore_eos'].find((key) => call[key]);
  if (request.grammar && rival) {
    throw invalid(`${Object.keys(request.grammar)[0]} cannot be honoured together with ${rival}`);
  }
  return request;
}

/**
 * Refuses bad defaults at once, and not in every request.
 * @param {Record<string, unknown>} defaults
 */
export function checkOptions(defaults) {
  const misplaced = RUNTIME_KEYS.find((key) => key in defaults);
  if (misplaced || requestOf({}, [defaults]).n > 1) {
    throw invalid(`options: ${misplaced ?? 'n'} belongs in a request`);
  }
}
