// Wasm memory has room for one C state, which a sampler and its forks take turns to use.
//
// Each sampler's history is on the JS heap. It can be megabytes, and most chains read little of it,
// so only as much is copied in as a call will read, and only what the call added is copied back.
import { STATE_CAPACITY, STATE_END, STATE_TOKENS } from '../generated/abi.js';

/** @import { Heap } from './heap.js' */

/**
 * Tokens that copies of a state have in common. Each copy's history is a start of them, so only a
 * copy that has all `length` may append; any other must first make a log of its own.
 * @typedef {{ tokens: Uint32Array, length: number, isShared: boolean }} TokenLog
 *
 * A state outside wasm memory: the C struct without its tokens, and `length` tokens of a log.
 * @typedef {{ head: Uint32Array, log: TokenLog, length: number }} StateSlot
 */

const HEAD_WORDS = STATE_TOKENS / 4;

/** @returns {TokenLog} */
const newLog = (room = 0) => ({ tokens: new Uint32Array(room), length: 0, isShared: false });

/** @returns {StateSlot} */
export const emptySlot = () => ({ head: new Uint32Array(HEAD_WORDS), log: newLog(), length: 0 });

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
  /** Of the C state. */
  address = 0;
  /** How many tokens the C state can show to a stage. It has room for twice that. */
  capacity = 0;
  /** The slot whose turn it is. */
  resident = emptySlot();
  /** The C state's tokens before this index are the latest of the resident's slot. */
  #stored = 0;

  /**
   * @param {Heap} heap
   * @param {number} maxHistory
   */
  constructor(heap, maxHistory) {
    this.#heap = heap;
    this.#maxHistory = maxHistory;
  }

  get #end() {
    return this.#heap.word(this.address + STATE_END);
  }

  /** Brings the resident's slot up to date, and returns it. */
  store() {
    const { words } = this.#heap;
    const slot = this.resident;
    const start = this.address >> 2;
    const added = this.#end - this.#stored;
    copyWords(words, start, slot.head, 0, HEAD_WORDS);
    if (added === 0) return slot;
    const { log, length } = slot;
    if (length < log.length || length + added > log.tokens.length) {
      const kept = Math.min(length, this.#maxHistory);
      const canReuse = !log.isShared && 1.25 * (kept + added) <= log.tokens.length;
      if (!canReuse) slot.log = newLog(Math.ceil(1.5 * (kept + added)) + 64);
      copyWords(log.tokens, length - kept, slot.log.tokens, 0, kept);
      slot.length = kept;
    }
    copyWords(words, start + HEAD_WORDS + this.#stored, slot.log.tokens, slot.length, added);
    slot.log.length = slot.length += added;
    this.#stored += added;
    return slot;
  }

  /**
   * Makes a slot resident with its latest tokens, and stores nothing first.
   * @param {StateSlot} slot
   * @param {number} count
   */
  load(slot, count) {
    const { words } = this.#heap;
    const start = this.address >> 2;
    words.set(slot.head, start);
    words[start + STATE_CAPACITY / 4] = this.capacity;
    words[start + STATE_END / 4] = this.#stored = count;
    copyWords(slot.log.tokens, slot.length - count, words, start + HEAD_WORDS, count);
    this.resident = slot;
  }

  /**
   * How many tokens of a state a call sees, if it reads up to this many.
   * @param {StateSlot} slot
   * @param {number} reads
   */
  visible(slot, reads) {
    const unstored = slot === this.resident ? this.#end - this.#stored : 0;
    return Math.min(reads, slot.length + unstored, this.#maxHistory);
  }

  /**
   * Gives a slot its turn, for a call that reads and adds this many tokens: at most `capacity` each.
   * @param {StateSlot} slot
   * @param {number} reads
   * @param {number} adds
   */
  use(slot, reads, adds) {
    const end = this.#end;
    if (slot === this.resident && end >= reads && end + adds <= 2 * this.capacity) return;
    this.store();
    this.load(slot, reads);
  }

  /** Call it when C has cleared or replaced the resident's history. */
  historyReplaced() {
    this.resident.log = newLog();
    this.resident.length = this.#stored = 0;
  }

  /**
   * A copy of the resident state, at a cost that does not depend on its history.
   * @returns {StateSlot}
   */
  copy() {
    const { head, log, length } = this.store();
    log.isShared = true;
    return { head: head.slice(), log, length };
  }
}
