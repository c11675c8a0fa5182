// Turns conditions into the terms that spell their values.
import { Automaton } from '../regex/automaton.js';
import { EMPTY, NOTHING, TICK, alt, chars, optional, repeat, rule, seq } from '../terms.js';
import { checkOneOrder, placeCounts, planArray } from './arrays.js';
import { EVERY_TYPE, isWholeType } from './conditions.js';
import { unsupported } from './limits.js';
import { numberTerm, plainDecimal } from './numbers.js';
import { planObject } from './objects.js';

/**
 * @typedef {import('../terms.js').Term} Term
 * @typedef {import('./conditions.js').Condition} Condition
 * @typedef {import('./conditions.js').Shape} Shape
 * @typedef {import('./solver.js').Conflict} Conflict
 *
 * @typedef {object} Plan how a shape is written
 * @property {() => Conflict | undefined} [obstacle] why no text of it can be finished
 * @property {() => Term} spell
 */

const MAX_SPACE = 40;
const SPACE = optional(rule(repeat(seq([TICK, chars([9, 10, 13, 13, 32, 32])]), 1), MAX_SPACE));
const TIGHT = { space: EMPTY, comma: seq([', ']), colon: seq([': ']) };
const LOOSE = { space: SPACE, comma: seq([SPACE, ',', SPACE]), colon: seq([SPACE, ':', SPACE]) };

export class Writer {
  /** @type {Map<Shape[], Shape[]>} */
  #choices = new Map();
  /** @type {Map<Shape, Plan>} */
  #plans = new Map();
  /** @type {Map<Shape | Shape[] | string, Term>} */
  #terms = new Map();
  /** @type {Set<Shape>} */
  #writable = new Set();
  /** @type {Set<Shape>} the shapes that are being searched for an obstacle */
  #searching = new Set();
  /** @type {Set<Shape>} the shapes that are being spelled */
  #spelling = new Set();
  /** @type {(() => void)[]} */
  #unspelled = [];
  /** @type {Writer | undefined} */
  #canonical;

  /**
   * @param {import('./solver.js').Solver} solver
   * @param {boolean} [isCanonical] Unique items are compared as text, and so are written by a writer
   *   of their own: a value has one spelling, and a term has no recursion, ticks or `distinct`
   */
  constructor(solver, isCanonical = false) {
    this.solver = solver;
    this.isCanonical = isCanonical;
    this.isLoose = solver.isLoose && !isCanonical;
    this.marks = this.isLoose ? LOOSE : TIGHT;
  }

  get canonical() {
    return (this.#canonical ??= new Writer(this.solver, true));
  }

  /** The term for a whole text. */
  write(/** @type {Condition} */ condition) {
    const term = this.termOf(condition);
    // A queue keeps the stack shallow, however long a chain of references is.
    for (const spell of this.#unspelled) spell();
    return seq([this.marks.space, term]);
  }

  /**
   * The shapes that a value of `condition` is written in.
   * @type {(condition: Condition) => Shape[]}
   */
  shapesOf(condition) {
    const shapes = this.solver.shapesOf(condition, 'narrow');
    let chosen = this.#choices.get(shapes);
    if (!chosen) {
      chosen = shapes;
      // Whoever writes `properties` and no `type` wants an object, though a number would be valid.
      const impliesType = !this.solver.isLoose && shapes.some((shape) => shape.isImplied);
      if (impliesType) chosen = chosen.filter((shape) => !isWholeType(shape));
      if (this.isCanonical)
        chosen = chosen.filter((shape) => !EVERY_TYPE.slice(0, 2).includes(shape));
      chosen = chosen.flatMap((shape) =>
        shape.kind === 'array' ? placeCounts(this.solver, shape) : shape,
      );
      this.#choices.set(shapes, chosen);
    }
    return chosen;
  }

  /** @type {(condition: Condition) => Term} */
  termOf(condition) {
    const shapes = this.shapesOf(condition);
    let term = this.#terms.get(shapes);
    if (!term) {
      const terms = shapes.map((shape) => this.spell(shape));
      if (this.isCanonical) checkOneOrder(this, shapes);
      term = terms.length === 1 ? terms[0] : terms.length > 0 ? rule(alt(terms)) : NOTHING;
      this.#terms.set(shapes, term);
    }
    return term;
  }

  /** @type {(shape: Shape) => Term} */
  spell(shape) {
    let term = this.#terms.get(shape);
    if (term) return term;
    if (this.obstacleIn(shape)) return NOTHING;
    const { spell } = this.#planOf(shape);
    if (this.isCanonical) {
      if (this.#spelling.has(shape))
        throw unsupported(shape.path, 'is recursive, which an item under uniqueItems cannot be');
      this.#spelling.add(shape);
      term = this.solver.nested(shape.path, spell);
    } else if (shape.kind === 'object' || shape.kind === 'array') {
      let body = NOTHING;
      this.#unspelled.push(() => (body = spell()));
      term = rule(() => body, shape.max);
    } else {
      term = spell();
    }
    this.#terms.set(shape, term);
    return term;
  }

  /**
   * Why no value of `condition` can be written, if none can.
   * @type {(condition: Condition, path?: string) => Conflict | undefined}
   */
  obstacleOf(condition, path) {
    let first;
    for (const shape of this.shapesOf(condition)) {
      const obstacle = this.obstacleIn(shape);
      if (!obstacle) return;
      first ??= obstacle;
    }
    const reason = 'the values that it allows, if any, are of no form that a grammar can hold';
    return (
      this.solver.conflictOf(condition, path) ??
      first ?? { path: condition.path ?? path, reason, isUnsupported: true }
    );
  }

  /** @type {(shape: Shape) => Conflict | undefined} */
  obstacleIn(shape) {
    if (this.#writable.has(shape)) return;
    if (this.#searching.has(shape))
      return { path: shape.path, reason: 'it must contain itself, without end' };
    this.solver.spend(1, shape.path);
    this.#searching.add(shape);
    const obstacle =
      this.solver.conflictIn(shape) ??
      this.solver.nested(shape.path, () => this.#planOf(shape).obstacle?.());
    this.#searching.delete(shape);
    if (!obstacle) this.#writable.add(shape);
    return obstacle;
  }

  /**
   * `count` texts of `shape`, or all if it has fewer. A shape with recursion or ticks has none.
   * @type {(shape: Shape, count: number) => string[]}
   */
  examples(shape, count) {
    if (shape.kind === 'string')
      return this.solver.strings.examples(shape, count).map((value) => JSON.stringify(value));
    return this.#textsOf(this.spell(shape), count, shape.path);
  }

  /** @type {(term: Term, count: number, path?: string) => string[]} */
  #textsOf(term, count, path) {
    return new Automaton(term, (steps) => this.solver.spend(steps, path)).examples(count);
  }

  /** @type {(shape: Shape) => Plan} */
  #planOf(shape) {
    const plan = this.#plans.get(shape) ?? this.#plan(shape);
    this.#plans.set(shape, plan);
    return plan;
  }

  /** @type {(shape: Shape) => Plan} */
  #plan(shape) {
    const { solver, isCanonical } = this;
    const { path } = shape;
    switch (shape.kind) {
      case 'object':
        return planObject(this, shape);
      case 'array':
        return planArray(this, shape);
      case 'string':
        return { spell: () => solver.strings.term(shape, isCanonical ? 'nested' : 'free') };
      case 'constants': {
        const spellValue = (/** @type {unknown} */ value) =>
          isCanonical && typeof value === 'number' ? plainDecimal(value) : JSON.stringify(value);
        return { spell: () => rule(alt([...shape.values].map(spellValue))) };
      }
      case 'number': {
        const key = [shape.min, shape.max, shape.steps, shape.avoids].join(' ');
        const term =
          this.#terms.get(key) ??
          numberTerm(shape, isCanonical, (steps) => solver.spend(steps, path));
        this.#terms.set(key, term);
        const isFree =
          shape.steps.every((step) => step === 1) && shape.avoids.length === 0 && !isCanonical;
        const reason = 'none of its numbers has few enough digits to be exact';
        return {
          obstacle: () =>
            isFree || this.#textsOf(term, 1, path).length > 0
              ? undefined
              : { path, reason, isUnsupported: true },
          spell: () => term,
        };
      }
    }
  }
}
