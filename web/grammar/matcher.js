import { MAX_VOCAB, checkInteger, checkToken, describe } from '../core/checks.js';
import { SieveError } from '../core/errors.js';

/** @import { Vocabulary } from '../core/types.js' */
/** @import { Engine, Position, Reply } from './engine.js' */

/** One reply's way through a grammar. It holds no wasm memory, so there is nothing to dispose of. */
export class Matcher {
  #engine;
  #vocabulary;
  #reply;
  #position;
  /** @type {Uint32Array | undefined} */
  #mask;

  /**
   * Use `grammar.matcher()`.
   * @param {Engine} engine
   * @param {Vocabulary} vocabulary
   * @param {Reply} reply
   * @param {Position} position
   */
  constructor(engine, vocabulary, reply, position) {
    this.#engine = engine;
    this.#vocabulary = vocabulary;
    this.#reply = reply;
    this.#position = position;
  }

  /** How many tokens have been accepted. */
  get length() {
    return this.#position.length;
  }

  /** The text so far is a whole match. */
  get isComplete() {
    return this.#engine.isComplete(this.#reply, this.#position);
  }

  /** An end token has been accepted. Only end tokens may follow. */
  get isEnded() {
    return this.#vocabulary.endTokens.includes(this.#position.token);
  }

  /** When one of the accepted tokens was chosen, `maxTokens` had ruled out some other. */
  get wasLimited() {
    return this.#position.wasLimited;
  }

  /**
   * A bit for each token that may come next, as `sampler.sample` takes them. The array is this
   * matcher's own, and the next call writes it again.
   * @returns {Uint32Array}
   */
  allowed() {
    this.#mask ??= new Uint32Array(this.#engine.maskWords);
    this.#engine.writeMask(this.#reply, this.#position, this.#mask);
    return this.#mask;
  }

  /**
   * Whether `allowed()` has this token, for much less work.
   * @param {number | bigint} token
   */
  allows(token) {
    return this.#engine.allows(this.#reply, this.#position, checkId(token));
  }

  /** @param {number | bigint} token one that is allowed */
  accept(token) {
    const id = checkId(token);
    const next = this.#engine.accept(this.#reply, this.#position, id);
    if (!next) {
      const text = describe(new TextDecoder().decode(this.#vocabulary.bytes(id)));
      const message = `the grammar does not allow token ${id}, ${text}, at position ${this.length}`;
      throw new SieveError('BAD_TOKEN', message);
    }
    this.#position = next;
  }

  /** @param {number} length how many of the accepted tokens to keep */
  rewind(length) {
    checkInteger('length', length, 0, this.length);
    while (this.length > length) this.#position = /** @type {Position} */ (this.#position.previous);
  }

  clone() {
    return new Matcher(this.#engine, this.#vocabulary, this.#reply, this.#position);
  }

  /** The text that must come next, up to 4,096 bytes of it. It is empty inside a character. */
  forcedText() {
    return this.#engine.forcedText(this.#reply, this.#position);
  }
}

/** @param {number | bigint} token */
const checkId = (token) => checkToken('token', token, MAX_VOCAB, 'BAD_TOKEN');
