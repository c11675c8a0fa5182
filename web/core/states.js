// Gives each fork's C state its turn in the one place that wasm memory has for it.
//
// A history can be megabytes, and most chains read little of it. So only as much is copied in as a
// call will read, and only what the call added is copied back.
import { STATE_END, STATE_TOKENS } from '../generated/abi.js';

/** @import { Heap } from './heap.js' */

/**
 * A state while it waits: all before its tokens, and those. Tries share their parent's tokens until
 * they add one.
 * @typedef {{ head: Uint32Array, tokens: Uint32Array, ownsTokens: boolean }} StateSlot
 */

const HEAD_WORDS = STATE_TOKENS / 4;

/**
 * A loop, since `subarray` would allocate on every step.
 * @param {Uint32Array} from
 * @param {number} source
 * @param {Uint32Array} to
 * @param {number} target
 * @param {number} count
 */
function copyWords(from, source, to, target, count) {
  for (let i = 0; i < count; i++) to[target + i] = from[source + i];
}

export class States {
  #heap;
  #maxHistory;
  #size;
  /** @type {StateSlot} */
  #resident = { head: new Uint32Array(HEAD_WORDS), tokens: new Uint32Array(), ownsTokens: true };
  /** Of the resident's tokens, wasm memory holds those from here on. */
  #loadedFrom = 0;
  /** Its slot holds those before here. */
  #storedTo = 0;

  /**
   * @param {Heap} heap
   * @param {number} maxHistory
   */
  constructor(heap, maxHistory) {
    this.#heap = heap;
    this.#maxHistory = maxHistory;
    this.#size = heap.wasm.sieve_state_size_for(0, maxHistory);
    this.address = heap.allocate(this.#size);
  }

  /** @param {bigint} seed */
  first(seed) {
    this.#heap.wasm.sieve_state_init_for(this.address, this.#size, 0, this.#maxHistory, seed);
    return this.#resident;
  }

  get #end() {
    return this.#heap.word(this.address + STATE_END);
  }

  #store() {
    const { words } = this.#heap;
    const slot = this.#resident;
    const start = this.address >> 2;
    const from = this.#storedTo;
    const end = this.#end;
    copyWords(words, start, slot.head, 0, HEAD_WORDS);
    if (end > from && (end > slot.tokens.length || !slot.ownsTokens)) {
      const tokens = new Uint32Array(Math.min(end + (end >> 1) + 64, 2 * this.#maxHistory));
      tokens.set(slot.tokens.subarray(0, from));
      slot.tokens = tokens;
      slot.ownsTokens = true;
    }
    copyWords(words, start + HEAD_WORDS + from, slot.tokens, from, end - from);
    this.#storedTo = end;
  }

  /**
   * Makes a state resident, ready for a call that reads and adds this many of its latest tokens.
   * @param {StateSlot} slot
   * @param {number} reads
   * @param {number} [adds]
   */
  use(slot, reads, adds = 0) {
    const { words } = this.#heap;
    const start = this.address >> 2;
    if (slot !== this.#resident) {
      this.#store();
      words.set(slot.head, start);
      this.#resident = slot;
      this.#loadedFrom = this.#storedTo = this.#end;
    }
    // When its room runs out, C moves the whole history down.
    const end = this.#end;
    const moves = end + adds > 2 * this.#maxHistory;
    const from = Math.max(end - (moves ? end : Math.min(reads, this.#maxHistory)), 0);
    if (from < this.#loadedFrom) {
      copyWords(slot.tokens, from, words, start + HEAD_WORDS + from, this.#loadedFrom - from);
      this.#loadedFrom = from;
    }
    if (moves) this.#storedTo = 0;
  }

  /** Call it when C has cleared or replaced the resident's history. */
  historyReplaced() {
    this.#loadedFrom = this.#storedTo = 0;
  }

  /**
   * Copies of the resident state. If there are several, they share one copy of its tokens.
   * @param {number} count
   * @returns {StateSlot[]}
   */
  copies(count) {
    this.#store();
    const { head } = this.#resident;
    const tokens = this.#resident.tokens.slice(0, this.#end);
    return Array.from({ length: count }, () => ({
      head: head.slice(),
      tokens,
      ownsTokens: count === 1,
    }));
  }
}
