// Draws the reply's tokens, and goes back to the start of a banned phrase.
import { phraseProgress, sampleUnbanned } from '../core/internal.js';

/** @import { Logprobs, Row } from '../core/types.js' */
/** @import { ReplyText } from './reply-text.js' */
/** @import { Settings } from './settings.js' */
/** @import { Mask, Model, Stats } from './types.js' */

/**
 * One position of the reply, with all that drawing it again would need.
 * @typedef {object} Place
 * @property {Row} row
 * @property {Mask | undefined} allowed
 * @property {number | undefined} guess
 * @property {Uint8Array} arrival the sampler's state on reaching it
 * @property {Uint8Array} state the state for its next draw, which has another stream after a rewind
 * @property {number[]} forbidden
 * @property {boolean} masked whether banPhrases masks here, in place of going back
 * @property {Logprobs | null} logprobs
 */

const MAX_REWINDS_TO_A_POSITION = 8;

/** @param {Place} place */
function maskOf({ row, allowed, forbidden }) {
  if (forbidden.length === 0) return allowed;
  const mask = allowed?.slice() ?? new Int32Array(Math.ceil(row.length / 32)).fill(-1);
  for (const token of forbidden) mask[token >> 5] &= ~(1 << (token & 31));
  return mask;
}

/** @type {(row: any) => Row} What is no row is left for the sampler to refuse. */
const copyOf = (row) => row?.slice?.() ?? row;

export class Draws {
  /** The prompt, then the reply. */
  tokens;
  /** How many tokens of the reply can no longer be withdrawn. It never falls. */
  settled;

  #model;
  #settings;
  #text;
  #stats;
  #bans;
  /** @type {Place[]} from the first position that has not been taken */
  #places = [];
  #taken;
  /** @type {Map<number, number>} by position; it outlasts the places, which bounds the work */
  #rewinds = new Map();

  /**
   * @param {Model} model
   * @param {Settings} settings
   * @param {ReplyText} text
   * @param {Stats} stats
   */
  constructor(model, settings, text, stats) {
    const { prompt, resume = [], sampler } = settings;
    this.tokens = [...prompt, ...resume];
    this.settled = this.#taken = resume.length;
    this.#model = model;
    this.#settings = settings;
    this.#text = text;
    this.#stats = stats;
    this.#bans = sampler.chain.some(({ type }) => type === 'banPhrases');
  }

  get #replyLength() {
    return this.tokens.length - this.#settings.prompt.length;
  }

  /**
   * Adds a token, or replaces the last few with one, and returns it.
   * @param {Row} row
   * @param {Mask | undefined} allowed
   * @param {number | undefined} guess
   */
  draw(row, allowed, guess) {
    const { sampler, endTokens } = this.#settings;
    const state = sampler.save();
    this.#places.push({
      row: this.#bans ? copyOf(row) : row,
      allowed: this.#bans ? allowed?.slice() : allowed,
      guess,
      arrival: state,
      state,
      forbidden: [],
      masked: false,
      logprobs: null,
    });
    for (;;) {
      const place = this.#places[this.#places.length - 1];
      const token = this.#drawAt(place);
      const { completed = 0, pending = 0 } =
        this.#bans && !endTokens.includes(token) ? phraseProgress(sampler) : {};
      if (completed && !place.masked) {
        this.#goBack(this.#text.positionBefore(completed));
        continue;
      }
      const open = this.#model.rewind ? pending : 0;
      this.settled = Math.max(this.settled, this.#text.positionBefore(open));
      return token;
    }
  }

  /** @param {Place} place */
  #drawAt(place) {
    const { sampler, onStep } = this.#settings;
    const position = this.#replyLength;
    const token = this.#sample(place);
    this.tokens.push(token);
    this.#text.push(token);
    place.logprobs = sampler.logprobs;
    onStep?.({
      position,
      token,
      guessed: token === place.guess,
      logits: sampler.logits.slice(),
      logprobs: place.logprobs,
      forbidden: [...place.forbidden],
      state: place.state.slice(),
    });
    return token;
  }

  /**
   * @param {Place} place
   * @returns {number}
   */
  #sample(place) {
    const { sampler, logprobs } = this.#settings;
    const options = { allowed: maskOf(place), dtype: this.#model.dtype, logprobs };
    try {
      return this.#bans && !place.masked
        ? sampleUnbanned(sampler, place.row, options)
        : sampler.sample(place.row, options);
    } catch (error) {
      const isDeadEnd = /** @type {any} */ (error)?.code === 'NO_CANDIDATES';
      if (!isDeadEnd || place.forbidden.length === 0) throw error;
      // Only forbidden tokens are left, and they may yet lead elsewhere under the mask.
      place.forbidden = [];
      this.#rewinds.set(this.#replyLength, MAX_REWINDS_TO_A_POSITION);
      return this.#sample(place);
    }
  }

  /** @param {number} start the position at which the phrase began */
  #goBack(start) {
    const { sampler, prompt, onRewind } = this.#settings;
    const rewinds = this.#rewinds.get(start) ?? 0;
    const canReturn = start >= this.settled && rewinds < MAX_REWINDS_TO_A_POSITION;
    const position = canReturn ? start : this.#replyLength - 1;
    const tokens = this.tokens.splice(prompt.length + position);
    const text = this.#text.withdraw(position);
    this.#places.length = position - this.#taken + 1;
    const place = this.#places[position - this.#taken];
    if (canReturn) {
      place.forbidden.push(tokens[0]);
      this.#rewinds.set(start, rewinds + 1);
    } else {
      place.masked = true;
    }

    // The old random numbers are known to lead to the phrase, so using them again would be biased.
    sampler.restore(place.state);
    place.state = sampler.fork().save();
    sampler.restore(place.state);
    this.#stats.rewinds++;
    onRewind?.({ position, tokens, text });
  }

  /**
   * Hands over the next tokens, up to `count` of them.
   * @param {number} count
   */
  take(count) {
    const places = this.#places.splice(0, count);
    const start = this.#settings.prompt.length + this.#taken;
    const tokens = this.tokens.slice(start, start + places.length);
    this.#taken += places.length;
    if (this.#settings.logprobs === undefined) return { tokens };
    return { tokens, logprobs: places.map(({ logprobs }) => /** @type {Logprobs} */ (logprobs)) };
  }

  /** Leaves the sampler with just the tokens that were taken, unless it has been disposed. */
  forgetUntaken() {
    const { sampler } = this.#settings;
    if (this.#places.length > 0 && sampler.vocabSize) sampler.restore(this.#places[0].arrival);
  }
}
