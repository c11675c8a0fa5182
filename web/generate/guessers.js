// The sources of guesses: the text so far, the user's function, or a small model.
import { checkTokens } from '../core/checks.js';
import { createSampler } from '../core/create.js';
import { findMatch } from '../core/internal.js';
import { Reader } from './reader.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Settings } from './settings.js' */
/** @import { Guesser, Model } from './types.js' */

/**
 * @typedef {object} Source
 * @property {(tokens: number[]) => number | undefined} evidence Prepares to guess what follows, and
 *   says how many tokens speak for its first guess; undefined if it has none.
 * @property {(tokens: number[], count: number) => number[] | Promise<number[]>} guess
 * @property {(wasRight: boolean) => void} observe Called after each draw.
 * @property {boolean} isFree Whether guesses that go unread cost nothing.
 * @property {() => void} [close]
 */

/** A match of this length shows that the reply is copying. */
const COPYING = 3;
/** An edit tends to go on within this many tokens of where it left off, in the reply and the source. */
const NEAR = 6;
const NEAR_EVIDENCE = 2;
/** For the first guess from a source that the user chose. */
const TRUST = 3;

/**
 * Finds where the last tokens stood before, and guesses what followed them there.
 * @implements {Source}
 */
class Lookup {
  isFree = true;
  #sampler;
  #expected;
  /** @type {number[]} the expected tokens, the prompt and the reply */
  #text = [];
  /** Where the next guess stands in the text, and the length of the match before it. */
  #match = { next: 0, length: 0 };
  /** Where the reply last stopped copying, and how many tokens ago. */
  #copied = { next: 0, age: Infinity };

  /**
   * @param {Sampler} sampler
   * @param {number[]} expected
   * @param {boolean} atStart whether the reply is empty, and so should begin as expected
   */
  constructor(sampler, expected, atStart) {
    this.#sampler = sampler;
    this.#expected = expected;
    if (atStart && expected.length > 0) this.#match.length = TRUST;
  }

  /** @param {number[]} tokens */
  evidence(tokens) {
    this.#text = this.#expected.concat(tokens);
    // A longest match that has just grown is still the longest.
    if (this.#match.length > 0) return this.#match.length;
    const { next, age } = this.#copied;
    this.#match = findMatch(this.#sampler, this.#text, age < Infinity ? next : this.#text.length);
    if (this.#match.length === 0) return;
    const resumes = age <= NEAR && Math.abs(this.#match.next - next) <= NEAR;
    return this.#match.length + (resumes ? NEAR_EVIDENCE : 0);
  }

  /**
   * @param {number[]} _
   * @param {number} count
   */
  guess(_, count) {
    // A match that runs into the end of the text is a cycle, which goes on.
    const cycle = this.#text.slice(this.#match.next, this.#match.next + count);
    return Array.from({ length: count }, (_, i) => cycle[i % cycle.length]);
  }

  /** @param {boolean} wasRight */
  observe(wasRight) {
    const { next, length } = this.#match;
    this.#match = { next: next + 1, length: wasRight ? length + 1 : 0 };
    if (this.#match.length >= COPYING) this.#copied = { next: next + 1, age: 0 };
    else this.#copied.age++;
  }
}

/**
 * @param {Guesser} guesser
 * @param {number} tokenLimit
 * @returns {Source}
 */
function fromFunction(guesser, tokenLimit) {
  let streak = 0;
  return {
    isFree: false,
    evidence: () => TRUST + streak,
    async guess(tokens, count) {
      const guesses = await guesser([...tokens], count);
      return checkTokens('the guesses', guesses, tokenLimit, 'BAD_TOKEN').slice(0, count);
    },
    observe: (wasRight) => void (streak = wasRight ? streak + 1 : 0),
  };
}

/**
 * A small model has a sampler of its own, since its rows may be padded to another length.
 * @type {WeakMap<Model, Sampler>}
 */
const greedySamplers = new WeakMap();

/**
 * @param {Model} model
 * @param {Settings['vocabulary']} vocabulary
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
 * @param {Settings} settings
 * @returns {Source}
 */
function fromModel(model, { vocabulary, signal, tokenLimit }) {
  const reader = new Reader(model, signal);

  /** @type {(tokens: number[], count: number) => Promise<number[]>} */
  async function guesser(tokens, count) {
    const greedy = await greedyFor(model, vocabulary);
    const start = tokens.length;
    while (tokens.length < Math.min(start + count, model.contextLength ?? Infinity)) {
      const read = await reader.read(tokens, 1);
      if (!read) break;
      tokens.push(greedy.sample(read.rows[0], { dtype: model.dtype }));
    }
    return tokens.slice(start);
  }
  return { ...fromFunction(guesser, tokenLimit), close: () => reader.close() };
}

/**
 * @param {Settings} settings
 * @returns {Source | undefined}
 */
export function sourceOf(settings) {
  const { speculate, sampler, resume, tokenLimit } = settings;
  if (!speculate) return;
  if (Array.isArray(speculate)) return new Lookup(sampler, speculate, !resume?.length);
  if (typeof speculate === 'function') return fromFunction(speculate, tokenLimit);
  return fromModel(speculate, settings);
}
