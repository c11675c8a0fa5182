// What the generate loop needs of a sampler, beyond its public members.
import {
  MATCH_LENGTH,
  MATCH_NEXT,
  PROGRESS_COMPLETED,
  PROGRESS_PENDING,
} from '../generated/abi.js';
import { withEngine } from './sampler.js';

/** @import { Sampler } from './sampler.js' */
/** @import { DrawOptions, Row, RowOptions } from './types.js' */

/**
 * `sample`, with banPhrases masking nothing.
 * @param {Sampler} sampler
 * @param {Row} [row]
 * @param {RowOptions & DrawOptions} [options]
 */
export function sampleUnbanned(sampler, row, options) {
  const engine = withEngine(sampler, 0, (own) => own);
  engine.defersBans = true;
  try {
    return sampler.sample(row, options);
  } finally {
    engine.defersBans = false;
  }
}

/**
 * Distances back from the reply's end, in characters: to the start of a banned phrase that the last
 * token `completed`, or 0, and to the start of what is `pending` and may yet become one.
 * @param {Sampler} sampler
 * @returns {{ completed: number, pending: number }}
 */
export const phraseProgress = (sampler) =>
  withEngine(sampler, 0, (engine) => {
    const { wasm, chain, state, out } = engine;
    wasm.sieve_find_phrase(chain, state, out);
    return {
      completed: engine.word(out + PROGRESS_COMPLETED),
      pending: engine.word(out + PROGRESS_PENDING),
    };
  });

/**
 * The longest earlier occurrence of the ending of `tokens`: its `length`, which is 0 if there is
 * none, and the index of what came `next`. Of equals, the one nearest to the index `around`.
 * @param {Sampler} sampler only its wasm instance is used
 * @param {number[]} tokens
 * @param {number} around
 * @returns {{ length: number, next: number }}
 */
export const findMatch = (sampler, tokens, around) =>
  withEngine(sampler, 0, (engine) => {
    const { wasm, out } = engine;
    const size = 4 * tokens.length;
    const address = engine.borrow(2 * size);
    engine.words.set(tokens, address >> 2);
    wasm.sieve_find_match(address, tokens.length, around, address + size, out);
    return { length: engine.word(out + MATCH_LENGTH), next: engine.word(out + MATCH_NEXT) };
  });
