// One loop's use of a model: gets the rows for whole texts, and reads as little as it can for them.
import { PassCosts } from './pass-costs.js';
import { PASS_LIMIT, PassPlan } from './pass-plan.js';
import { Slot, Slots } from './slots.js';
import { Text, byTokens, sharedLength } from './text.js';
import { Turns } from './turns.js';

/** @import { Row } from '../../core/types.js' */
/** @import { Model } from '../models/types.js' */
/** @import { Request } from './text.js' */

/** @typedef {(pass: { read: number, reused: number, guesses: number[] }) => void} OnPass */

/** A text with more than this to read before its first row would pad all the others of a batch. */
const MOST_BEHIND = 16;
const MOST_SIDE_BY_SIDE = 32;
/** For the caches of one loop's texts. A pass holds about three times as much. */
const CACHE_BUDGET = 2 ** 29;
/** Until the model knows the size of its cache. */
const FIRST_WIDTH = 8;
/** How many loops keep their caches at once, on a model that can fork. */
const MOST_LOOPS = 4;
/** A stalled loop keeps its turn for about as long as its cache took to make, within these bounds. */
const PATIENCE_MS = { least: 100, most: 2000 };
const LONGEST_BLOCK_MS = 10;

/** What all the loops on one model share. */
class Shared {
  /** @type {Turns<Reader>} for the length of a call */
  calls = new Turns(1);
  costs = new PassCosts();
  /** @type {Reader | undefined} */
  lastReader;
  /** @type {string | undefined} set when the model gives fewer rows than were asked for */
  shortfall;

  /** @param {Model} model */
  constructor(model) {
    this.slots = new Slots(model);
    /** @type {Turns<Reader>} for as long as a loop has caches */
    this.loops = new Turns(model.fork ? MOST_LOOPS : 1, (reader) => this.slots.release(reader));
  }
}

/** @type {WeakMap<Model, Shared>} */
const sharedByModel = new WeakMap();

/**
 * A model on wasm never returns to the event loop, so no click or message could abort it. Timers
 * would do, but a hidden tab runs only one a second.
 */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** @type {(row: any) => Row} */
const copyOf = (row) => row.slice();

export class Reader {
  #model;
  #shared;
  #signal;
  #plan;
  #isPrepared = false;
  #isReading = false;
  #isClosed = false;
  #blockingSince = performance.now();
  #msThisTurn = 0;
  /** The call of `readAll` that is under way. */
  #call = { onPass: /** @type {OnPass | undefined} */ (undefined), passes: 0, read: 0 };

  /**
   * @param {Model} model
   * @param {{ signal?: AbortSignal, promptLength?: number, isRepeatable?: boolean }} [options]
   *   `isRepeatable` makes the rows independent of what ran before, even if that is slower
   */
  constructor(model, { signal, promptLength = 0, isRepeatable = false } = {}) {
    this.#model = model;
    this.#signal = signal;
    this.#plan = new PassPlan(model, promptLength, isRepeatable);
    this.#shared = sharedByModel.get(model) ?? new Shared(model);
    sharedByModel.set(model, this.#shared);
  }

  get costs() {
    return this.#shared.costs;
  }

  get maxRows() {
    return this.#shared.shortfall ? 1 : Math.min(this.#model.maxRows ?? Infinity, PASS_LIMIT);
  }

  /** Whether each further position in a pass makes the rows less accurate. */
  get losesAccuracy() {
    return Boolean(this.#model.mixesPositions) && !this.#model.mixesByRounding;
  }

  get rewindsFreely() {
    return Boolean(this.#model.rewindsFreely);
  }

  /** Why guesses cannot be read, if so. */
  get whyNoGuesses() {
    if (!this.#model.rewind) return 'the model has no rewind method';
    if (this.#plan.isFixed) return 'the model mixes positions, so guesses would change the reply';
    if (this.maxRows > 1) return undefined;
    return this.#shared.shortfall ?? 'the model scores one position at a time';
  }

  /**
   * How many texts of this length can keep their caches side by side.
   * @param {number} length
   */
  width(length) {
    const model = this.#model;
    if (!model.fork) return 1;
    const bytes = model.cacheBytes?.(length);
    if (bytes === undefined) return FIRST_WIDTH;
    return Math.max(Math.min(Math.floor(CACHE_BUDGET / bytes), MOST_SIDE_BY_SIDE), 1);
  }

  /** Whether the rows of the last call are still good. If so, they stay so for this task. */
  keepsRows() {
    const { loops, lastReader } = this.#shared;
    if (!this.#model.fork && (lastReader !== this || !loops.tryTake(this))) return false;
    this.#pause();
    return true;
  }

  /**
   * The rows for each request, or undefined if aborted or closed. A text that is left out loses
   * its cache.
   * @param {Request[]} requests
   * @param {OnPass} [onPass]
   * @returns {Promise<Row[][] | undefined>}
   */
  async readAll(requests, onPass) {
    const { loops, calls } = this.#shared;
    if (this.#isClosed) return;
    try {
      if (!(await loops.take(this)) || !(await calls.take(this))) return;
      this.#isReading = true;
      return await this.#readTimed(requests, onPass);
    } finally {
      this.#isReading = false;
      calls.release(this);
      if (this.#isClosed) loops.release(this);
      else this.#pause();
    }
  }

  /** Ends any wait for the model. A pass that is under way keeps the model until it ends. */
  close() {
    this.#isClosed = true;
    if (this.#isReading) return;
    this.#shared.calls.release(this);
    this.#shared.loops.release(this);
  }

  /**
   * @param {Request[]} requests
   * @param {OnPass} [onPass]
   */
  async #readTimed(requests, onPass) {
    if (await this.#isAborted()) return;
    if (!this.#isPrepared) await this.#model.prepare?.();
    this.#isPrepared = true;
    if (this.#shared.lastReader !== this && !this.#model.fork) this.#msThisTurn = 0;
    this.#shared.lastReader = this;
    const call = (this.#call = { onPass, passes: 0, read: 0 });

    const texts = requests.map((request) => new Text(request));
    const began = performance.now();
    if (!(await this.#readTexts(texts))) return;
    const ms = performance.now() - began;
    this.#msThisTurn += ms;
    // Only a pass that read one token and its guesses says what guesses cost.
    const isPlain = texts.length === 1 && call.passes === 1 && call.read === texts[0].rows.length;
    if (isPlain) this.costs.observe(call.read, ms);
    return texts.map(({ rows }) => rows);
  }

  #pause() {
    const { least, most } = PATIENCE_MS;
    this.#shared.loops.pause(this, Math.min(least + this.#msThisTurn, most));
  }

  async #isAborted() {
    if (performance.now() - this.#blockingSince > LONGEST_BLOCK_MS) {
      await nextTask();
      this.#blockingSince = performance.now();
    }
    return this.#isClosed || this.#signal?.aborted;
  }

  /**
   * Like the other reading methods, it returns false if aborted.
   * @param {Text[]} texts
   */
  async #readTexts(texts) {
    const width = this.width(texts.reduce((most, { length }) => Math.max(most, length), 0));
    if (texts.length === 1 || width === 1) return this.#readInTurn(texts);
    if (!(await this.#readSharedStart(texts))) return false;
    const unread = texts.filter((text) => !text.isDone);
    // Replies often agree for a while. One of them is read, and the others fork when they part.
    const firstAlike = unread.map((text) => unread.find((other) => other.equals(text)) ?? text);
    const left = [...new Set(firstAlike)];
    if (left.length > width) left.sort(byTokens);
    for (let at = 0; at < left.length; at += width) {
      if (!(await this.#readSideBySide(left.slice(at, at + width)))) return false;
    }
    unread.forEach((text, i) => (text.rows = firstAlike[i].rows));
    return true;
  }

  /** @param {Text[]} texts */
  async #readInTurn(texts) {
    const sorted = texts.toSorted(byTokens);
    for (const [i, text] of sorted.entries()) {
      if (i > 0) text.copyRowsFrom(sorted[i - 1]);
      if (text.isDone) continue;
      const [slot] = this.#shared.slots.assign(this, [text]);
      await this.#rewind(slot, text);
      if (!(await this.#readAlone(slot, text, text.length, i < texts.length - 1))) return false;
    }
    return true;
  }

  /**
   * Reads what all the texts begin with, if the loop has no cache yet or they share rows there.
   * They then fork from it.
   * @param {Text[]} texts
   */
  async #readSharedStart(texts) {
    const { tokens } = texts[0];
    const isFirst = !this.#shared.slots.hasAny(this);
    const first = texts.reduce((least, text) => Math.min(least, text.first), Infinity);
    // Texts that part before their rows begin share none, and that is seen at once.
    if (!isFirst && texts.some((text) => text.tokens[first] !== tokens[first])) return true;
    const end = texts.reduce((most, text) => sharedLength(tokens, text.tokens, most), Infinity);
    if (end === 0 || (!isFirst && end <= first)) return true;
    // The longest text would pad all the others, and costs least in the pass that is needed anyway.
    const start =
      this.rewindsFreely && !this.#plan.isFixed
        ? texts.reduce((longest, text) => (text.length > longest.length ? text : longest))
        : new Text({ tokens: tokens.slice(0, end), count: Math.max(end - first, 1) });
    if (!(await this.#readInTurn([start]))) return false;
    for (const text of texts) text.copyRowsFrom(start);
    return true;
  }

  /** @param {Text[]} texts */
  async #readSideBySide(texts) {
    const slots = this.#shared.slots.assign(this, texts);
    const reads = [];
    for (const [i, text] of texts.entries()) {
      const slot = slots[i];
      await this.#rewind(slot, text);
      const { next } = text;
      const joinsBatch = this.#model.readBatch && this.#plan.allowsBatch(text, this.maxRows);
      const isFarBehind = this.#plan.isFixed || next - slot.tokens.length > MOST_BEHIND;
      if (!joinsBatch || isFarBehind) {
        if (!(await this.#readAlone(slot, text, joinsBatch ? next : text.length))) return false;
      }
      if (!joinsBatch) continue;
      const start = slot.tokens.length;
      reads.push({
        text,
        slot,
        start,
        tokens: text.slice(start, text.length),
        count: text.length - next,
      });
    }
    if (reads.length === 0) return true;
    if (await this.#isAborted()) return false;

    const rows = await Slot.readBatch(this.#model, reads);
    reads.forEach(({ text, slot }, i) => {
      text.rows.push(...rows[i]);
      slot.source = text.tokens;
    });
    const read = reads.reduce((sum, { tokens }) => sum + tokens.length, 0);
    const guesses = reads.flatMap(({ text }) => text.guesses);
    this.#report(read, reads[0].start, guesses);
    return true;
  }

  /**
   * Leaves a slot with as much of a text as can be used.
   * @param {Slot} slot
   * @param {Text} text
   */
  async #rewind(slot, text) {
    const length = slot.holds(text, text.next);
    slot.source = undefined;
    if (!this.#plan.isFixed) return slot.rewind(length);
    // A model that goes back to a checkpoint may keep less than it was asked to.
    do await slot.rewind(this.#plan.fixedLength(slot.passEnds, length));
    while (slot.tokens.length > (slot.passEnds.at(-1) ?? 0));
  }

  /**
   * Reads a text up to `length`, in passes of its own.
   * @param {Slot} slot
   * @param {Text} text
   * @param {number} length
   * @param {boolean} [hasMore] whether the model will be called again before the rows are used
   */
  async #readAlone(slot, text, length, hasMore = false) {
    for (let start = slot.tokens.length; start < length; start = slot.tokens.length) {
      if (this.#call.passes > 0 && (await this.#isAborted())) return false;
      const end = Math.min(this.#plan.endOfPass(start, text.next, this.maxRows), length);
      const count = end - text.next;
      const rows = await slot.read(text.slice(start, end), Math.max(count, 1));
      this.#report(end - start, start, text.guessesIn(start, end));
      if (rows.length < count) {
        this.#shared.shortfall = `the model gave ${rows.length} of the ${count} rows asked for`;
        await slot.rewind(start);
      } else if (count > 0) {
        const mayBeOverwritten = !this.#model.fork && (hasMore || end < length);
        for (const row of rows) text.rows.push(mayBeOverwritten ? copyOf(row) : row);
      }
    }
    slot.source = text.tokens;
    return true;
  }

  /**
   * @param {number} read
   * @param {number} start
   * @param {number[]} guesses
   */
  #report(read, start, guesses) {
    const call = this.#call;
    const reused = call.passes++ === 0 ? start : 0;
    call.read += read;
    call.onPass?.({ read, reused, guesses });
  }
}
