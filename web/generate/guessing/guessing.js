// Decides what to guess before each pass of one reply, and learns from how the reply went on.
import { Samples } from '../reading/pass-costs.js';
import { sharedLength } from '../reading/text.js';
import { sourceOf } from './guessers.js';
import { Odds, bestCount } from './odds.js';

/** @import { Reader } from '../reading/reader.js' */
/** @import { Source, SourceSettings } from './guessers.js' */

/**
 * @typedef {{ token: number, odds: Odds, evidence: number }} Guess
 *
 * @typedef {object} Grammar What a grammar that holds the reply knows of the tokens to come.
 * @property {(tokens: number[]) => number[]} forcedTokens
 * @property {(tokens: number[], guesses: number[]) => number[]} closingTokens
 * @property {(guesses: number[]) => number[]} allowedStart
 */

const MOST_GUESSES = 31;
/** The part of the time that goes to seeing whether a guesser that does not pay has improved. */
const RETRY_FRACTION = 0.02;

/** Under a grammar, as the number of matching tokens that would give the same odds. */
const EVIDENCE = {
  /** The text is certain. Only the way that the model splits it into tokens is not. */
  forced: 10,
  /** Added to a match, since values are mostly copied from the prompt. */
  value: 2,
  /** That a value ends where its source has punctuation. */
  endOfCopy: 4,
  /** That a value with no source ends. */
  end: 3,
};

/** In tokens. A longer value is prose, and its end is no likelier at one place than at the next. */
const SHORT_VALUE = { copied: 10, free: 4 };
/** Punctuation that ends a phrase, as the full stops within an address do not. */
const PHRASE_END = /^[\n<]|^[,.:;!?]+(\s|<|$)/;

/** @type {(tokens: number[], odds: Odds, evidence: number) => Guess[]} each right one adds evidence */
const guessesOf = (tokens, odds, evidence) =>
  tokens.map((token, i) => ({ token, odds, evidence: evidence + i }));

/** @type {(guesses: Guess[]) => number[]} */
const tokensOf = (guesses) => guesses.map(({ token }) => token);

export class Guessing {
  #reader;
  #settings;
  /** @type {Source | undefined} */
  #source;
  /** @type {number[] | undefined} the text as of the last call */
  #seen;
  /** @type {Guess[]} more than were read, since comparing them with the reply costs nothing */
  #forecast = [];
  #odds = { source: new Odds(), forced: new Odds(), end: new Odds() };
  #msPerGuess = new Samples();
  #passesUnasked = 0;
  /** How many tokens have come since the last that a grammar forced. */
  #valueLength = 0;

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
   * @param {{ most: number, unchanged?: number, grammar?: Grammar }} options `unchanged` tokens are
   *   as in the last call
   * @returns {Promise<number[]>}
   */
  async next(tokens, { most, unchanged = 0, grammar }) {
    if (!this.#settings.speculate || this.whyNot) return [];
    const { costs, maxRows } = this.#reader;
    const isFirst = !this.#seen;
    this.#follow(tokens, unchanged);
    // With some caches, a wrong guess in the prompt's pass means reading the prompt again. After
    // that pass, a single one must be timed, since all costs are measured against it.
    const isTimed = !isFirst && costs.singleMs !== undefined;
    const limit = isTimed ? Math.min(MOST_GUESSES, maxRows - 1, most) : 0;

    const source = /** @type {Source} */ (this.#source);
    const evidence = source.evidence();
    let forecast = /** @type {Guess[]} */ ([]);
    if (evidence !== undefined) {
      const withBonus = evidence + (grammar ? EVIDENCE.value : 0);
      const count = source.isFree ? limit + 1 : this.#countWorthMaking(withBonus, limit);
      forecast = guessesOf(
        await this.#ask(source, count, tokens, isFirst),
        this.#odds.source,
        withBonus,
      );
    }
    this.#forecast = grammar ? this.#withGrammar(forecast, grammar, tokens) : forecast;

    // No row is needed after an end token.
    const end = this.#forecast.findIndex(({ token }) => this.#settings.endTokens.includes(token));
    const candidates = this.#forecast.slice(0, end < 0 ? limit : Math.min(end, limit));
    const rates = candidates.map(({ odds, evidence }) => odds.rate(evidence));
    return tokensOf(
      candidates.slice(
        0,
        bestCount(rates, (count) => costs.of(count + 1)),
      ),
    );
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
    const source = (this.#source ??= sourceOf(this.#settings, tokens));
    const seen = (this.#seen ??= tokens.slice());
    const kept = sharedLength(seen, tokens, Infinity, unchanged);
    if (kept < seen.length) {
      seen.length = kept;
      source?.rewind(kept);
      this.#forecast = [];
    }
    for (const token of tokens.slice(kept)) {
      seen.push(token);
      source?.accept(token);
      const guess = this.#forecast.shift();
      guess?.odds.observe(guess.evidence, token === guess.token);
      this.#valueLength = guess?.odds === this.#odds.forced ? 0 : this.#valueLength + 1;
      if (token !== guess?.token) this.#forecast = [];
    }
  }

  /**
   * For a source whose guesses take time. One that does not pay is still asked now and then.
   * @param {number} evidence
   * @param {number} limit
   */
  #countWorthMaking(evidence, limit) {
    const { costs } = this.#reader;
    const guessCost = (this.#msPerGuess.median ?? 0) / (costs.singleMs ?? Infinity);
    const rates = Array.from({ length: limit }, (_, i) => this.#odds.source.rate(evidence + i));
    const count = bestCount(rates, (count) => costs.of(count + 1) + count * guessCost);
    return count || Number(++this.#passesUnasked * RETRY_FRACTION >= guessCost);
  }

  /**
   * @param {Source} source
   * @param {number} count
   * @param {number[]} tokens
   * @param {boolean} isFirst the first call may have a prompt to read, so it is not timed
   */
  async #ask(source, count, tokens, isFirst) {
    if (count === 0) return [];
    this.#passesUnasked = 0;
    const began = performance.now();
    const guesses = await source.guess(count, tokens);
    if (!isFirst) this.#msPerGuess.add((performance.now() - began) / Math.max(guesses.length, 1));
    return guesses;
  }

  /**
   * The text that must come next; or else the rest of a value, its end, and the text after that.
   * @param {Guess[]} forecast the source's
   * @param {Grammar} grammar
   * @param {number[]} tokens
   * @returns {Guess[]}
   */
  #withGrammar(forecast, grammar, tokens) {
    const odds = this.#odds;
    const forced = grammar.forcedTokens(tokens);
    const copy = grammar.allowedStart(tokensOf(forecast));
    if (forced.length > 0) {
      const agrees = sharedLength(forced, copy) === forced.length;
      const rest = agrees ? forecast.slice(forced.length) : [];
      return [...guessesOf(forced, odds.forced, EVIDENCE.forced), ...rest];
    }
    const length = this.#lengthOfPhrase(copy);
    const isCopied = forecast.length > 0;
    if (this.#valueLength + length > SHORT_VALUE[isCopied ? 'copied' : 'free']) return forecast;
    const closing = grammar.closingTokens(tokens, copy.slice(0, length));
    if (closing.length === 0) return forecast;
    return [
      ...forecast.slice(0, length),
      ...guessesOf(closing.slice(0, 1), odds.end, isCopied ? EVIDENCE.endOfCopy : EVIDENCE.end),
      ...guessesOf(closing.slice(1), odds.forced, EVIDENCE.forced),
    ];
  }

  /**
   * How many tokens come before the end of a phrase; all of them if none ends.
   * @param {number[]} tokens
   */
  #lengthOfPhrase(tokens) {
    const { vocabulary } = this.#settings;
    const texts = tokens.map((token) =>
      String.fromCharCode(...vocabulary.bytes(token).slice(0, 4)),
    );
    const end = texts.findIndex((text, i) => PHRASE_END.test(text + (texts[i + 1] ?? '')));
    return end < 0 ? tokens.length : end;
  }
}
