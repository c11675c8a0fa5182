// One loop's use of a model: gets the rows for whole texts, and reads as little as it can for them.
import { PassCosts } from './pass-costs.js';
import { Slot, Slots, sharedLength } from './slots.js';
import { Turns } from './turns.js';

/** @import { Row } from '../core/types.js' */
/** @import { Model } from './models/types.js' */

/**
 * @typedef {object} Request
 * @property {number[]} tokens The whole text.
 * @property {number[]} [guesses] Read after it, with a row for each.
 * @property {number} [count] How many of the last tokens get a row. Default 1.
 * @property {number} [unchanged] How many tokens are as when this same array was last read.
 *
 * @callback OnPass
 * @param {{ read: number, reused: number, guesses: number[] }} pass
 * @returns {void}
 *
 * @typedef {object} Job A request, and the rows that it has so far.
 * @property {number[]} tokens
 * @property {number[]} guesses
 * @property {number} unchanged
 * @property {number} first The index of the first token that gets a row.
 * @property {number} end
 * @property {Row[]} rows
 */

/** The most tokens in one pass. It bounds the wait for an abort, and the logits in memory. */
const PASS_LIMIT = 256;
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

/** @type {(request: Request) => Job} */
const jobOf = ({ tokens, guesses = [], count = 1, unchanged = 0 }) => ({
  tokens,
  guesses,
  unchanged,
  first: tokens.length - count,
  end: tokens.length + guesses.length,
  rows: [],
});

/** @type {(row: any) => Row} */
const copyOf = (row) => row.slice();

/** The index of the first token whose row is still missing. */
const nextOf = (/** @type {Job} */ job) => job.first + job.rows.length;

/** @type {(job: Job, start: number, end: number) => number[]} */
const guessesIn = ({ tokens, guesses }, start, end) =>
  guesses.slice(Math.max(start - tokens.length, 0), Math.max(end - tokens.length, 0));

/** @type {(job: Job, start: number, end: number) => number[]} */
const tokensIn = (job, start, end) =>
  job.tokens.slice(start, end).concat(guessesIn(job, start, end));

/**
 * Gives a job the rows that another has for the start that they share.
 * @param {Job} from
 * @param {Job} to
 */
function copySharedRows(from, to) {
  if (from.first > nextOf(to)) return;
  const end = sharedLength(from.tokens, to.tokens);
  while (nextOf(to) < end) to.rows.push(from.rows[nextOf(to) - from.first]);
}

/** Puts texts that begin alike next to each other. */
function byTokens(/** @type {Job} */ { tokens: a }, /** @type {Job} */ { tokens: b }) {
  const at = sharedLength(a, b);
  return (a[at] ?? -1) - (b[at] ?? -1);
}

export class Reader {
  #model;
  #shared;
  #signal;
  #promptLength;
  #isRepeatable;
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
    this.#promptLength = promptLength;
    this.#isRepeatable = isRepeatable;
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

  /** Why guesses cannot be read, if so. */
  get whyNoGuesses() {
    if (!this.#model.rewind) return 'the model has no rewind method';
    if (this.#hasFixedPasses) return 'the model mixes positions, so guesses would change the reply';
    if (this.maxRows > 1) return undefined;
    return this.#shared.shortfall ?? 'the model scores one position at a time';
  }

  /**
   * Where rows depend on how a text is split into passes, they repeat only if the split is fixed:
   * the prompt in pieces from its start, and then a pass for each token of each text.
   */
  get #hasFixedPasses() {
    return this.#isRepeatable && Boolean(this.#model.mixesPositions);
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
   * The rows for each request, or undefined if aborted. A text that is left out loses its cache.
   * @param {Request[]} requests
   * @param {OnPass} [onPass]
   * @returns {Promise<Row[][] | undefined>}
   */
  async readAll(requests, onPass) {
    const { loops, calls } = this.#shared;
    if (this.#isClosed) return;
    this.#isReading = true;
    try {
      if (!(await loops.take(this, this.#signal))) return;
      if (!(await calls.take(this, this.#signal)) || (await this.#isAborted())) return;
      if (!this.#isPrepared) await this.#model.prepare?.();
      this.#isPrepared = true;
      if (this.#shared.lastReader !== this && !this.#model.fork) this.#msThisTurn = 0;
      this.#shared.lastReader = this;
      this.#call = { onPass, passes: 0, read: 0 };

      const jobs = requests.map(jobOf);
      const began = performance.now();
      const isDone = await this.#readJobs(jobs);
      const ms = performance.now() - began;
      this.#msThisTurn += ms;
      if (!isDone) return;
      const { passes, read } = this.#call;
      if (jobs.length === 1 && passes === 1 && read === jobs[0].rows.length)
        this.costs.observe(read, ms);
      return jobs.map(({ rows }) => rows);
    } finally {
      this.#isReading = false;
      calls.release(this);
      if (this.#isClosed) loops.release(this);
      else this.#pause();
    }
  }

  /** A pass that is under way keeps the model until it ends. */
  close() {
    this.#isClosed = true;
    if (!this.#isReading) this.#shared.loops.release(this);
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
   * @param {Job[]} jobs
   */
  async #readJobs(jobs) {
    const width = this.width(jobs.reduce((most, { end }) => Math.max(most, end), 0));
    if (jobs.length === 1 || width === 1) return this.#readInTurn(jobs);
    if (!(await this.#readSharedStart(jobs))) return false;
    const left = jobs.filter((job) => nextOf(job) < job.end);
    if (left.length > width) left.sort(byTokens);
    for (let at = 0; at < left.length; at += width) {
      if (!(await this.#readSideBySide(left.slice(at, at + width)))) return false;
    }
    return true;
  }

  /** @param {Job[]} jobs */
  async #readInTurn(jobs) {
    const sorted = jobs.toSorted(byTokens);
    for (const [i, job] of sorted.entries()) {
      if (i > 0) copySharedRows(sorted[i - 1], job);
      if (nextOf(job) === job.end) continue;
      const [slot] = this.#shared.slots.assign(this, [job]);
      await this.#rewind(slot, job);
      if (!(await this.#readAlone(slot, job, job.end, i < jobs.length - 1))) return false;
    }
    return true;
  }

  /**
   * Reads what all the texts begin with, if the loop has no cache yet or they share rows there.
   * They then fork from it.
   * @param {Job[]} jobs
   */
  async #readSharedStart(jobs) {
    const { tokens } = jobs[0];
    const isFirst = !this.#shared.slots.hasAny(this);
    const first = jobs.reduce((least, job) => Math.min(least, job.first), Infinity);
    // Texts that part before their rows begin share none, and that is seen at once.
    if (!isFirst && jobs.some((job) => job.tokens[first] !== tokens[first])) return true;
    const end = jobs.reduce((most, job) => sharedLength(tokens, job.tokens, most), Infinity);
    if (end === 0 || (!isFirst && end <= first)) return true;
    const start = jobOf({ tokens: tokens.slice(0, end), count: Math.max(end - first, 1) });
    if (!(await this.#readInTurn([start]))) return false;
    for (const job of jobs) copySharedRows(start, job);
    return true;
  }

  /** @param {Job[]} jobs */
  async #readSideBySide(jobs) {
    const slots = this.#shared.slots.assign(this, jobs);
    const reads = [];
    for (const [i, job] of jobs.entries()) {
      const slot = slots[i];
      await this.#rewind(slot, job);
      const next = nextOf(job);
      const joinsBatch = this.#canJoinBatch(job);
      const isFarBehind = this.#hasFixedPasses || next - slot.tokens.length > MOST_BEHIND;
      if (!joinsBatch || isFarBehind) {
        if (!(await this.#readAlone(slot, job, joinsBatch ? next : job.end))) return false;
      }
      if (!joinsBatch) continue;
      const start = slot.tokens.length;
      reads.push({
        job,
        slot,
        start,
        tokens: tokensIn(job, start, job.end),
        count: job.end - next,
      });
    }
    if (reads.length === 0) return true;
    if (await this.#isAborted()) return false;

    const rows = await Slot.readBatch(this.#model, reads);
    reads.forEach(({ job, slot }, i) => {
      job.rows.push(...rows[i]);
      slot.source = job.tokens;
    });
    const read = reads.reduce((sum, { tokens }) => sum + tokens.length, 0);
    const guesses = reads.flatMap(({ job }) => job.guesses);
    this.#report(read, reads[0].start, guesses);
    return true;
  }

  /** @param {Job} job */
  #canJoinBatch(job) {
    const { readBatch, shortContextLength = Infinity } = this.#model;
    const next = nextOf(job);
    if (!readBatch || job.end - next > this.maxRows) return false;
    if (next < shortContextLength && job.end > shortContextLength) return false;
    // Texts that are given whole make the same batch every time. Replies that grow do not.
    return (
      !this.#hasFixedPasses || (job.tokens.length - job.first > 1 && next >= this.#promptLength)
    );
  }

  /**
   * Leaves a slot with as much of a job's text as can be used.
   * @param {Slot} slot
   * @param {Job} job
   */
  async #rewind(slot, job) {
    const length = slot.holds(job, nextOf(job));
    slot.source = undefined;
    if (!this.#hasFixedPasses) return slot.rewind(length);
    // A model that goes back to a checkpoint may keep less than it was asked to.
    do await slot.rewind(this.#fixedPassesIn(slot, length));
    while (slot.tokens.length > (slot.passEnds.at(-1) ?? 0));
  }

  /**
   * How much of a slot's text, up to `most`, was read in the fixed passes.
   * @param {Slot} slot
   * @param {number} most
   */
  #fixedPassesIn(slot, most) {
    let length = 0;
    for (const end of slot.passEnds) {
      if (end > most || end !== this.#fixedPassEnd(length)) break;
      length = end;
    }
    return length;
  }

  /** @param {number} start */
  #fixedPassEnd(start) {
    if (start >= this.#promptLength) return start + 1;
    return this.#promptPassEnd(start, this.#promptLength);
  }

  /**
   * @param {number} start
   * @param {number} length of all that must be read before the first row
   */
  #promptPassEnd(start, length) {
    const { shortContextLength = Infinity } = this.#model;
    if (start <= shortContextLength && length > shortContextLength) return shortContextLength + 1;
    return Math.min(start + PASS_LIMIT, length);
  }

  /**
   * @param {number} start
   * @param {number} next the index of the first token that needs a row
   */
  #passEnd(start, next) {
    if (this.#hasFixedPasses) return this.#fixedPassEnd(start);
    const end = this.#promptPassEnd(start, next + 1);
    if (end <= next) return end;
    // The row of a short text must not come from the pass of a long one.
    const { shortContextLength = Infinity } = this.#model;
    return Math.min(next + this.maxRows, next < shortContextLength ? shortContextLength : Infinity);
  }

  /**
   * Reads a job's text up to `length`, in passes of its own.
   * @param {Slot} slot
   * @param {Job} job
   * @param {number} length
   * @param {boolean} [hasMore] whether the model will be called again before the rows are used
   */
  async #readAlone(slot, job, length, hasMore = false) {
    for (let start = slot.tokens.length; start < length; start = slot.tokens.length) {
      if (this.#call.passes > 0 && (await this.#isAborted())) return false;
      const end = Math.min(this.#passEnd(start, nextOf(job)), length);
      const count = end - nextOf(job);
      const rows = await slot.read(tokensIn(job, start, end), Math.max(count, 1));
      this.#report(end - start, start, guessesIn(job, start, end));
      if (rows.length < count) {
        this.#shared.shortfall = `the model gave ${rows.length} of the ${count} rows asked for`;
        await slot.rewind(start);
      } else if (count > 0) {
        const mayBeOverwritten = !this.#model.fork && (hasMore || end < length);
        for (const row of rows) job.rows.push(mayBeOverwritten ? copyOf(row) : row);
      }
    }
    slot.source = job.tokens;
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
