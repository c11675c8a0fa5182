// A wasm instance and its memory, which only ever grows.
import { PAGE, instantiate, outOfMemory } from './module.js';

/** @param {number} size */
export const aligned = (size) => Math.ceil(size / 64) * 64;

export class Heap {
  bytes = new Uint8Array();
  halves = new Uint16Array();
  words = new Uint32Array();
  doubles = new Float64Array();
  /** Where the memory that `allocate` has not given out begins. */
  free;
  #memory;

  /** @param {Parameters<typeof instantiate>} args */
  constructor(...args) {
    const { memory, wasm, heap } = instantiate(...args);
    this.wasm = wasm;
    this.#memory = memory;
    this.free = aligned(heap);
  }

  /**
   * For good: there is no freeing.
   * @param {number} size
   */
  allocate(size) {
    const address = this.free;
    this.reach(address + aligned(size));
    this.free += aligned(size);
    return address;
  }

  /**
   * Grows the memory to hold this address. Unless the memory is shared, that detaches every view.
   * @param {number} end
   */
  reach(end) {
    const missing = end - this.#memory.buffer.byteLength;
    try {
      if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE));
    } catch (error) {
      throw outOfMemory(error);
    }
    const { buffer } = this.#memory;
    if (this.bytes.buffer === buffer) return;
    this.bytes = new Uint8Array(buffer);
    this.halves = new Uint16Array(buffer);
    this.words = new Uint32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }

  /** @param {number} address of a uint32_t or a pointer */
  word(address) {
    return this.words[address >> 2];
  }

  /** @param {number} address */
  double(address) {
    return this.doubles[address >> 3];
  }

  /**
   * A view, valid until the next call into the wasm.
   * @param {number} address
   * @param {number} count
   */
  wordsAt(address, count) {
    return this.words.subarray(address >> 2, (address >> 2) + count);
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  doublesAt(address, count) {
    return this.doubles.subarray(address >> 3, (address >> 3) + count);
  }
}
