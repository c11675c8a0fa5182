// The sequences that a model holds for its loops, and the choice of one for a text to be read.
import { mustBe } from '../../core/checks.js';
import { SieveError } from '../../core/errors.js';
import { PassEnds } from '../models/pass-ends.js';
import { sharedLength } from './text.js';

/** @import { Row } from '../../core/types.js' */
/** @import { Model, Sequence } from '../models/types.js' */
/** @import { Text } from './text.js' */

/**
 * @param {unknown} rows
 * @param {string} method
 * @returns {Row[]}
 */
function checkRows(rows, method) {
  if (Array.isArray(rows) && typeof rows[0] === 'object') return rows;
  throw mustBe(`what model.${method} returns`, 'an array of rows', rows, 'BAD_LOGITS');
}

/** A sequence, and what it has read, for the many that do not say so themselves. */
export class Slot {
  /** @type {object | undefined} the loop that is using it */
  owner;
  /** @type {number[] | undefined} the array that it last read to its end */
  source;
  /** @type {number[]} */
  #tokens = [];
  #passes = new PassEnds();
  /** False after a call that failed, which may have been half done. */
  #isKnown = true;

  /** @param {Sequence} sequence */
  constructor(sequence) {
    this.sequence = sequence;
  }

  get tokens() {
    return this.sequence.tokens ?? (this.#isKnown ? this.#tokens : []);
  }

  get passEnds() {
    return this.sequence.passEnds ?? this.#passes.ends;
  }

  /** @param {object} owner */
  giveTo(owner) {
    if (this.owner === owner) return;
    this.owner = owner;
    this.source = undefined;
    // Between loops, the program may have called the model directly.
    const { tokens, rewind } = this.sequence;
    if (!tokens) return void (this.#isKnown &&= !rewind);
    this.#passes.cut(sharedLength(tokens, this.#tokens));
    this.#tokens = Array.from(tokens);
  }

  /**
   * How many of a text's first tokens it holds, up to `most`.
   * @param {Text} text
   * @param {number} most
   */
  holds({ tokens, unchanged }, most) {
    return sharedLength(this.tokens, tokens, most, tokens === this.source ? unchanged : 0);
  }

  /** @param {object} owner */
  fork(owner) {
    const copy = new Slot(/** @type {Sequence} */ (this.sequence.fork?.()));
    copy.owner = owner;
    copy.#tokens = Array.from(this.tokens);
    copy.#passes = this.#passes.clone();
    copy.#isKnown = this.#isKnown;
    return copy;
  }

  /** @param {number} length */
  async rewind(length) {
    const { sequence } = this;
    if (length === this.tokens.length && (this.#isKnown || sequence.tokens)) return;
    if (!sequence.rewind) {
      const message = 'the model has read another text, and has no rewind method to forget it';
      throw new SieveError('BAD_STATE', message);
    }
    this.#isKnown = false;
    await sequence.rewind(length);
    this.#isKnown = true;
    this.#tokens.length = length;
    this.#passes.cut(length);
  }

  /**
   * @param {number[]} tokens
   * @param {number} count
   */
  async read(tokens, count) {
    const start = this.tokens.length;
    this.#isKnown = false;
    const rows = checkRows(await this.sequence.read(tokens.slice(), count), 'read');
    this.#passes.add(start, start + tokens.length);
    this.#append(tokens);
    return rows.slice(-count);
  }

  /**
   * @param {Model} model
   * @param {{ slot: Slot, tokens: number[], count: number }[]} reads
   */
  static async readBatch(model, reads) {
    for (const { slot } of reads) slot.#isKnown = false;
    const results = await model.readBatch?.(
      reads.map(({ slot, tokens, count }) => ({ sequence: slot.sequence, tokens, count })),
    );
    return reads.map(({ slot, tokens, count }, i) => {
      const rows = checkRows(results?.[i], 'readBatch').slice(-count);
      if (rows.length < count) {
        const message = `model.readBatch gave ${rows.length} of the ${count} rows asked for`;
        throw new SieveError('BAD_LOGITS', message);
      }
      slot.#append(tokens);
      return rows;
    });
  }

  /** @param {number[]} tokens */
  #append(tokens) {
    for (const token of tokens) this.#tokens.push(token);
    this.#isKnown = true;
  }
}

export class Slots {
  /** @type {Slot[]} the model itself, and then its forks */
  #all;

  /** @param {Model} model */
  constructor(model) {
    this.#all = [new Slot(model)];
  }

  /** @param {object} owner */
  hasAny(owner) {
    return this.#all.some((slot) => slot.owner === owner);
  }

  /**
   * A slot for each text: one that holds the longest part of it, or a fork of that. The owner's
   * other slots are freed.
   * @param {object} owner
   * @param {Text[]} texts just one, for a model that cannot fork
   */
  assign(owner, texts) {
    const [first] = this.#all;
    if (!first.sequence.fork) {
      first.giveTo(owner);
      return [first];
    }
    const bySource = texts.map(({ tokens }) =>
      this.#all.find((slot) => slot.owner === owner && slot.source === tokens),
    );
    const candidates = this.#all.slice();
    /** @type {Set<Slot>} */
    const chosen = new Set();
    texts.forEach((text, i) => {
      let slot = bySource[i] ?? longestMatch(candidates, text);
      const isWanted = chosen.has(slot) || (slot !== bySource[i] && bySource.includes(slot));
      if (isWanted || (slot.owner ?? owner) !== owner) this.#all.push((slot = slot.fork(owner)));
      slot.giveTo(owner);
      chosen.add(slot);
    });
    this.#free((slot) => slot.owner === owner && !chosen.has(slot));
    return [...chosen];
  }

  /**
   * Ends a loop's use of its slots. The first stays filled, since a chat's next turn begins alike.
   * @param {object} owner
   */
  release(owner) {
    const owned = this.#all.filter((slot) => slot.owner === owner);
    if (owned.length === 0) return;
    for (const slot of owned) slot.owner = slot.source = undefined;
    this.#free((slot) => !slot.owner && slot !== owned[0]);
  }

  /**
   * Disposes of forks. The model itself only loses its owner.
   * @param {(slot: Slot) => boolean} isUnused
   */
  #free(isUnused) {
    const [first, ...forks] = this.#all;
    if (isUnused(first)) first.owner = undefined;
    for (const slot of forks.filter(isUnused)) slot.sequence.dispose?.();
    this.#all = [first, ...forks.filter((slot) => !isUnused(slot))];
  }
}

/**
 * @param {Slot[]} slots
 * @param {Text} text
 */
function longestMatch(slots, text) {
  const lengths = slots.map((slot) => slot.holds(text, Infinity));
  return slots[lengths.indexOf(Math.max(...lengths))];
}
