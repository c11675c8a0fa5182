// The chains that are timed.
import { allowFew, allowMost, zipfHistory } from './rows.js';

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {import('logit-sieve').Stage[]} chain
 * @property {{ logprobs?: number, dtype?: 'f16' }} [options] of each `sample`
 * @property {(length: number) => Uint32Array} [mask] what each `sample` is allowed
 * @property {(step: Step) => number[]} [history] the tokens before a step. Without it, each step
 *   follows the one before, as in a reply.
 */
/** @import { Step } from './rows.js' */

/** @type {import('logit-sieve').Stage} */
export const MIN_P = { type: 'minP', p: 0.05 };

/** @type {import('logit-sieve').Stage} */
export const TOP_P = { type: 'topP', p: 0.9 };

/** @type {(value: number) => import('logit-sieve').Stage} */
export const temperature = (value) => ({ type: 'temperature', value });

/** @type {Case[]} */
export const CASES = [
  { name: 'greedy', chain: [temperature(0)] },
  { name: 'min-p 0.05', chain: [MIN_P] },
  { name: 'min-p, f16 row', chain: [MIN_P], options: { dtype: 'f16' } },
  { name: 'top-k 40', chain: [{ type: 'topK', k: 40 }] },
  {
    name: "llama.cpp's default",
    chain: [{ type: 'topK', k: 40 }, { type: 'topP', p: 0.95 }, MIN_P, temperature(0.8)],
  },
  { name: 'entro-p', chain: [{ type: 'entroP' }] },
  { name: 'Top-W', chain: [{ type: 'topW' }] },
  {
    name: 'penalties, DRY, min-p',
    chain: [
      { type: 'penalties', repeat: 1.1, window: 2048 },
      { type: 'dry', multiplier: 0.8, window: 2048 },
      MIN_P,
    ],
    history: ({ logits }) => zipfHistory(logits.length),
  },
  { name: 'temperature 0.8', chain: [temperature(0.8)] },
  { name: 'temperature 0.7, top-p 0.95', chain: [temperature(0.7), { type: 'topP', p: 0.95 }] },
  { name: 'top-p 0.9', chain: [TOP_P] },
  { name: 'top-p, 20 tokens allowed', chain: [TOP_P], mask: allowFew },
  { name: 'top-p, 97% allowed', chain: [TOP_P], mask: allowMost },
  { name: 'top-nσ 1', chain: [{ type: 'topNSigma', n: 1 }] },
  { name: 'Top-H', chain: [{ type: 'topH' }] },
  { name: 'eta 0.0009', chain: [{ type: 'eta', epsilon: 0.0009 }] },
  { name: 'Mirostat', chain: [{ type: 'mirostat' }] },
  { name: 'typical 0.9', chain: [{ type: 'typical', p: 0.9 }] },
  { name: 'min-p, logprobs: 5', chain: [MIN_P], options: { logprobs: 5 } },
  { name: 'temperature 1.5, top-p 0.95', chain: [temperature(1.5), { type: 'topP', p: 0.95 }] },
];
