// Gets the row for each next token, and saves passes by reading guesses along with the last token.
import { sourceOf } from './guessers.js';
import { Odds } from './odds.js';
import { Samples } from './pass-costs.js';
import { Reader } from './reader.js';

/** @import { Row } from '../core/types.js' */
/** @import { Settings } from './settings.js' */
/** @import { Model, Stats } from './types.js' */

/**
 * @typedef {object} Plan
 * @property {number[]} guesses those to read
 * @property {number[]} forecast the same, and perhaps one more: comparing it costs no position
 * @property {number} evidence
 *
 * @typedef {Plan & { rows: readonly Row[], start: number, used: number }} Round
 */

const MOST_GUESSES = 31;
/** The share of the time that goes to seeing whether a guesser that does not pay has improved. */
const RETRY_SHARE = 0.02;

/** @type {Plan} */
const NO_GUESSES = { guesses: [], forecast: [], evidence: 0 };

export class Passes {
  #model;
  #settings;
  #stats;
  #reader;
  #source;
  #odds = new Odds();
  #msPerGuess = new Samples();
  #passesUnasked = 0;
  /** @type {Round | undefined} the last pass, while the draws follow its guesses */
  #round;

  /**
   * @param {Model} model
   * @param {Settings} settings
   * @param {Stats} stats
   */
  constructor(model, settings, stats) {
    this.#model = model;
    this.#settings = settings;
    this.#stats = stats;
    this.#reader = new Reader(model, settings.signal);
    this.#source = sourceOf(settings);
    if (!model.rewind) this.#stopGuessing('the model has no rewind method');
    else if (model.maxRows === 1) this.#stopGuessing('the model scores one position at a time');
  }

  /** @param {string} reason */
  #stopGuessing(reason) {
    if (this.#source) this.#stats.notSpeculating = reason;
    this.#source?.close?.();
    this.#source = undefined;
  }

  /**
   * The row that follows `tokens`, and the guess at its token; undefined if aborted.
   * @param {number[]} tokens
   * @returns {Promise<{ row: Row, guess: number | undefined } | undefined>}
   */
  async next(tokens) {
    if (!this.#round || !this.#reader.keepsRows()) this.#round = await this.#pass(tokens);
    const round = this.#round;
    return round && { row: round.rows[round.used], guess: round.guesses[round.used] };
  }

  /**
   * Compares the draw from the last row with its guess.
   * @param {number[]} tokens
   */
  observe(tokens) {
    const round = /** @type {Round} */ (this.#round);
    const index = round.used++;
    const wentOn = tokens.length === round.start + round.used;
    const wasRight = wentOn && tokens.at(-1) === round.forecast[index];
    const wasForecast = index < round.forecast.length;
    if (wasForecast) this.#odds.observe(round.evidence + index, wasRight);
    // A guesser was not wrong about a token that it was not asked for.
    if (wasForecast || this.#source?.isFree) this.#source?.observe(wasRight);
    if (wasRight && index < round.guesses.length) this.#stats.kept++;
    else this.#round = undefined;
  }

  /**
   * @param {number[]} tokens
   * @returns {Promise<Round | undefined>}
   */
  async #pass(tokens) {
    const { prompt, onPass } = this.#settings;
    const stats = this.#stats;
    const plan = await this.#plan(tokens);
    const sequence = tokens.concat(plan.guesses);
    const count = plan.guesses.length + 1;
    const read = await this.#reader.read(sequence, count, (start, end) => {
      const guesses = sequence.slice(tokens.length, end);
      if (stats.passes++ === 0) stats.reused = Math.min(start, prompt.length);
      stats.positions += end - start;
      stats.guessed += guesses.length;
      onPass?.({ position: tokens.length - prompt.length, read: end - start, guesses });
    });
    if (!read) return;
    if (read.rows.length < count) {
      this.#stopGuessing(`the model gave ${read.rows.length} of the ${count} rows asked for`);
      return this.#pass(tokens);
    }
    if (read.ms !== undefined) this.#reader.costs.observe(count, read.ms);
    return { ...plan, rows: read.rows, start: tokens.length, used: 0 };
  }

  /**
   * @param {number[]} tokens
   * @returns {Promise<Plan>}
   */
  async #plan(tokens) {
    const source = this.#source;
    const evidence = source?.evidence(tokens);
    if (!source || evidence === undefined) return NO_GUESSES;
    const count = this.#guessCount(tokens.length, evidence);
    const isRetry = count === 0 && ++this.#passesUnasked * RETRY_SHARE >= this.#guessCost;
    const asked = count + Number(source.isFree || isRetry);
    if (asked === 0) return NO_GUESSES;

    this.#passesUnasked = 0;
    const began = performance.now();
    const forecast = await source.guess(tokens, asked);
    // The call before the first pass may have had a prompt to read.
    if (!source.isFree && this.#stats.passes > 0) {
      this.#msPerGuess.add((performance.now() - began) / Math.max(forecast.length, 1));
    }
    // No row is needed after an end token.
    const end = forecast.findIndex((token) => this.#settings.endTokens.includes(token));
    return { guesses: forecast.slice(0, end < 0 ? count : end), forecast, evidence };
  }

  /**
   * @param {number} length
   * @param {number} evidence
   */
  #guessCount(length, evidence) {
    const { costs } = this.#reader;
    // With some caches, a wrong guess in the prompt's pass means reading the prompt again. After
    // that pass, a single one must be timed, since all costs are measured against it.
    if (this.#stats.passes === 0 || costs.singleMs === undefined) return 0;
    const { maxRows = Infinity } = this.#model;
    const most = Math.min(MOST_GUESSES, maxRows - 1, this.#settings.maxLength - length - 1);
    return this.#odds.bestCount(evidence, most, (n) => costs.of(n + 1) + n * this.#guessCost);
  }

  /** Of making one guess, as a multiple of a single pass. */
  get #guessCost() {
    return (this.#msPerGuess.median ?? 0) / (this.#reader.costs.singleMs ?? Infinity);
  }

  close() {
    this.#reader.close();
    this.#source?.close?.();
  }
}
