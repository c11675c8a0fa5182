import { checkInteger, checkKeys } from '../core/checks.js';
import { SieveError } from '../core/errors.js';
import { blockOf, engineFor, positionAfter } from './engine.js';
import { Matcher } from './matcher.js';
import { programOf } from './program.js';

/** @import { Vocabulary } from '../core/types.js' */
/** @import { Engine } from './engine.js' */

/** The C counts in 32 bits, and no reply comes near this. */
const LONGEST_REPLY = 2 ** 30;

/**
 * @param {Vocabulary} vocabulary
 * @param {import('./terms.js').Term} term
 * @param {WebAssembly.Module} [module]
 */
export async function termGrammar(vocabulary, term, module) {
  const program = programOf(term);
  return new Grammar(await engineFor(vocabulary, module), vocabulary, program);
}

/** The texts that a reply may be. Any number of replies can share it. */
export class Grammar {
  #engine;
  #vocabulary;
  #block;
  /** @type {number | undefined} */
  #minTokens;

  /**
   * Use `createGrammar`.
   * @param {Engine} engine
   * @param {Vocabulary} vocabulary
   * @param {Uint32Array} program
   */
  constructor(engine, vocabulary, program) {
    this.#engine = engine;
    this.#vocabulary = vocabulary;
    this.#block = blockOf(program);
    // Throws if no text matches.
    engine.isComplete({ block: this.#block, maxTokens: 0 }, positionAfter());
  }

  /** The least `maxTokens` that `matcher` takes: the tokens of the shortest text, and an end token. */
  get minTokens() {
    const reply = { block: this.#block, maxTokens: 0 };
    return (this.#minTokens ??= this.#engine.tokensNeeded(reply, positionAfter()));
  }

  /** The grammar as `sieve_grammar_init` takes it, in C. It is the same for every vocabulary. */
  get program() {
    return this.#block.program.slice();
  }

  /**
   * @param {{ maxTokens?: number | null }} [options] `maxTokens` counts the end token. The text is
   *   always complete in time.
   */
  matcher(options = {}) {
    checkKeys('options', options, ['maxTokens']);
    const limit = options.maxTokens ?? Infinity;
    if (limit !== Infinity) checkInteger('maxTokens', limit, 0, Number.MAX_SAFE_INTEGER);
    const reply = { block: this.#block, maxTokens: limit < LONGEST_REPLY ? limit : 0 };
    const start = positionAfter();
    if (limit < LONGEST_REPLY && limit < this.#engine.tokensNeeded(reply, start)) {
      const message = `no text fits in a maxTokens of ${limit}: it must be at least ${this.minTokens}`;
      throw new SieveError('INVALID_OPTION', message);
    }
    return new Matcher(this.#engine, this.#vocabulary, reply, start);
  }
}
