// A reply's tokens as they are drawn. When they complete a banned phrase, the draft goes back to the
// token in which the phrase began, and draws another there.
import { phraseProgress, withoutBans } from '../core/internal.js';
import { isDeadEnd, zerosLike } from '../reply/reply.js';
import { agree, beginsCharacter } from './splits.js';
import { both, maskOf, without } from '../reply/masks.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, Row, RowOptions } from '../core/types.js' */
/** @import { ReplyText } from '../reply/text.js' */
/** @import { Constraints } from './constraints/constraints.js' */
/** @import { Job } from './job.js' */
/** @import { Mask } from './types.js' */

/**
 * What a token is drawn from.
 * @typedef {{ row: Row, allowed: Mask | undefined, guess?: number }} Input
 *
 * One position of the reply, with all that drawing it again would need.
 * @typedef {object} Position
 * @property {number} position
 * @property {Input} input
 * @property {Uint8Array} forcedBytes the text that must follow
 * @property {Sampler} onArrival the sampler as it was when the reply got here
 * @property {Sampler} beforeDraw the same, but each rewind gives it a new random stream
 * @property {number[]} forbidden tokens that began a banned phrase here
 * @property {number} rewinds to here, and to the positions that those withdrew
 * @property {boolean} masksPhrases in place of going back
 * @property {boolean} isForced its token lies within `forcedBytes`
 * @property {Logprobs | null} logprobs
 *
 * Lets a search choose the draws. With `mayFail`, a phrase that no rewind can undo is a dead end.
 * @typedef {object} Steering
 * @property {(at: Position, sampler: Sampler, row: Row, options: RowOptions) => number | undefined} uniformFor
 *   undefined at a dead end
 * @property {boolean} mayFail
 *
 * @typedef {object} Parts
 * @property {number} index
 * @property {Sampler} sampler for the draft alone; it holds the prompt and `given`
 * @property {readonly number[]} given the reply's first tokens, which are final
 * @property {ReplyText} text
 * @property {Constraints} constraints
 * @property {Steering} [steering]
 */

const MAX_REWINDS_TO_A_POSITION = 8;

/** @type {(row: any) => Row} What is no row is left for the sampler to refuse. */
const copyOf = (row) => row?.slice?.() ?? row;

/**
 * The tokens that complete no phrase, and those that end a reply. A sampler whose vocabulary does not
 * know the model's end tokens would take their names for text.
 * @param {Sampler} sampler
 * @param {number} size
 * @param {readonly number[]} endTokens
 */
function unbannedTokens(sampler, size, endTokens) {
  const probe = sampler.clone();
  probe.setChain(sampler.chain.filter(({ type }) => type === 'banPhrases'));
  return maskOf([...probe.filter(new Float32Array(size)).ids, ...endTokens], size);
}

export class Draft {
  /** The prompt, then the reply. */
  tokens;
  /** How many tokens of the reply can no longer be withdrawn. It never falls. */
  settled;
  /** How many of `tokens` no rewind has touched since this was last set. */
  unchanged = 0;
  /** The latest positions. The reply drops those that it has yielded. @type {Position[]} */
  positions = [];
  /** Holds all of `tokens`. */
  sampler;
  hasBans;

  #job;
  #parts;

  /**
   * @param {Job} job
   * @param {Parts} parts
   */
  constructor(job, parts) {
    this.tokens = job.prompt.concat(parts.given);
    this.settled = parts.given.length;
    this.sampler = parts.sampler;
    this.#job = job;
    this.#parts = parts;
    this.hasBans = parts.sampler.chain.some(({ type }) => type === 'banPhrases');
  }

  /** Of the reply. */
  get length() {
    return this.tokens.length - this.#job.prompt.length;
  }

  /**
   * The kept positions from `position` on.
   * @param {number} position
   */
  from(position) {
    return this.positions.slice(Math.max(this.positions.length - this.length + position, 0));
  }

  /**
   * Adds a token, or replaces the last few with one.
   * @param {Input} input
   * @returns {boolean} false at a dead end that `steering` permits
   */
  draw(input) {
    const snapshot = this.sampler.clone();
    const outlivesPass = this.hasBans || this.#parts.steering;
    this.positions.push({
      position: this.length,
      input: outlivesPass ? { ...input, row: copyOf(input.row) } : input,
      forcedBytes: this.#parts.constraints.forcedBytes(),
      onArrival: snapshot,
      beforeDraw: snapshot,
      forbidden: [],
      rewinds: 0,
      masksPhrases: false,
      isForced: false,
      logprobs: null,
    });
    for (;;) {
      const at = this.positions[this.positions.length - 1];
      const token = this.#sample(at);
      if (token === undefined) {
        this.positions.pop();
        return false;
      }
      this.#add(token, at);
      const { phraseStart, inDoubtFrom } = this.#findPhrase(token);
      if (phraseStart === undefined || at.masksPhrases || this.#isDemanded(phraseStart)) {
        this.settled = Math.max(this.settled, this.#job.model.rewind ? inDoubtFrom : this.length);
        return true;
      }
      if (!this.#goBack(phraseStart)) return false;
    }
  }

  /**
   * @param {Position} at
   * @returns {number | undefined}
   */
  #sample(at) {
    const { steering, constraints } = this.#parts;
    const isLastChance = at.forbidden.length === 0;
    try {
      const token = this.#sampleOnce(at, at.input.row);
      if (token !== undefined || isLastChance) return token;
    } catch (error) {
      if (!isDeadEnd(error)) throw error;
      if (isLastChance && steering?.mayFail) return undefined;
      if (isLastChance && !constraints.allowed()) throw error;
      // The model rules out all that the request allows, so those tokens are all alike.
      if (isLastChance) return this.#sampleOnce(at, zerosLike(at.input.row));
    }
    // Only forbidden tokens are left, and they may yet lead elsewhere under the mask.
    at.forbidden = [];
    at.rewinds = MAX_REWINDS_TO_A_POSITION;
    return this.#sample(at);
  }

  /**
   * @param {Position} at
   * @param {Row} row
   */
  #sampleOnce(at, row) {
    const { sampler } = this;
    const { model, endTokens, onStep } = this.#job;
    // `onStep` gets the whole row, which a masked draw reads only for log-probabilities.
    const logprobs = this.#job.logprobs ?? (onStep && 0);
    let { allowed } = at.input;
    // What is valid comes before what is wanted, but not while a rewind has hidden some of it.
    const allowedWins = allowed !== undefined && at.forbidden.length === 0;
    if (at.forbidden.length > 0) allowed = without(allowed, at.forbidden, row.length);
    const stageMasks =
      at.masksPhrases && endTokens.every((id) => sampler.vocabulary?.isControl(id));
    if (at.masksPhrases && !stageMasks) {
      const unbanned = both(allowed, unbannedTokens(sampler, row.length, endTokens));
      if (unbanned?.some(Boolean)) allowed = unbanned;
    }

    const options = { allowed, allowedWins, dtype: model.dtype };
    const draw = () => {
      const { steering } = this.#parts;
      if (!steering) return sampler.sample(row, { ...options, logprobs });
      const uniform = steering.uniformFor(at, sampler, row, options);
      return uniform === undefined
        ? uniform
        : sampler.sample(row, { ...options, logprobs, uniform });
    };
    return this.hasBans && !stageMasks ? withoutBans(sampler, draw) : draw();
  }

  /**
   * @param {number} token
   * @param {Position} at
   */
  #add(token, at) {
    const { index, text, constraints } = this.#parts;
    const { position, input, forcedBytes, beforeDraw } = at;
    const bytes = this.#job.vocabulary.bytes(token);
    at.isForced =
      bytes.length > 0 && bytes.length <= forcedBytes.length && agree(bytes, forcedBytes);
    at.logprobs = this.#job.logprobs === undefined ? null : this.sampler.logprobs;
    this.tokens.push(token);
    text.push(constraints.push(token));
    this.#job.onStep?.({
      index,
      position,
      token,
      guessed: token === input.guess,
      forced: at.isForced,
      allowed: input.allowed?.slice(),
      logits: this.sampler.logits.slice(),
      logprobs: at.logprobs,
      forbidden: [...at.forbidden],
      // Saving takes time in proportion to the text, so only those who ask pay for it.
      get state() {
        return beforeDraw.save();
      },
    });
  }

  /**
   * Where a phrase that `token` completed began, and where text begins that may yet become one.
   * @param {number} token the last
   */
  #findPhrase(token) {
    if (!this.hasBans) return { inDoubtFrom: this.length };
    const { completed, pending } = phraseProgress(this.sampler);
    const start = this.#positionBefore(completed);
    // An end token can end a word, but its name is no text.
    const isPhrase =
      completed > 0 && (start < this.length - 1 || !this.#job.endTokens.includes(token));
    return {
      phraseStart: isPhrase ? start : undefined,
      inDoubtFrom: this.#positionBefore(pending),
    };
  }

  /**
   * The position of the token in which the last `characters` begin.
   * @param {number} characters
   */
  #positionBefore(characters) {
    const { vocabulary, prompt } = this.#job;
    let position = this.length;
    while (characters > 0 && position > 0) {
      const bytes = vocabulary.bytes(this.tokens[prompt.length + --position]);
      characters -= bytes.filter(beginsCharacter).length;
    }
    return position;
  }

  /**
   * Whether the text from `start` on could not have been any other, as a schema's key.
   * @param {number} start
   */
  #isDemanded(start) {
    return this.from(start).every(({ isForced }) => isForced);
  }

  /**
   * @param {number} start where the phrase began
   * @returns {boolean} false at a dead end that `steering` permits
   */
  #goBack(start) {
    const { steering } = this.#parts;
    const canReturn =
      start >= this.settled && this.from(start)[0].rewinds < MAX_REWINDS_TO_A_POSITION;
    if (!canReturn && steering?.mayFail) return false;

    const position = canReturn ? start : this.length - 1;
    const [at, ...later] = this.from(position);
    this.positions.length -= later.length;
    const first = this.tokens[this.#job.prompt.length + position];
    if (canReturn) {
      at.forbidden.push(first);
      at.rewinds = later.reduce((sum, { rewinds }) => sum + rewinds, at.rewinds + 1);
    } else {
      at.masksPhrases = true;
    }

    // The old random numbers are known to lead to the phrase, so using them again would be biased.
    at.beforeDraw = at.beforeDraw.clone().fork();
    this.sampler = at.beforeDraw.clone();
    this.#job.stats.rewinds++;
    this.#withdraw(position);
    return true;
  }

  /** @param {number} position */
  #withdraw(position) {
    const { index, text, constraints } = this.#parts;
    const tokens = this.tokens.splice(this.#job.prompt.length + position);
    this.unchanged = Math.min(this.unchanged, this.tokens.length);
    constraints.rewind(position);
    const withdrawn = text.withdraw(position);
    this.#job.onRewind?.({ index, position, tokens, text: withdrawn });
  }

  /**
   * Ends the draft after `length` tokens, if it has more.
   * @param {number} length
   */
  cut(length) {
    const dropped = this.from(length);
    if (dropped.length === 0) return;
    this.positions.length -= dropped.length;
    this.sampler = dropped[0].onArrival;
    this.#withdraw(length);
  }
}
