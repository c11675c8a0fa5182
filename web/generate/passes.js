// Gets the row for each next token, and saves passes by reading guesses along with the last token.
import { Guessing } from './guessing.js';
import { Reader } from './reader.js';

/** @import { Row } from '../core/types.js' */
/** @import { Settings } from './settings.js' */
/** @import { Model, Stats } from './types.js' */

/** @typedef {{ guesses: number[], rows: readonly Row[], start: number, used: number }} Round */

export class Passes {
  #settings;
  #stats;
  #reader;
  #guessing;
  /** @type {Round | undefined} the last pass, while the draws follow its guesses */
  #round;

  /**
   * @param {Model} model
   * @param {Settings} settings
   * @param {Stats} stats
   */
  constructor(model, settings, stats) {
    const { signal, prompt } = settings;
    this.#settings = settings;
    this.#stats = stats;
    this.#reader = new Reader(model, { signal, promptLength: prompt.length, isRepeatable: true });
    this.#guessing = new Guessing(this.#reader, settings);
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
    const guess = round.guesses[round.used++];
    if (tokens.length === round.start + round.used && tokens.at(-1) === guess) this.#stats.kept++;
    else this.#round = undefined;
  }

  /**
   * @param {number[]} tokens
   * @returns {Promise<Round | undefined>}
   */
  async #pass(tokens) {
    const { prompt, onPass, maxLength } = this.#settings;
    const stats = this.#stats;
    const guesses = await this.#guessing.next(tokens, { most: maxLength - tokens.length - 1 });
    const rows = await this.#reader.readAll([{ tokens, guesses }], ({ read, reused, guesses }) => {
      if (stats.passes++ === 0) stats.reused = Math.min(reused, prompt.length);
      stats.positions += read;
      stats.guessed += guesses.length;
      onPass?.({ position: tokens.length - prompt.length, read, guesses });
    });
    if (this.#guessing.whyNot) stats.notSpeculating = this.#guessing.whyNot;
    return rows && { guesses, rows: rows[0], start: tokens.length, used: 0 };
  }

  close() {
    this.#reader.close();
    this.#guessing.close();
  }
}
