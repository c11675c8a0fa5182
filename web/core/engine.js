// The wasm instance that a sampler shares with all its forks, and what lies where in its memory.
//
// Each sampler keeps its C chain and state on the JS heap, and they are copied in when it takes its
// turn. Forking therefore never grows wasm memory, and the collector frees a dropped fork like any
// other object.
import { normalizeChain } from './validate.js';
import * as abi from '../generated/abi.js';
import { CustomCalls } from './custom.js';
import { SieveError } from './errors.js';
import { Heap, aligned } from './heap.js';
import { PAGE } from './module.js';
import { States } from './states.js';
import { installVocabulary } from './vocabulary.js';

/** @import { BuiltChain } from './build-chain.js' */
/** @import { ErrorCode } from './errors.js' */
/** @import { StateSlot } from './states.js' */
/** @import { Table } from './table.js' */
/** @import { Vocabulary } from './types.js' */

/** Enough that ordinary chains never grow the memory, and so never detach `logits`. */
const SPARE_BYTES = 4 * PAGE;
const SPARE_BYTES_PER_TOKEN = 26.5;
/** The room for history doubles from here, when a stage reads more. */
const FIRST_CAPACITY = 32768;

export class Engine extends Heap {
  /** Set during any call, which user code could re-enter from a getter or a custom stage. */
  busy = false;
  /** 0 until it is known. */
  vocabSize = 0;
  /** How many logits the C code sees: padding is left out. */
  length = 0;
  logits = new Float32Array();
  /**
   * The view of the row that a caller was last given.
   * @type {Float32Array | undefined}
   */
  givenView;
  /** The sieve_dtype of the row in place. Unless that is 0, `logits` does not hold it yet. */
  rowDtype = 0;
  /** A call that then failed has overwritten the row. */
  rowIsSpoilt = false;
  /** @type {import('./types.js').Row | undefined} a caller's row, if only its allowed tokens have been copied */
  unfinishedRow;
  /** Whether this step's banPhrases stages leave it to the caller to take a phrase back. */
  defersBans = false;

  // Addresses, in order. The row never moves, and the workspace takes the rest of the memory.
  row = 0;
  allowed = 0;
  cutBy = 0;
  state = 0;
  chain = 0;
  work = 0;
  /** The part of the workspace that holds nothing between steps. */
  #scratch = 0;

  #custom;
  /** @type {BuiltChain | undefined} */
  #residentChain;
  #chainRoom = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {{ shared: boolean, seed: bigint, maxHistory: number, maskNan: boolean, tokenCount?: number,
   *   table?: Table, vocabulary?: Vocabulary }} options
   */
  constructor(module, options) {
    const custom = new CustomCalls();
    super(module, options.shared, {
      readEmbedding: (_, token) => options.table?.read(token, this.halves) ?? 0,
      applyCustom: (index, step) => custom.apply(this, this.#residentChain?.stages[index], step),
    });
    this.options = options;
    this.#custom = custom;
    /** Where results come back, and small arguments go in. */
    this.out = this.allocate(abi.MAX_STAGES * abi.REPORT_SIZE);
    options.table?.install(this);
    this.vocabulary = options.vocabulary ? installVocabulary(this, options.vocabulary) : 0;
    this.row = this.state = this.free;
    this.states = new States(this, options.maxHistory);
    const size = this.wasm.sieve_state_size(0);
    this.reach(this.state + size);
    this.states.address = this.wasm.sieve_state_init(this.state, size, 0, options.seed);
    this.#layOut(0, Math.min(options.maxHistory, FIRST_CAPACITY));
  }

  /**
   * Makes room for a row and a history. The chain and the workspace must then be put back.
   * @param {number} vocabSize
   * @param {number} capacity
   */
  #layOut(vocabSize, capacity) {
    const { states } = this;
    const allowed = this.row + aligned(4 * vocabSize);
    const cutBy = allowed + aligned(vocabSize / 8 + 4);
    const state = cutBy + aligned(vocabSize);
    const chain = state + aligned(this.wasm.sieve_state_size(capacity));
    this.reach(chain + SPARE_BYTES_PER_TOKEN * vocabSize + SPARE_BYTES + 4 * capacity);
    const slot = states.store();
    this.bytes.fill(0, this.state, this.state + abi.STATE_TOKENS); // the row may come to lie here
    Object.assign(this, { vocabSize, allowed, cutBy, state, chain, work: 0 });
    Object.assign(states, { address: state, capacity });
    states.load(slot, Math.min(slot.length, capacity));
    this.#residentChain = undefined;
    this.reach(0); // renews the view of the row
  }

  /** @param {number} length of a history that the C state must be able to hold */
  reserveHistory(length) {
    const needed = Math.min(length, this.options.maxHistory);
    if (needed <= this.states.capacity) return;
    const doubled = 2 ** Math.ceil(Math.log2(needed));
    this.#layOut(this.vocabSize, Math.min(doubled, this.options.maxHistory));
  }

  /**
   * Copies a state in, for a call that reads up to this many of its latest tokens.
   * @param {StateSlot} slot
   * @param {number} reads
   * @param {number} [adds] how many tokens it may add
   */
  useState(slot, reads, adds = 1) {
    const visible = this.states.visible(slot, reads);
    this.reserveHistory(visible);
    this.states.use(slot, visible, adds);
  }

  /** @param {number} end */
  reach(end) {
    super.reach(end);
    if (this.logits.length !== this.vocabSize) {
      this.logits = new Float32Array(this.bytes.buffer, this.row, this.vocabSize);
    }
  }

  /** @param {number} vocabSize 0 forgets it again */
  setVocabSize(vocabSize) {
    const { vocabulary, table } = this.options;
    const { tokenCount = Math.min(vocabSize, vocabulary?.size ?? vocabSize) } = this.options;
    if (vocabSize) {
      if (tokenCount > vocabSize) {
        const message = `tokenCount (${tokenCount}) is more than a row's length (${vocabSize})`;
        throw new SieveError('INVALID_OPTION', message);
      }
      table?.checkRows(tokenCount, vocabSize);
    }
    this.#layOut(vocabSize, this.states.capacity);
    this.rowDtype = 0;
    this.unfinishedRow = undefined;
    this.length = tokenCount;
  }

  /**
   * Frees the resident chain's memory, and the workspace's if need be, for building another.
   * @param {number} size
   */
  clearChain(size) {
    this.reach(this.chain + size);
    this.#residentChain = undefined;
    if (size > this.#chainRoom) this.work = 0;
  }

  /**
   * Memory to use until the next step. Only a large request makes that step set up its workspace again.
   * @param {number} size
   */
  scratch(size) {
    if (this.work && this.#scratch + size <= this.bytes.length) return this.#scratch;
    const address = this.chain + this.#chainRoom;
    this.reach(address + size);
    this.work = 0;
    return address;
  }

  /**
   * Copies a chain in and, once the row's length is known, makes the workspace fit it.
   * @param {BuiltChain} chain
   */
  useChain(chain) {
    if (chain === this.#residentChain && this.work) return;
    const { wasm, vocabSize, length } = this;
    if (vocabSize && chain.fits !== vocabSize) {
      normalizeChain(chain.stages, vocabSize);
      chain.fits = vocabSize;
    }
    const isInPlace = chain === this.#residentChain;
    this.#residentChain = undefined;
    let room = this.#chainRoom;
    if (chain.bytes.length > room) {
      room = aligned(chain.bytes.length) + PAGE / 8;
      this.work = 0;
    }
    const work = this.chain + room;
    this.reach(work);
    if (!isInPlace) this.bytes.set(chain.bytes, this.chain);
    if (vocabSize) {
      const table = this.options.table?.address ?? 0;
      const end =
        work + (wasm.sieve_workspace_size(length, this.chain, this.state, table) || 2 ** 31);
      if (!this.work || end > this.bytes.length) {
        this.reach(end);
        this.work = wasm.sieve_workspace_init(work, this.bytes.length - work, length, table);
        this.#scratch = work + aligned(wasm.sieve_workspace_size(length, 0, this.state, table));
        wasm.sieve_mask_nan(this.work, this.options.maskNan);
      }
    }
    this.#chainRoom = room;
    this.#residentChain = chain;
  }

  /**
   * @param {number} status a sieve_status
   * @param {ErrorCode} [code] for a status that has none of its own
   * @param {string} [subject] of the message
   */
  check(status, code = 'INVALID_OPTION', subject = '') {
    if (status === abi.OK) return;
    if (status === abi.CALLBACK_FAILED) throw this.#custom.takeError();
    if (status === abi.NAN_LOGIT) {
      const message = `logit ${this.wasm.sieve_nan_index(this.work)} is NaN; the option nan: 'mask' would skip it`;
      throw new SieveError('NAN_LOGIT', message);
    }
    const address = this.wasm.sieve_status_text(status);
    const text = this.bytes.subarray(address, this.bytes.indexOf(0, address));
    throw new SieveError(
      status === abi.NO_CANDIDATES ? 'NO_CANDIDATES' : code,
      subject + String.fromCharCode(...text),
    );
  }
}
