// A vocabulary's wasm instance. Its memory holds the token index, and then the grammars that were
// used last. Those are only a cache: when it is full they are all dropped, and each is loaded again
// when it is next needed. So a grammar or a matcher owns no wasm memory, and cannot leak any.
import { SieveError } from '../core/errors.js';
import { cannotCompile, inlinedBytes } from '../core/inlined.js';
import { CONTROL_TOKEN, END_TOKEN, OK, OUT_OF_MEMORY, UNSPELLABLE } from '../generated/abi.js';
import * as inlined from '../generated/grammar-wasm.js';

/** @import { Vocabulary } from '../core/types.js' */

/**
 * A program, its room for states, and where its last load put it.
 * @typedef {{ program: Uint32Array, spare: number, load: number, address: number }} Block
 */

/**
 * @typedef {{ block: Block, maxTokens: number }} Reply `maxTokens` is 0 for no limit
 */

/**
 * A reply so far. Positions never change their tokens, so matchers share them.
 * @typedef {object} Position
 * @property {Position | undefined} previous
 * @property {number} token the last one
 * @property {number} length
 * @property {boolean} wasLimited the limit ruled out a token at an earlier position
 * @property {boolean} isLimited it has done so at this one
 * @property {number} state the C's name for this reply, while the next two are as they were
 * @property {number} clearings
 * @property {number} load
 */

const PAGE = 1 << 16;
const MiB = 1 << 20;
/** A grammar's room for states: at first, once it has filled that often, and when one step needs more. */
const SPARE = { first: MiB, usual: 16 * MiB, most: 256 * MiB };
const MAX_FORCED_BYTES = 4096;
/** The words of a sieve_grammar_matcher. */
const [TOKENS, CAPACITY, MAX_TOKENS, LENGTH, WAS_LIMITED, STATE, CLEARINGS] = [0, 1, 2, 3, 4, 5, 6];

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
/** @param {number} size */
const aligned = (size) => Math.ceil(size / 64) * 64;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {WeakMap<Vocabulary, Engine>} */
const engines = new WeakMap();

/**
 * @param {Vocabulary} vocabulary
 * @param {WebAssembly.Module} [module]
 */
export async function engineFor(vocabulary, module) {
  try {
    module ??= await (compiled ??= WebAssembly.compile(inlinedBytes(inlined)));
  } catch (error) {
    throw cannotCompile(error);
  }
  const engine = engines.get(vocabulary) ?? new Engine(vocabulary, module);
  engines.set(vocabulary, engine);
  return engine;
}

/** @param {unknown} [cause] */
const outOfMemory = (cause) =>
  new SieveError('OUT_OF_MEMORY', 'the grammar needs more WebAssembly memory than it can have', {
    cause,
  });

const noText = () =>
  new SieveError(
    'INVALID_OPTION',
    'no text of up to a million bytes both matches the grammar and can be spelt in this vocabulary',
  );

/** @type {(program: Uint32Array) => Block} */
export const blockOf = (program) => ({
  program,
  spare: Math.max(SPARE.first, 8 * program.byteLength),
  load: 0,
  address: 0,
});

/** @type {(previous?: Position, token?: number) => Position} */
export const positionAfter = (previous, token = -1) => ({
  previous,
  token,
  length: previous ? previous.length + 1 : 0,
  wasLimited: Boolean(previous?.wasLimited || previous?.isLimited),
  isLimited: false,
  state: 0,
  clearings: 0,
  load: 0,
});

/** @param {WebAssembly.Module} module */
function instantiate(module) {
  try {
    const memory = new WebAssembly.Memory({ initial: 2, maximum: 16384 });
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    if (!exports.sieve_grammar_init) throw new TypeError('it lacks the functions');
    return { memory, c: /** @type {Record<string, any>} */ (exports) };
  } catch (cause) {
    if (cause instanceof WebAssembly.CompileError) throw cannotCompile(cause);
    if (cause instanceof RangeError) throw outOfMemory(cause);
    const message = `module must be logit-sieve/grammar.wasm, compiled (${cause})`;
    throw new SieveError('INVALID_OPTION', message, { cause });
  }
}

export class Engine {
  #memory;
  #c;
  #bytes = new Uint8Array();
  #words = new Uint32Array();
  /** Addresses: the index, the matcher of the call in hand, what that returns, and the grammars. */
  #index;
  #matcher;
  #result;
  #output;
  #firstBlock;
  #free;
  #cacheSize = 16 * MiB;
  /** Loads are numbered. The grammars of those before `#firstLoad` have been dropped. */
  #firstLoad = 1;
  #nextLoad = 1;

  /**
   * @param {Vocabulary} vocabulary
   * @param {WebAssembly.Module} module
   */
  constructor(vocabulary, module) {
    ({ memory: this.#memory, c: this.#c } = instantiate(module));
    this.maskWords = Math.ceil(vocabulary.size / 32);
    this.#index = aligned(this.#c.__heap_base.value);
    this.indexBytes = this.#buildIndex(vocabulary);
    this.#matcher = this.#index + aligned(this.indexBytes);
    this.#result = this.#matcher + 32;
    this.#output = this.#matcher + 64;
    this.#firstBlock = this.#output + aligned(Math.max(4 * this.maskWords, MAX_FORCED_BYTES));
    this.#free = this.#firstBlock;
  }

  get memoryBytes() {
    return this.#bytes.length;
  }

  /**
   * Builds the index after the tokens that it is made from, and then moves it over them.
   * @param {Vocabulary} vocabulary
   */
  #buildIndex({ size: count, data, offsets, controlTokens, endTokens }) {
    const list = this.#index;
    const starts = list + 16;
    const order = starts + 4 * (count + 1);
    const kinds = order + 8 * count;
    const text = kinds + count;
    const block = aligned(text + data.length);
    this.#reach(block);
    this.#words.set([count, text, starts, kinds], list / 4);
    this.#words.set(offsets.subarray(0, count + 1), starts / 4);
    this.#bytes.set(data, text);
    for (const id of controlTokens) this.#bytes[kinds + id] = CONTROL_TOKEN;
    for (const id of endTokens) this.#bytes[kinds + id] = END_TOKEN;

    const size = this.#c.sieve_token_index_size(list, order);
    if (!size) throw new SieveError('UNSUPPORTED', "the vocabulary's tokens have too many bytes");
    this.#reach(block + size);
    this.#c.sieve_token_index_init(block, size, list, order);
    this.#bytes.copyWithin(this.#index, block, block + size);
    return size;
  }

  /** @param {number} end */
  #reach(end) {
    if (end <= this.#bytes.length) return;
    try {
      this.#memory.grow(Math.max(0, Math.ceil((end - this.#memory.buffer.byteLength) / PAGE)));
    } catch (error) {
      throw outOfMemory(error);
    }
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#words = new Uint32Array(this.#memory.buffer);
  }

  /** @param {Block} block */
  #load(block) {
    const { program } = block;
    const programBytes = aligned(program.byteLength);
    const copyProgram = () => {
      this.#reach(this.#free + programBytes);
      this.#words.set(program, this.#free / 4);
    };
    copyProgram();
    const size = aligned(this.#c.sieve_grammar_size(this.#free, program.length) + block.spare);
    // Room for a few of this size, so that two in use do not keep dropping each other.
    this.#cacheSize = Math.max(this.#cacheSize, Math.min(3 * size, SPARE.most));
    if (this.#free + programBytes + size > this.#firstBlock + this.#cacheSize) {
      this.#firstLoad = this.#nextLoad;
      this.#free = this.#firstBlock;
      copyProgram();
    }
    const address = this.#free + programBytes;
    this.#reach(address + size);
    this.#c.sieve_grammar_init(address, size, this.#index, this.#free, program.length);
    this.#free = address + size;
    block.address = address;
    block.load = this.#nextLoad++;
  }

  /**
   * Writes the C's matcher for a position, and its tokens if the C must read them again.
   * @param {Reply} reply
   * @param {Position} position
   */
  #writeMatcher({ block, maxTokens }, position) {
    const clearings = this.#c.sieve_grammar_clearings(block.address);
    const isKnown = position.load === block.load && position.clearings === clearings;
    const { length } = position;
    this.#reach(this.#free + 4 * (length + 1));
    const words = this.#words;
    const at = this.#matcher / 4;
    for (let last = position; !isKnown && last.previous; last = last.previous) {
      words[this.#free / 4 + last.length - 1] = last.token;
    }
    words[at + TOKENS] = this.#free;
    words[at + CAPACITY] = length + 1;
    words[at + MAX_TOKENS] = maxTokens;
    words[at + LENGTH] = length;
    words[at + WAS_LIMITED] = 0;
    words[at + STATE] = isKnown ? position.state : 0;
    words[at + CLEARINGS] = clearings;
    return clearings;
  }

  /**
   * Calls one of the C's functions of a matcher. If that ran short of room, the grammar gets more.
   * @param {Function} call
   * @param {Reply} reply
   * @param {Position} position
   * @param {number} argument
   * @param {Position} [next] where the call goes, if it succeeds and that is not `position`
   * @returns {boolean} whether it succeeded
   */
  #run(call, reply, position, argument, next = position) {
    const { block } = reply;
    if (block.load < this.#firstLoad) this.#load(block);
    const clearings = this.#writeMatcher(reply, position);
    const at = this.#matcher / 4;
    const status = call(block.address, this.#matcher, argument, MAX_FORCED_BYTES, this.#result);
    if (status === UNSPELLABLE) throw noText();
    if (status === OUT_OF_MEMORY) {
      block.load = 0;
      if (block.spare >= SPARE.most) throw outOfMemory();
      block.spare = Math.min(4 * block.spare, SPARE.most);
      return this.#run(call, reply, position, argument, next);
    }
    position.isLimited ||= this.#words[at + WAS_LIMITED] > 0;
    const reached = status === OK ? next : position;
    reached.load = block.load;
    reached.clearings = this.#words[at + CLEARINGS];
    reached.state = this.#words[at + STATE];
    if (reached.clearings > clearings && block.spare < SPARE.usual) {
      block.load = 0;
      block.spare *= 4;
    }
    return status === OK;
  }

  /** @type {(reply: Reply, position: Position, mask: Uint32Array) => void} */
  writeMask(reply, position, mask) {
    this.#run(this.#c.sieve_grammar_allowed, reply, position, this.#output);
    mask.set(this.#words.subarray(this.#output / 4, this.#output / 4 + mask.length));
  }

  /** @type {(reply: Reply, position: Position, token: number) => boolean} */
  allows(reply, position, token) {
    return this.#run(this.#c.sieve_grammar_allows, reply, position, token);
  }

  /**
   * The position after a token, if that is allowed.
   * @type {(reply: Reply, position: Position, token: number) => Position | undefined}
   */
  accept(reply, position, token) {
    const next = positionAfter(position, token);
    return this.#run(this.#c.sieve_grammar_accept, reply, position, token, next) ? next : undefined;
  }

  /** @type {(reply: Reply, position: Position) => boolean} */
  isComplete(reply, position) {
    this.#run(this.#c.sieve_grammar_is_complete, reply, position, this.#result);
    return this.#bytes[this.#result] > 0;
  }

  /** @type {(reply: Reply, position: Position) => number} */
  tokensNeeded(reply, position) {
    this.#run(this.#c.sieve_grammar_tokens_needed, reply, position, this.#result);
    return this.#words[this.#result / 4];
  }

  /** @type {(reply: Reply, position: Position) => string} */
  forcedText(reply, position) {
    this.#run(this.#c.sieve_grammar_forced_text, reply, position, this.#output);
    const length = this.#words[this.#result / 4];
    return decoder.decode(this.#bytes.subarray(this.#output, this.#output + length));
  }
}
