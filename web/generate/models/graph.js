// Runs the passes of an ONNX decoder with a cache, for one sequence or a batch.
import { SieveError } from '../../core/errors.js';
import { Cache, Scratch } from './cache.js';

/** @import { Dtype, Row } from '../../core/types.js' */
/** @import { Tensors, View } from './cache.js' */
/** @import { History } from './history.js' */

/**
 * The inputs of one pass. In a batch, padding comes before a shorter past and after fewer new
 * tokens, so that no row has a gap.
 * @typedef {object} Inputs
 * @property {number} rows
 * @property {number[]} ids The new tokens, row after row.
 * @property {number[]} positions One for each id.
 * @property {number[]} mask Of the past and the new tokens: 0 for padding.
 * @property {Tensors} [past]
 * @property {number} count For how many of the last positions logits are wanted.
 *
 * @typedef {(inputs: Inputs) => Promise<Tensors>} Forward
 *
 * @typedef {object} Read
 * @property {History} history
 * @property {number[]} ids What follows its cache.
 * @property {number} count
 */

/** What is kept for the next batch while sequences run alone. */
const IDLE_SCRATCH_BYTES = 2 ** 26;

/**
 * `present.0.key` goes back in as `past_key_values.0.key`, and `present_conv.0` as `past_conv.0`.
 * @param {string} output
 */
const inputName = (output) =>
  output.replace(/^present\./, 'past_key_values.').replace(/^present_/, 'past_');

/** @type {(halves: Uint16Array) => Uint16Array} of a Float16Array too */
const bitsOf = ({ buffer, byteOffset, length }) => new Uint16Array(buffer, byteOffset, length);

/**
 * Where Float16Array exists, a tensor keeps its halves in one, and onnxruntime-node then reads no
 * bytes from it. Every back end takes the raw bits.
 * @param {Tensors} tensors
 * @returns {Tensors}
 */
function withRawHalves(tensors) {
  const entries = Object.entries(tensors).map(([name, tensor]) => {
    if (tensor.type !== 'float16' || tensor.location !== 'cpu') return [name, tensor];
    return [name, Object.create(tensor, { data: { value: bitsOf(tensor.data) } })];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {Read[]} reads
 * @param {Cache | undefined} past
 * @returns {Inputs}
 */
function inputsOf(reads, past) {
  const pastLength = past?.length ?? 0;
  const added = Math.max(...reads.map(({ ids }) => ids.length));
  const [ids, positions] = [Array(reads.length * added), Array(reads.length * added)];
  const mask = Array(reads.length * (pastLength + added)).fill(0);
  reads.forEach((read, row) => {
    const { cachedLength } = read.history;
    for (let i = 0; i < added; i++) {
      const real = Math.min(i, read.ids.length - 1);
      ids[row * added + i] = read.ids[real];
      positions[row * added + i] = cachedLength + real;
    }
    const firstNew = row * (pastLength + added) + pastLength;
    mask.fill(1, firstNew - cachedLength, firstNew + read.ids.length);
  });
  const count = Math.max(...reads.map((read) => added - read.ids.length + read.count));
  return {
    rows: reads.length,
    ids,
    positions,
    mask,
    past: past && withRawHalves(past.tensors),
    count,
  };
}

export class Graph {
  /** @type {Dtype | undefined} of the rows, if they are raw bits */
  dtype;
  /** @type {Cache['size'] | undefined} known after a pass */
  cacheSize;
  /** Whether its cache is keys and values in main memory, which cost nothing to rewind. */
  rewindsFreely = false;
  scratch = new Scratch();
  #forward;

  /** @param {Forward} forward */
  constructor(forward) {
    this.#forward = forward;
  }

  /**
   * One pass. It changes the histories' caches only if it succeeds, and never their tokens.
   * @param {Read[]} reads in a batch, each must have a cache
   * @returns {Promise<Row[][]>} for each read, `count` rows, or as many as the graph gave
   */
  async run(reads) {
    const views = /** @type {View[]} */ (reads.map(({ history }) => history.view));
    const past = views[0] && (await Cache.join(views, this.scratch));
    if (reads.length === 1) this.scratch.freeIfOver(IDLE_SCRATCH_BYTES);
    const inputs = inputsOf(reads, past);
    const outputs = await this.#forward(inputs).finally(() => past?.release());

    const names = Object.keys(outputs);
    const cached = names.filter((name) => name.startsWith('present'));
    const tensors = Object.fromEntries(cached.map((name) => [inputName(name), outputs[name]]));
    const cache = new Cache(tensors, reads.length, inputs.mask.length / reads.length).retain();
    try {
      if (!outputs.logits || cached.length === 0) {
        const message = `a decoder must give logits and present.* outputs, not ${names.join(', ')}`;
        throw new SieveError('UNSUPPORTED', message);
      }
      const added = inputs.ids.length / reads.length;
      const rows = await this.#rowsOf(outputs.logits, reads, added);
      this.cacheSize ??= cache.size;
      this.rewindsFreely = cache.canBeCut && cache.isInMemory;
      reads.forEach(({ history, ids }, row) => {
        const start = cache.length - added - history.cachedLength;
        const length = history.cachedLength + ids.length;
        // A sliding window that has begun to drop positions cannot be parted from its padding.
        if (cache.canBeCut || length === cache.length) history.add({ cache, row, start, length });
      });
      return rows;
    } finally {
      cache.release();
      for (const name of names) if (!cached.includes(name)) outputs[name].dispose();
    }
  }

  /**
   * @param {Tensors[string]} logits of each row's last positions
   * @param {Read[]} reads
   * @param {number} added positions in each row, padding included
   */
  async #rowsOf(logits, reads, added) {
    let data = await logits.getData();
    if (logits.type === 'float16') {
      data = bitsOf(data);
      this.dtype = 'f16';
    }
    const size = logits.dims[logits.dims.length - 1];
    const given = data.length / size / reads.length;
    return reads.map(({ ids, count }, row) => {
      const end = given - (added - ids.length);
      const rows = [];
      for (let at = Math.max(end - count, 0); at < end; at++) {
        rows.push(data.subarray((row * given + at) * size, (row * given + at + 1) * size));
      }
      return rows;
    });
  }
}
