// The cache tensors that one pass of an ONNX decoder gave, shared by the sequences that use them.
// A fork or a rewind copies nothing: it is another view of the same tensors. Data moves only when
// the next pass needs the views in another arrangement.

/**
 * As much of ONNX Runtime's tensor as is used here.
 * @typedef {object} Tensor
 * @property {string} type
 * @property {readonly number[]} dims
 * @property {any} data
 * @property {string} location
 * @property {() => Promise<any>} getData
 * @property {() => void} dispose
 *
 * @typedef {new (type: any, data: any, dims: number[]) => any} TensorClass
 * @typedef {Record<string, Tensor>} Tensors
 *
 * @typedef {object} View One sequence's part of a cache.
 * @property {Cache} cache
 * @property {number} row Its index in the batch.
 * @property {number} start How many positions of padding come before it.
 * @property {number} length
 */

const KEYS_OR_VALUES = /^past_key_values\.\d+\.(key|value)$/;
const ROOM_TO_GROW = 1.25;

/** @param {Tensor} tensor */
const byteLength = ({ type, dims }) => dims.reduce((a, b) => a * b, type === 'float16' ? 2 : 4);

/**
 * A program may hold several copies of the class, and the runtime knows only its own.
 * @type {(like: Tensor, data: unknown, dims: number[]) => Tensor}
 */
const tensorLike = (like, data, dims) =>
  new /** @type {TensorClass} */ (like.constructor)(like.type, data, dims);

/**
 * Arrays for joined caches, which live for one pass only. Filling a used array takes a fraction of
 * the time of getting a new one.
 */
export class Scratch {
  /** @type {Map<string, any>} by tensor name */
  #arrays = new Map();

  /**
   * @param {string} name
   * @param {any} like an array of the kind wanted
   * @param {number} length
   */
  take(name, like, length) {
    // Transformers.js passes on the whole buffer behind a view of halves.
    if (like.BYTES_PER_ELEMENT === 2) return new like.constructor(length);
    if (!(this.#arrays.get(name)?.length >= length)) {
      this.#arrays.set(name, new like.constructor(Math.ceil(length * ROOM_TO_GROW)));
    }
    return this.#arrays.get(name).subarray(0, length);
  }

  /** @param {number} bytes */
  freeIfOver(bytes) {
    const held = [...this.#arrays.values()].reduce((sum, { byteLength }) => sum + byteLength, 0);
    if (held > bytes) this.#arrays.clear();
  }
}

export class Cache {
  #users = 0;

  /**
   * @param {Tensors} tensors by the graph's input names
   * @param {number} rows
   * @param {number} length positions in each row, padding included
   */
  constructor(tensors, rows, length) {
    this.tensors = tensors;
    this.rows = rows;
    this.length = length;
    /** Keys and values can lose their last positions. A recurrent state cannot. */
    this.canBeCut = Object.entries(tensors).every(
      ([name, { dims }]) => KEYS_OR_VALUES.test(name) && dims.length === 4 && dims[2] === length,
    );
  }

  get isInMemory() {
    return Object.values(this.tensors).every(({ location }) => location === 'cpu');
  }

  /** The bytes of a row: those that each position adds, and those of a state. */
  get size() {
    const size = { perPosition: 0, fixed: 0 };
    for (const [name, tensor] of Object.entries(this.tensors)) {
      const bytes = byteLength(tensor) / this.rows;
      if (KEYS_OR_VALUES.test(name)) size.perPosition += bytes / this.length;
      else size.fixed += bytes;
    }
    return size;
  }

  retain() {
    this.#users++;
    return this;
  }

  release() {
    if (--this.#users > 0) return;
    for (const tensor of Object.values(this.tensors)) tensor.dispose();
  }

  /**
   * One cache with a row for each view, padded at the start to the longest. The caller releases it.
   * @param {View[]} views
   * @param {Scratch} scratch
   */
  static async join(views, scratch) {
    const { cache } = views[0];
    const length = Math.max(...views.map((view) => view.length));
    const isInPlace = (/** @type {View} */ view, /** @type {number} */ row) =>
      view.cache === cache && view.row === row && view.start + view.length === length;
    if (views.length === cache.rows && views.every(isInPlace)) {
      if (length === cache.length) return cache.retain();
      // After a wrong guess. Moving the data within its arrays is several times faster than a copy.
      if (cache.#users === 1 && cache.rows === 1) return (await cache.#cutTo(length)).retain();
    }

    /** @type {Tensors} */
    const tensors = {};
    for (const name of Object.keys(cache.tensors)) {
      const sources = [];
      for (const view of views) sources.push(await view.cache.tensors[name].getData());
      const like = cache.tensors[name];
      if (!cache.canBeCut) {
        tensors[name] = joinRows(like, views, sources);
        continue;
      }
      const dims = [views.length, like.dims[1], length, like.dims[3]];
      const data = scratch.take(
        name,
        sources[0],
        dims.reduce((a, b) => a * b),
      );
      copyPositions(views, sources, data, dims);
      tensors[name] = tensorLike(like, data, dims);
    }
    return new Cache(tensors, views.length, length).retain();
  }

  /** @param {number} length */
  async #cutTo(length) {
    const entries = Object.entries(this.tensors);
    const arrays = await Promise.all(entries.map(([, tensor]) => tensor.getData()));
    entries.forEach(([name, tensor], i) => {
      const data = arrays[i];
      const [, heads, oldLength, size] = tensor.dims;
      for (let head = 1; head < heads; head++) {
        const from = head * oldLength * size;
        data.copyWithin(head * length * size, from, from + length * size);
      }
      // Transformers.js passes on the whole buffer behind a view of halves.
      const kept = data[tensor.type === 'float16' ? 'slice' : 'subarray'](0, heads * length * size);
      this.tensors[name] = tensorLike(tensor, kept, [1, heads, length, size]);
      tensor.dispose();
    });
    this.length = length;
    return this;
  }
}

/**
 * Lays out keys or values as [row, head, position, size], with zeros before the shorter rows.
 * @param {View[]} views
 * @param {any[]} sources the data behind each view
 * @param {any} data
 * @param {number[]} dims
 */
function copyPositions(views, sources, data, [, heads, length, size]) {
  views.forEach((view, row) => {
    for (let head = 0; head < heads; head++) {
      const from = ((view.row * heads + head) * view.cache.length + view.start) * size;
      const padding = (row * heads + head) * length * size;
      const to = padding + (length - view.length) * size;
      data.fill(0, padding, to);
      data.set(sources[row].subarray(from, from + view.length * size), to);
    }
  });
}

/**
 * For a state of any shape, and views of equal length.
 * @param {Tensor} like
 * @param {View[]} views
 * @param {any[]} sources
 */
function joinRows(like, views, sources) {
  const { rows } = views[0].cache;
  const size = sources[0].length / rows;
  const data = new sources[0].constructor(views.length * size);
  views.forEach((view, row) => {
    data.set(sources[row].subarray(view.row * size, (view.row + 1) * size), row * size);
  });
  return tensorLike(like, data, like.dims.with(0, (like.dims[0] / rows) * views.length));
}
