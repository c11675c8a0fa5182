// Top-W's embedding table. It stays where the caller has it; the wasm asks for a row at a time.
import { MAX_VOCAB, arrayKind, checkInteger, checkKeys, mustBe } from './checks.js';
import { SieveError } from './errors.js';
import { DTYPES, copyFloats, dtypeOf, halvesOf } from './floats.js';

/** @import { Engine } from './engine.js' */

/** How many more rows than logits a table may have, as padding. */
const SPARE_ROWS = 1024;

/**
 * Each table's mean and variance, which take a pass over all of it.
 * @type {WeakMap<object, { fingerprint: string, bytes: Uint8Array }>}
 */
const measured = new WeakMap();

export class Table {
  /** Of its sieve_embeddings in wasm memory. */
  address = 0;
  #staging = 0;
  #data;
  #dtype;
  #halves;
  #width;

  /** @param {any} embeddings */
  constructor(embeddings) {
    checkKeys('embeddings', embeddings, ['dim', 'data', 'dtype']);
    const { dim, data, dtype } = embeddings;
    this.dim = checkInteger('embeddings.dim', dim, 1, 65536);
    this.#dtype = DTYPES.indexOf(dtypeOf('embeddings.data', data, dtype, 'INVALID_OPTION'));
    this.rows = data.length / dim;
    if (!Number.isInteger(this.rows) || this.rows === 0) {
      throw mustBe('embeddings.data.length', `a positive multiple of dim (${dim})`, data.length);
    }
    checkInteger('the number of rows in embeddings', this.rows, 1, MAX_VOCAB + SPARE_ROWS);
    this.#data = data;
    if (this.#dtype === 0 && arrayKind(data) !== 'Float32Array') {
      this.#data = new Float32Array(data.length);
      copyFloats('embeddings.data', data, this.#data, 'INVALID_OPTION');
    }
    this.#halves = halvesOf(this.#data);
    this.#width = this.#halves.length / this.rows;
  }

  /**
   * @param {number} tokenCount
   * @param {number} vocabSize
   */
  checkRows(tokenCount, vocabSize) {
    if (this.rows >= tokenCount && this.rows <= vocabSize + SPARE_ROWS) return;
    const message = `embeddings has ${this.rows} rows of dim ${this.dim}, but there are ${tokenCount} tokens`;
    throw new SieveError('INVALID_OPTION', message);
  }

  /** @param {Engine} engine */
  install(engine) {
    const { wasm } = engine;
    const size = wasm.sieve_embeddings_size(this.dim);
    this.address = engine.allocate(size);
    this.#staging = engine.allocate(2 * this.#width);

    // A sample of the values tells an array that has been refilled with another table.
    const halves = this.#halves;
    const stride = Math.floor(halves.length / 1024) | 1;
    let fingerprint = `${this.rows} ${this.dim} ${this.#dtype}`;
    for (let i = 0; i < halves.length; i += stride) fingerprint += ` ${halves[i]}`;
    const known = measured.get(this.#data);
    if (known?.fingerprint === fingerprint) return engine.bytes.set(known.bytes, this.address);
    const { address, rows, dim } = this;
    const reader = wasm.sieve_js_reader();
    engine.check(
      wasm.sieve_embeddings_init(address, size, rows, dim, this.#dtype, reader, 0, engine.out),
    );
    measured.set(this.#data, { fingerprint, bytes: engine.bytes.slice(address, address + size) });
  }

  /**
   * Copies a row into wasm memory and returns its address, or 0 if the table has been detached.
   * @param {number} token
   * @param {Uint16Array} memory
   */
  read(token, memory) {
    const halves = this.#halves;
    const width = this.#width;
    const from = token * width;
    const to = this.#staging >> 1;
    if (from + width > halves.length) return 0;
    for (let i = 0; i < width; i++) memory[to + i] = halves[from + i];
    return this.#staging;
  }
}
