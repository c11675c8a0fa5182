// One wasm instance, shared by a sampler and all its forks.
//
// C chains and states hold no pointers, so each sampler keeps its own as bytes on the JS heap, and
// they are copied in when it takes its turn. Forking therefore never grows wasm memory, and the
// collector frees a dropped fork like any other object.
import { MAX_STAGES, encodeStage, normalizeChain } from '../chain/validate.js';
import { MAX_VOCAB } from './checks.js';
import { SieveError } from './errors.js';
import { PAGE, instantiate, outOfMemory } from './module.js';

/** @import { Table } from './table.js' */
/** @import { Stage } from './types.js' */
/** @typedef {{ stages: Stage[], bytes: Uint8Array, fits: number }} CompiledChain */
/** @typedef {{ bytes: Uint8Array }} SavedState */

export const REPORT_BYTES = 40;

/** Enough that ordinary chains never grow the memory, and so never detach `logits`. */
const SPARE_BYTES = 4 * PAGE;
const SPARE_BYTES_PER_TOKEN = 26.5;

/** @param {number} size */
const aligned = (size) => Math.ceil(size / 64) * 64;

export class Engine {
  /** Set during any call, which user code could re-enter through a getter. */
  busy = false;
  /** 0 until it is known. */
  vocabSize = 0;
  /** How many logits the C code sees: padding is left out. */
  length = 0;
  /** The caller's view of the row was detached, and may have lost writes. */
  rowIsStale = false;
  rowIsLent = false;

  bytes = new Uint8Array();
  halves = new Uint16Array();
  words = new Uint32Array();
  doubles = new Float64Array();
  logits = new Float32Array();

  // Addresses. `allowed` and `cutBy` follow the row; the chain and workspace take the rest.
  row = 0;
  allowed = 0;
  cutBy = 0;
  chain = 0;
  work = 0;

  #memory;
  #free;
  #stateSize;
  #options;
  /** @type {SavedState | undefined} */
  #residentState;
  /** @type {CompiledChain | undefined} */
  #residentChain;
  #chainRoom = 0;
  /** @type {Map<number, Uint8Array>} */
  #stateViews = new Map();

  /**
   * @param {WebAssembly.Module} module
   * @param {{ shared: boolean, maxHistory: number, maskNan: boolean, tokenCount?: number,
   *   table?: Table }} options
   */
  constructor(module, options) {
    const { memory, wasm, heap } = instantiate(
      module,
      options.shared,
      (_, token) => options.table?.read(token, this.halves) ?? 0,
    );
    this.wasm = wasm;
    this.#memory = memory;
    this.#options = options;
    this.#free = aligned(heap);
    this.#stateSize = wasm.sieve_state_size(options.maxHistory);
    /** Where results come back, and small arguments go in. */
    this.out = this.allocate(MAX_STAGES * REPORT_BYTES);
    this.state = this.allocate(this.#stateSize);
    options.table?.install(this);
    this.row = this.chain = this.#free;
  }

  /** @param {number} size */
  allocate(size) {
    const address = this.#free;
    this.#free += aligned(size);
    this.#reach(this.#free);
    return address;
  }

  /** @param {number} end */
  #reach(end) {
    const missing = end - this.#memory.buffer.byteLength;
    if (missing > 0) {
      try {
        this.#memory.grow(Math.ceil(missing / PAGE));
      } catch (error) {
        throw outOfMemory(error);
      }
      this.rowIsStale = this.rowIsLent && !this.#options.shared;
    }
    const { buffer } = this.#memory;
    if (this.bytes.buffer !== buffer) {
      this.bytes = new Uint8Array(buffer);
      this.halves = new Uint16Array(buffer);
      this.words = new Uint32Array(buffer);
      this.doubles = new Float64Array(buffer);
      this.#stateViews.clear();
    }
    if (this.logits.length !== this.vocabSize) {
      this.logits = new Float32Array(buffer, this.row, this.vocabSize);
    }
  }

  /** @param {number} vocabSize 0 forgets it again */
  setVocabSize(vocabSize) {
    const { tokenCount = vocabSize, table } = this.#options;
    if (vocabSize) {
      if (tokenCount > vocabSize) {
        const message = `tokenCount (${tokenCount}) is more than a row's length (${vocabSize})`;
        throw new SieveError('INVALID_OPTION', message);
      }
      table?.checkRows(tokenCount, vocabSize);
    }
    this.vocabSize = vocabSize;
    this.length = tokenCount;
    this.allowed = this.row + aligned(4 * vocabSize);
    this.cutBy = this.allowed + aligned(vocabSize / 8 + 4);
    this.chain = this.cutBy + aligned(vocabSize);
    this.#residentChain = undefined;
    this.work = 0;
    const spare = SPARE_BYTES + 4 * this.#options.maxHistory;
    this.#reach(this.chain + SPARE_BYTES_PER_TOKEN * vocabSize + spare);
  }

  /**
   * @param {unknown} chain
   * @returns {CompiledChain}
   */
  compile(chain) {
    const { wasm, chain: address } = this;
    const stages = normalizeChain(chain, this.vocabSize || MAX_VOCAB);
    const blind = this.#options.table ? null : stages.find((s) => 'geometry' in s && s.geometry);
    if (blind) {
      const message = `${blind.type} needs the embeddings option, or geometry: 0 to do without`;
      throw new SieveError('INVALID_OPTION', message);
    }
    const encoded = stages.map(encodeStage);
    const count = encoded.reduce((sum, { numbers }) => sum + numbers.length, 0);
    const size = wasm.sieve_chain_size(count);
    if (!size) {
      throw new SieveError('INVALID_OPTION', `a chain may hold 2^23 numbers, not ${count}`);
    }

    // Building it overwrites the resident chain, and may spill into the workspace.
    const staging = address + aligned(size);
    this.#reach(staging + 8 * count);
    this.#residentChain = undefined;
    if (aligned(size) + 8 * count > this.#chainRoom) this.work = 0;
    wasm.sieve_chain_init(address, size);
    for (const { code, numbers } of encoded) {
      this.doubles.set(numbers, staging / 8);
      this.check(wasm.sieve_chain_add(address, code, staging, numbers.length));
    }
    return { stages, bytes: this.bytes.slice(address, address + size), fits: this.vocabSize };
  }

  /**
   * Copies a chain in and, once the row's length is known, makes the workspace fit it.
   * @param {CompiledChain} chain
   */
  useChain(chain) {
    if (chain === this.#residentChain) return;
    const { wasm, vocabSize, length } = this;
    if (vocabSize && chain.fits !== vocabSize) {
      normalizeChain(chain.stages, vocabSize);
      chain.fits = vocabSize;
    }
    this.#residentChain = undefined;
    let room = this.#chainRoom;
    if (chain.bytes.length > room) {
      room = aligned(chain.bytes.length) + PAGE / 8;
      this.work = 0;
    }
    const work = this.chain + room;
    this.#reach(work);
    this.bytes.set(chain.bytes, this.chain);
    if (vocabSize) {
      const table = this.#options.table?.address ?? 0;
      const end =
        work + (wasm.sieve_workspace_size(length, this.chain, this.state, table) || 2 ** 31);
      if (!this.work || end > this.bytes.length) {
        this.#reach(end);
        this.work = wasm.sieve_workspace_init(work, this.bytes.length - work, length, table);
        this.maskNan(false);
      }
    }
    this.#chainRoom = room;
    this.#residentChain = chain;
  }

  /** @param {boolean} always or else only if the sampler was created so */
  maskNan(always) {
    this.wasm.sieve_mask_nan(this.work, always || this.#options.maskNan);
  }

  /**
   * @param {bigint} seed
   * @returns {SavedState}
   */
  firstState(seed) {
    this.wasm.sieve_state_init(this.state, this.#stateSize, this.#options.maxHistory, seed);
    return (this.#residentState = { bytes: new Uint8Array() });
  }

  /** The resident state, to a power of two so that swapping can reuse its views and buffers. */
  stateBytes() {
    const used = this.wasm.sieve_state_used(this.state);
    const size = Math.min(1 << (32 - Math.clz32(used | 255)), this.#stateSize);
    let view = this.#stateViews.get(size);
    if (!view)
      this.#stateViews.set(size, (view = this.bytes.subarray(this.state, this.state + size)));
    return view;
  }

  /** @param {SavedState} state */
  useState(state) {
    const resident = this.#residentState;
    if (state === resident) return;
    if (resident) {
      const bytes = this.stateBytes();
      if (resident.bytes.length === bytes.length) resident.bytes.set(bytes);
      else resident.bytes = bytes.slice();
    }
    this.bytes.set(state.bytes, this.state);
    this.#residentState = state;
  }

  /** @param {number} status a sieve_status */
  check(status) {
    if (status === 0) return;
    if (status === 2) {
      const message = `logit ${this.wasm.sieve_nan_index(this.work)} is NaN; the option nan: 'mask' would skip it`;
      throw new SieveError('NAN_LOGIT', message);
    }
    // Every other status was ruled out by the checks in JS, or comes from the embeddings.
    const address = this.wasm.sieve_status_text(status);
    const text = this.bytes.subarray(address, this.bytes.indexOf(0, address));
    throw new SieveError(
      status === 3 ? 'NO_CANDIDATES' : 'INVALID_OPTION',
      String.fromCharCode(...text),
    );
  }
}
