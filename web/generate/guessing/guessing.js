// Decides what to guess before each pass of one reply, and learns from how the reply went on.
import { sourceOf } from './guessers.js';
import { Odds } from './odds.js';
import { Samples } from '../reading/pass-costs.js';
import { sharedLength } from '../reading/text.js';

/** @import { Source, SourceSettings } from './guessers.js' */
/** @import { Reader } from '../reading/reader.js' */

/**
 * The tokens expected next. There may be more than were read, since comparing costs no position.
 * @typedef {{ tokens: number[], odds: Odds, evidence: number }} Forecast
 */

const MOST_GUESSES = 31;
/** The part of the time that goes to seeing whether a guesser that does not pay has improved. */
const RETRY_FRACTION = 0.02;
/** A grammar's forced text is certain. Only the way that the model splits it into tokens is not. */
const FORCED_EVIDENCE = 6;

export class Guessing {
  #reader;
  #settings;
  /** @type {Source | undefined} */
  #source;
  /** @type {number[] | undefined} the text as of the last call */
  #seen;
  /** @type {Forecast | undefined} */
  #forecast;
  #odds = new Odds();
  #forcedOdds = new Odds();
  #msPerGuess = new Samples();
  #passesUnasked = 0;

  /**
   * @param {Reader} reader
   * @param {SourceSettings & { endTokens: readonly number[] }} settings
   */
  constructor(reader, settings) {
    this.#reader = reader;
    this.#settings = settings;
  }

  /** Why the guesses that were asked for are not made, if so. It may be known only after a pass. */
  get whyNot() {
    const { speculate } = this.#settings;
    if (!speculate) return undefined;
    const isDefault = Array.isArray(speculate) && speculate.length === 0;
    if (isDefault && this.#reader.losesAccuracy) {
      return 'the model mixes positions, so guesses would make its rows less accurate';
    }
    return this.#reader.whyNoGuesses;
  }

  /**
   * The guesses to read along with the last of `tokens`.
   * @param {number[]} tokens the prompt and the reply
   * @param {{ most: number, unchanged?: number, forced?: readonly number[] }} options `unchanged`
   *   tokens are as in the last call; `forced` ones spell text that must come next
   * @returns {Promise<number[]>}
   */
  async next(tokens, { most, unchanged = 0, forced = [] }) {
    if (!this.#settings.speculate || this.whyNot) return [];
    const isFirst = !this.#seen;
    this.#follow(tokens, unchanged);
    // With some caches, a wrong guess in the prompt's pass means reading the prompt again. After
    // that pass, a single one must be timed, since all costs are measured against it.
    const isTimed = !isFirst && this.#reader.costs.singleMs !== undefined;
    const limit = isTimed ? Math.min(MOST_GUESSES, this.#reader.maxRows - 1, most) : 0;

    let count = await this.#askSource(tokens, limit, isFirst);
    const agreed = sharedLength(forced, this.#forecast?.tokens ?? [], count);
    if (agreed < forced.length) {
      this.#forecast = { tokens: [...forced], odds: this.#forcedOdds, evidence: FORCED_EVIDENCE };
      count = this.#bestCount(this.#forcedOdds, FORCED_EVIDENCE, Math.min(limit, forced.length), 0);
    }
    // No row is needed after an end token.
    const guesses = this.#forecast?.tokens.slice(0, count) ?? [];
    const end = guesses.findIndex((token) => this.#settings.endTokens.includes(token));
    return end < 0 ? guesses : guesses.slice(0, end);
  }

  close() {
    this.#source?.close?.();
  }

  /**
   * Tells the source and the odds what has happened to the text since the last call.
   * @param {number[]} tokens
   * @param {number} unchanged
   */
  #follow(tokens, unchanged) {
    this.#source ??= sourceOf(this.#settings, tokens);
    const seen = (this.#seen ??= tokens.slice());
    let forecast = this.#forecast;
    this.#forecast = undefined;
    const kept = sharedLength(seen, tokens, Infinity, unchanged);
    if (kept < seen.length) {
      seen.length = kept;
      this.#source?.rewind(kept);
      forecast = undefined;
    }
    tokens.slice(kept).forEach((token, i) => {
      seen.push(token);
      this.#source?.accept(token);
      if (!forecast || i >= forecast.tokens.length) return;
      const wasRight = token === forecast.tokens[i];
      forecast.odds.observe(forecast.evidence + i, wasRight);
      if (!wasRight) forecast = undefined;
    });
  }

  /**
   * Sets the forecast, and returns how much of it is worth reading.
   * @param {number[]} tokens
   * @param {number} limit
   * @param {boolean} isFirst
   */
  async #askSource(tokens, limit, isFirst) {
    const source = this.#source;
    const evidence = source?.evidence();
    if (!source || evidence === undefined) return 0;
    const guessCost = (this.#msPerGuess.median ?? 0) / (this.#reader.costs.singleMs ?? Infinity);
    const count = this.#bestCount(this.#odds, evidence, limit, guessCost);
    const isRetry = count === 0 && ++this.#passesUnasked * RETRY_FRACTION >= guessCost;
    const asked = count + Number(source.isFree || isRetry);
    if (asked === 0) return 0;

    this.#passesUnasked = 0;
    const began = performance.now();
    const guesses = await source.guess(asked, tokens);
    // The first call may have had a prompt to read.
    if (!source.isFree && !isFirst) {
      this.#msPerGuess.add((performance.now() - began) / Math.max(guesses.length, 1));
    }
    this.#forecast = { tokens: guesses, odds: this.#odds, evidence };
    return count;
  }

  /**
   * @param {Odds} odds
   * @param {number} evidence
   * @param {number} limit
   * @param {number} guessCost of making one guess, as a multiple of a single pass
   */
  #bestCount(odds, evidence, limit, guessCost) {
    const { costs } = this.#reader;
    return odds.bestCount(evidence, limit, (count) => costs.of(count + 1) + count * guessCost);
  }
}
