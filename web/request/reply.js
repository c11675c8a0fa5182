// What a request asks of its replies, besides the chain and the grammar.
import {
  MAX_VOCAB,
  arrayKind,
  checkChoice,
  checkInteger,
  checkSeed,
  mustBe,
} from '../core/checks.js';

/** @import { RequestKeys } from './keys.js' */

/** Each reply has a sampler from the start. */
const MAX_REPLIES = 1024;

/** @type {(path: string, value: any) => (...args: any[]) => any} */
function checkFunction(path, value) {
  if (typeof value !== 'function') throw mustBe(path, 'a function', value);
  return value;
}

/** @type {(path: string, value: any) => string[]} */
function checkStops(path, value) {
  const list = typeof value === 'string' ? [value].filter(Boolean) : value;
  if (!Array.isArray(list)) throw mustBe(path, 'a string or an array of strings', value);
  return Array.from(list, (text, i) => {
    if (typeof text === 'string' && text && !/\p{Surrogate}/u.test(text)) return text;
    throw mustBe(`${path}[${i}]`, 'a string of one or more whole characters', text);
  });
}

/**
 * How many top tokens to report, if any: a count, or OpenAI's switch beside `top_logprobs`.
 * @param {RequestKeys} keys
 */
function logprobsFrom(keys) {
  /** @type {(path: string, value: any) => number} */
  const checkCount = (path, value) => checkInteger(path, value, 0, MAX_VOCAB);
  const top = keys.checked('top_logprobs', checkCount);
  const asked = keys.checked('logprobs', (path, value) =>
    typeof value === 'boolean' ? value : checkCount(path, value),
  );
  if (asked !== undefined && asked !== false) return top ?? (asked === true ? 0 : asked);
  // As a default, it waits for a call that asks for log-probabilities.
  if (top !== undefined && keys.find('top_logprobs')?.layer === keys.lastLayer) {
    keys.refuse('top_logprobs', 'needs logprobs: true');
  }
  return undefined;
}

/** @param {RequestKeys} keys */
export function replyOptionsFrom(keys) {
  const n = keys.checked('n', (path, value) => checkInteger(path, value, 1, MAX_REPLIES)) ?? 1;
  if (keys.get('best_of', 1) > n) keys.refuse('best_of', 'cannot be honoured: use n with a check');
  return {
    n,
    /** @type {boolean | 'distinct'} */
    tries:
      keys.checked('tries', (path, value) => checkChoice(path, value, [true, false, 'distinct'])) ??
      false,
    // Other tools take any whole number, safe or not.
    seed: keys.checked('seed', (_, seed) =>
      checkSeed(Number.isInteger(seed) ? BigInt(seed) : seed),
    ),
    // llama.cpp and Ollama write -1 for no limit.
    maxTokens: keys.checked('max_tokens', (path, value) =>
      value === Infinity || value === -1 ? Infinity : checkInteger(path, value, 0, 2 ** 31),
    ),
    stop: keys.checked('stop', checkStops) ?? [],
    logprobs: logprobsFrom(keys),
    /** @type {'model' | 'chain'} */
    logprobsOf:
      keys.checked('logprobs_of', (path, value) => checkChoice(path, value, ['model', 'chain'])) ??
      'model',
    signal: keys.checked('signal', (path, value) => {
      if (typeof value.aborted !== 'boolean') throw mustBe(path, 'an AbortSignal', value);
      return /** @type {AbortSignal} */ (value);
    }),
    /** @type {import('./types.js').Allowed | undefined} */
    allowed: keys.checked('allowed', (path, value) => {
      if (/^(Int|Uint)32Array$/.test(arrayKind(value) ?? '')) return () => value;
      if (typeof value === 'function') return value;
      throw mustBe(path, 'an Int32Array or a Uint32Array, or a function that gives one', value);
    }),
    onStep: keys.checked('onStep', checkFunction),
  };
}
