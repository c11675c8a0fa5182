// What the generate loop needs of a sampler, beyond its public members.
import * as abi from '../generated/abi.js';
import { withEngine } from './sampler.js';

export { assign } from './sampler.js';

/** @import { Sampler } from './sampler.js' */

/**
 * Runs steps in which banPhrases leaves it to the caller to take a phrase back.
 * @template T
 * @param {Sampler} sampler
 * @param {() => T} steps of the sampler or its forks
 */
export function withoutBans(sampler, steps) {
  const engine = withEngine(sampler, (own) => own);
  engine.defersBans = true;
  try {
    return steps();
  } finally {
    engine.defersBans = false;
  }
}

/**
 * A copy of the remembered tokens, and how many tokens have followed the prompt.
 * @param {Sampler} sampler
 */
export const historyOf = (sampler) =>
  withEngine(sampler, ({ states }) => {
    const slot = states.store();
    const tokens = slot.log.tokens.slice(slot.length - states.visible(slot, Infinity), slot.length);
    return { tokens, replyLength: slot.head[abi.STATE_REPLY_LENGTH / 4] };
  });

/**
 * Distances back from the reply's end, in characters: to the start of a banned phrase that the last
 * token `completed`, or 0, and to the start of what is `pending` and may yet become one.
 * @param {Sampler} sampler
 * @returns {{ completed: number, pending: number }}
 */
export const phraseProgress = (sampler) =>
  withEngine(sampler, (engine) => {
    const { wasm, chain, state, out } = engine;
    wasm.sieve_find_phrase(chain, state, out);
    return {
      completed: engine.word(out + abi.PROGRESS_COMPLETED),
      pending: engine.word(out + abi.PROGRESS_PENDING),
    };
  });
