import { STAGES } from 'logit-sieve';
import { normalizeChain } from '../../core/validate.js';

/**
 * The library's message, with stages called what the page calls them.
 * @param {unknown} error
 */
export function explain(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(/chain\[(\d+)\](?: \((\w+)\))?/g, (_, index, type) =>
      type ? Reflect.get(STAGES, type).label : `stage ${Number(index) + 1}`,
    )
    .replace(/(stage \d+)\.type/, '$1’s type')
    .replace(/needs the vocabulary option.*/, 'this row’s tokens have none')
    .replace('chain.length', 'the number of stages');
}

/**
 * Throws for a chain that the library would refuse on any row.
 * @param {any} chain
 * @returns {import('logit-sieve').Chain}
 */
export function checkChain(chain) {
  try {
    normalizeChain(chain);
  } catch (error) {
    throw new Error(explain(error), { cause: error });
  }
  return chain;
}
