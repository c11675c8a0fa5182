// Top-W's embedding table. It stays where the caller has it; the wasm asks for a row at a time.
import { SieveError } from './errors.js';
import { DTYPES } from './floats.js';
import { SPARE_ROWS, rowsOf } from './table-rows.js';

/** @import { Engine } from './engine.js' */

/**
 * Each table's mean and variance, which take a pass over all of it.
 * @type {WeakMap<object, { fingerprint: string, bytes: Uint8Array }>}
 */
const measured = new WeakMap();

export class Table {
  /** Of its sieve_embeddings in wasm memory. */
  address = 0;
  #staging = 0;
  #rows;

  /** @param {any} embeddings */
  constructor(embeddings) {
    this.#rows = rowsOf(embeddings);
  }

  /**
   * @param {number} tokenCount
   * @param {number} vocabSize
   */
  checkRows(tokenCount, vocabSize) {
    const { count, dim } = this.#rows;
    if (count >= tokenCount && count <= vocabSize + SPARE_ROWS) return;
    const message = `embeddings has ${count} rows of dim ${dim}, but there are ${tokenCount} tokens`;
    throw new SieveError('INVALID_OPTION', message);
  }

  /** @param {Engine} engine */
  install(engine) {
    const { wasm } = engine;
    const { data, dtype, dim, count, read } = this.#rows;
    const width = dtype === 'f32' ? 2 * dim : dim;
    const size = wasm.sieve_embeddings_size(dim);
    const address = (this.address = engine.allocate(size));
    this.#staging = engine.allocate(2 * width);

    // A sample of the values tells an array that has been refilled with another table.
    const stride = Math.floor((count * width) / 1024) | 1;
    let fingerprint = `${count} ${dim} ${dtype}`;
    for (let i = 0; i < count * width; i += stride) {
      fingerprint += ` ${read(Math.floor(i / width))?.[i % width]}`;
    }
    const known = measured.get(data);
    if (known?.fingerprint === fingerprint) return engine.bytes.set(known.bytes, address);
    const [type, reader] = [DTYPES.indexOf(dtype), wasm.sieve_js_reader()];
    engine.check(
      wasm.sieve_embeddings_init(address, size, count, dim, type, reader, 0, engine.out),
    );
    measured.set(data, { fingerprint, bytes: engine.bytes.slice(address, address + size) });
  }

  /**
   * Copies a row into wasm memory and returns its address, or 0 if the table has been detached.
   * @param {number} token
   * @param {Uint16Array} memory
   */
  read(token, memory) {
    const row = this.#rows.read(token);
    if (!row) return 0;
    memory.set(row, this.#staging >> 1);
    return this.#staging;
  }
}
