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
/** @import { Table } from './table.js' */
/** @import { Vocabulary } from './types.js' */

/** Enough that ordinary chains never grow the memory, and so never detach `logits`. */
const SPARE_BYTES = 4 * PAGE;
const SPARE_BYTES_PER_TOKEN = 26.5;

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
  lent;
  /** The sieve_dtype of the row in place. Unless that is 0, `logits` does not hold it yet. */
  rowDtype = 0;
  /** A call that then failed has overwritten the row. */
  rowIsSpoilt = false;
  /** Whether this step's banPhrases stages mask nothing. */
  defersBans = false;

  // Addresses. `allowed` and `cutBy` follow the row; the chain and workspace take the rest.
  row = 0;
  allowed = 0;
  cutBy = 0;
  chain = 0;
  work = 0;

  #custom;
  /** @type {BuiltChain | undefined} */
  #residentChain;
  #chainRoom = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {{ shared: boolean, maxHistory: number, maskNan: boolean, tokenCount?: number,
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
    this.states = new States(this, options.maxHistory);
    this.state = this.states.address;
    options.table?.install(this);
    this.vocabulary = options.vocabulary ? installVocabulary(this, options.vocabulary) : 0;
    this.row = this.chain = this.free;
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
    const { vocabulary, table, maxHistory } = this.options;
    const { tokenCount = Math.min(vocabSize, vocabulary?.size ?? vocabSize) } = this.options;
    if (vocabSize) {
      if (tokenCount > vocabSize) {
        const message = `tokenCount (${tokenCount}) is more than a row's length (${vocabSize})`;
        throw new SieveError('INVALID_OPTION', message);
      }
      table?.checkRows(tokenCount, vocabSize);
    }
    this.vocabSize = vocabSize;
    this.rowDtype = 0;
    this.length = tokenCount;
    this.allowed = this.row + aligned(4 * vocabSize);
    this.cutBy = this.allowed + aligned(vocabSize / 8 + 4);
    this.chain = this.cutBy + aligned(vocabSize);
    this.#residentChain = undefined;
    this.work = 0;
    this.reach(this.chain + SPARE_BYTES_PER_TOKEN * vocabSize + SPARE_BYTES + 4 * maxHistory);
  }

  /**
   * Gives up the resident chain's place, and the workspace's if need be, for building another.
   * @param {number} size
   */
  clearChain(size) {
    this.reach(this.chain + size);
    this.#residentChain = undefined;
    if (size > this.#chainRoom) this.work = 0;
  }

  /**
   * The workspace's memory, until the next step.
   * @param {number} size
   */
  borrow(size) {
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
        this.maskNan(false);
      }
    }
    this.#chainRoom = room;
    this.#residentChain = chain;
  }

  /** @param {boolean} always or else only if the sampler was created so */
  maskNan(always) {
    this.wasm.sieve_mask_nan(this.work, always || this.options.maskNan);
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
