// One reply inside a runtime's own loop, which gives a row at a time and never goes back.
import { arrayKind, mustBe } from '../core/checks.js';
import { untilAborted } from './abort.js';
import { ReplyGrammar } from './grammar.js';
import { both } from './masks.js';
import { ReplyText } from './text.js';

/** @import { Sampler } from '../core/sampler.js' */
/** @import { Logprobs, Row } from '../core/types.js' */
/** @import { Prepared } from './prepare.js' */

/**
 * @typedef {object} Step
 * @property {number} index Which reply of the call.
 * @property {number} position How many of its tokens came before.
 * @property {number} token
 * @property {string | null} text What this token makes final; null with no tokenizer.
 * @property {Float32Array} logits A copy of the row that the token was drawn from.
 * @property {Logprobs | null} logprobs With the `logprobs` key.
 * @property {boolean} wasLimited Whether the token limit has shaped a grammar's text so far.
 */

/** @type {(error: any) => boolean} */
export const isDeadEnd = (error) => error?.code === 'NO_CANDIDATES';

/** @type {(row: any) => Row} */
export const zerosLike = (row) => row.map(() => 0);

export class Reply {
  /** @type {number[]} */
  tokens = [];
  /** It has drawn an end token, or completed a stop string. */
  isEnded = false;
  #request;
  #index;
  #maxTokens;
  #grammar;
  /** A copy of the last row, for `onStep`. */
  #logits = new Float32Array();

  /**
   * @param {Prepared} request
   * @param {object} reply
   * @param {Sampler} reply.sampler which has accepted the prompt
   * @param {readonly number[]} reply.prompt
   * @param {number} reply.index
   * @param {number} reply.maxTokens
   * @param {boolean} [reply.dropLeadingSpace] as the runtime's decoder does
   */
  constructor(request, { sampler, prompt, index, maxTokens, dropLeadingSpace }) {
    const { vocabulary, grammar } = request;
    this.sampler = sampler;
    this.#request = request;
    this.#index = index;
    this.#maxTokens = maxTokens;
    if (!vocabulary) return;
    this.text = new ReplyText({ ...request, vocabulary, prompt, dropLeadingSpace });
    const { opening } = this.text;
    this.#grammar = grammar && new ReplyGrammar({ grammar, vocabulary, opening, maxTokens });
  }

  get wasLimited() {
    return this.#grammar?.wasLimited ?? false;
  }

  /**
   * Draws the next token, which `add` must then be given.
   * @param {Row} row
   * @param {{ mask?: Uint32Array, dtype?: 'f16' }} options `mask` is what `askMask` gave
   */
  draw(row, { mask, dtype }) {
    const own = this.#grammar?.allowed();
    const allowed = both(own, mask);
    const { logprobs, onStep } = this.#request;
    const options = { dtype, logprobs, allowed, allowedWins: Boolean(allowed) };
    let token;
    try {
      token = this.sampler.draw(row, options);
    } catch (error) {
      if (!own || !isDeadEnd(error)) throw error;
      // The runtime has banned all that the grammar allows, so those tokens are all alike.
      token = this.sampler.draw(zerosLike(row), options);
    }
    if (onStep) this.#logits = this.sampler.logits.slice();
    return token;
  }

  /**
   * @param {number} token
   * @param {Logprobs | null} [logprobs]
   */
  add(token, logprobs = this.sampler.logprobs) {
    const { endTokens, vocabulary, onStep } = this.#request;
    this.sampler.commit(token);
    this.#grammar?.push(token);
    this.text?.push(token);
    const ends = this.#grammar && vocabulary ? vocabulary.endTokens : endTokens;
    this.isEnded = ends.includes(token) || Boolean(this.text?.endsInStop());
    const position = this.tokens.push(token) - 1;
    const isLast = this.isEnded || this.tokens.length === this.#maxTokens;
    const text = (isLast ? this.text?.takeRest() : this.text?.takeFinal())?.text ?? null;
    const [index, logits] = [this.#index, this.#logits];
    onStep?.({ index, position, token, text, logits, logprobs, wasLimited: this.wasLimited });
  }
}

/**
 * The user's mask for a reply's next token. It is a copy, since one buffer may serve every reply.
 * After an abort there is none.
 * @param {Pick<Prepared, 'allowed' | 'signal'>} request
 * @param {readonly number[]} tokens
 * @param {number} index
 */
export async function askMask({ allowed, signal }, tokens, index) {
  const mask = allowed && (await untilAborted(allowed([...tokens], { index }), signal));
  if (mask === undefined || mask === null) return undefined;
  if (/^(Int|Uint)32Array$/.test(arrayKind(mask) ?? '')) return Uint32Array.from(mask);
  throw mustBe("allowed's result", 'an Int32Array, a Uint32Array or null', mask);
}
