// Gets the row for each reply's next token. A reply that runs alone saves passes by having guesses
// read along with its last token.
import { untilAborted } from '../reply/abort.js';
import { Guessing } from './guessing/guessing.js';
import { Reader } from './reading/reader.js';

/** @import { Row } from '../core/types.js' */
/** @import { Input } from './draft.js' */
/** @import { Job } from './job.js' */
/** @import { Reply } from './reply.js' */

/** In tokens: what a batch leaves room for in each reply, unless the limit is lower. */
const USUAL_REPLY = 512;

export class Passes {
  #job;
  #reader;
  /** Those of the last pass. @type {Reply[]} */
  #replies = [];
  /** @type {Guessing | undefined} */
  #guessing;
  /** The rows and guesses of the last pass that are still to come. */
  #ahead = { rows: /** @type {Row[]} */ ([]), guesses: /** @type {number[]} */ ([]) };

  /** @param {Job} job */
  constructor(job) {
    const { model, signal, prompt, isRepeatable } = job;
    this.#job = job;
    this.#reader = new Reader(model, { signal, promptLength: prompt.length, isRepeatable });
  }

  /** How many replies to run side by side. */
  get width() {
    const { prompt, limit } = this.#job;
    return this.#reader.width(prompt.length + Math.min(limit, USUAL_REPLY));
  }

  /**
   * Draws a token for each reply.
   * @param {Reply[]} replies
   * @returns {Promise<boolean>} false if aborted first
   */
  async advance(replies) {
    const { signal, stats } = this.#job;
    if (replies.length === 0) return true;
    const masks = [];
    for (const reply of replies) {
      if (signal?.aborted) return false;
      masks.push(await reply.nextMask());
    }
    if (signal?.aborted) return false;
    const rows = this.#rowAhead(replies) ?? (await untilAborted(this.#read(replies), signal));
    if (!rows || signal?.aborted) return false;

    const guess = this.#ahead.guesses.shift();
    const { draft } = replies[0];
    const length = draft.length;
    for (const [i, reply] of replies.entries()) {
      reply.draw({ row: rows[i], allowed: masks[i], guess });
    }
    if (draft.length === length + 1 && draft.tokens.at(-1) === guess) stats.kept++;
    else this.#ahead.rows = [];
    return true;
  }

  /**
   * The row after a guess that was right.
   * @param {Reply[]} replies
   */
  #rowAhead(replies) {
    const isSameReply = replies.length === 1 && replies[0] === this.#replies[0];
    const { rows } = this.#ahead;
    return isSameReply && rows.length > 0 && this.#reader.keepsRows()
      ? rows.splice(0, 1)
      : undefined;
  }

  /** @param {Reply[]} replies */
  async #read(replies) {
    const { prompt, stats, onPass } = this.#job;
    const guesses = await this.#guess(replies);
    const sequences = replies.map((reply) => {
      const { draft } = reply;
      const unchanged = this.#replies.includes(reply) ? draft.unchanged : 0;
      draft.unchanged = draft.tokens.length;
      return { tokens: draft.tokens, guesses, unchanged };
    });
    this.#replies = replies;
    const rows = await this.#reader.readAll(sequences, ({ read, reused, guesses }) => {
      if (stats.passes++ === 0) stats.reused = Math.min(reused, prompt.length);
      stats.positions += read;
      stats.guessed += guesses.length;
      onPass?.({ position: replies[0].draft.length, read, guesses });
    });
    this.#ahead = { rows: rows?.[0].slice(1) ?? [], guesses: [...guesses] };
    if (this.#guessing?.whyNot) stats.notSpeculating = this.#guessing.whyNot;
    return rows?.map(([row]) => row);
  }

  /** @param {Reply[]} replies */
  async #guess(replies) {
    const [reply] = replies;
    if (replies.length > 1 || reply !== this.#replies[0]) {
      this.#guessing?.close();
      this.#guessing = undefined;
    }
    if (replies.length > 1 || !this.#job.speculate) return [];
    const { draft, constraints } = reply;
    const unchanged = this.#guessing ? draft.unchanged : 0;
    this.#guessing ??= new Guessing(this.#reader, this.#job);
    const guesses = await this.#guessing.next(draft.tokens, {
      most: Math.max(this.#job.limit - draft.length - 1, 0),
      unchanged,
      grammar: constraints.isHeld ? constraints : undefined,
    });
    return constraints.allowedStart(guesses);
  }

  close() {
    this.#reader.close();
    this.#guessing?.close();
  }
}
