// The sources of guesses: the text so far, the user's function, or a small model.
import { checkTokens } from '../../core/checks.js';
import { createSampler } from '../../core/create.js';
import { Lookup } from './lookup.js';
import { Reader } from '../reading/reader.js';

/** @import { Sampler } from '../../core/sampler.js' */
/** @import { Vocabulary } from '../../core/types.js' */
/** @import { Model } from '../models/types.js' */
/** @import { Guesser } from '../types.js' */

/**
 * Follows a text token by token, and guesses how it goes on.
 * @typedef {object} Source
 * @property {() => number | undefined} evidence Prepares to guess, and says how many tokens speak
 *   for the first guess; undefined if it has none.
 * @property {(count: number, tokens: number[]) => number[] | Promise<number[]>} guess
 * @property {(token: number) => void} accept
 * @property {(length: number) => void} rewind
 * @property {boolean} isFree Whether guesses that go unread cost nothing.
 * @property {() => void} [close]
 *
 * @typedef {object} SourceSettings
 * @property {false | number[] | Guesser | Model} speculate A list is what the reply should resemble.
 * @property {Vocabulary} vocabulary
 * @property {number} tokenLimit
 * @property {AbortSignal} [signal]
 */

/** The evidence for the first guess from a source that the user chose. */
const TRUST = 3;

/**
 * @param {Guesser} guesser
 * @param {number} tokenLimit
 * @returns {Source}
 */
function fromFunction(guesser, tokenLimit) {
  let streak = 0;
  /** @type {number[]} the guesses that the text has not reached yet */
  let ahead = [];
  return {
    isFree: false,
    evidence: () => TRUST + streak,
    async guess(count, tokens) {
      const guesses = await guesser([...tokens], count);
      ahead = checkTokens('the guesses', guesses, tokenLimit, 'BAD_TOKEN').slice(0, count);
      return ahead.slice();
    },
    accept(token) {
      // It was not wrong about a token that it was not asked for.
      if (ahead.length === 0) return;
      if (ahead.shift() === token) streak++;
      else [streak, ahead] = [0, []];
    },
    rewind: () => void (ahead = []),
  };
}

/**
 * A small model has a sampler of its own, since its rows may be padded to another length.
 * @type {WeakMap<Model, Sampler>}
 */
const greedySamplers = new WeakMap();

/**
 * @param {Model} model
 * @param {Vocabulary} vocabulary
 */
async function greedyFor(model, vocabulary) {
  const sampler =
    greedySamplers.get(model) ??
    (await createSampler({
      vocabulary,
      chain: [{ type: 'temperature', value: 0 }],
      maxHistory: 0,
    }));
  greedySamplers.set(model, sampler);
  return sampler;
}

/**
 * Guesses a small model's likeliest tokens.
 * @param {Model} model
 * @param {SourceSettings} settings
 * @returns {Source}
 */
function fromModel(model, { vocabulary, signal, tokenLimit }) {
  const reader = new Reader(model, { signal });

  /** @type {(tokens: number[], count: number) => Promise<number[]>} */
  async function guesser(tokens, count) {
    const greedy = await greedyFor(model, vocabulary);
    const start = tokens.length;
    while (tokens.length < Math.min(start + count, model.contextLength ?? Infinity)) {
      const rows = await reader.readAll([{ tokens, unchanged: tokens.length - 1 }]);
      if (!rows) break;
      tokens.push(greedy.sample(rows[0][0], { dtype: model.dtype }));
    }
    return tokens.slice(start);
  }
  return { ...fromFunction(guesser, tokenLimit), close: () => reader.close() };
}

/**
 * @param {SourceSettings} settings
 * @param {number[]} tokens the text before the first guess
 * @returns {Source | undefined}
 */
export function sourceOf(settings, tokens) {
  const { speculate, tokenLimit } = settings;
  if (!speculate) return;
  if (Array.isArray(speculate)) return new Lookup(speculate, tokens, TRUST);
  if (typeof speculate === 'function') return fromFunction(speculate, tokenLimit);
  return fromModel(speculate, settings);
}
