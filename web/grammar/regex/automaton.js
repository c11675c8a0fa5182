// A nondeterministic automaton for an expression with assertions, built as far as it is asked for.
// A state is what is left to match. A look-ahead runs beside the rest of the match, so look-aheads
// at the start give the intersection of patterns, and negative ones their complement.
import { graph } from '../terms.js';
import { findKind } from './expressions.js';
import { ANY_TEXT } from './parse.js';
import {
  EVERY_CHARACTER,
  SURROGATES,
  contains,
  difference,
  intersection,
  only,
  pointOf,
  pointsOf,
  union,
} from './ranges.js';

/**
 * @typedef {import('../terms.js').Ranges} Ranges
 * @typedef {import('../terms.js').Term} Term
 * @typedef {import('./parse.js').Expression} Expression
 * @typedef {{ kind: 'end' }
 *   | { kind: 'then', expression: Expression, progress: number, next: State }
 *   | { kind: 'all' | 'none', parts: State[] }} Remainder
 *   `progress` counts the rounds of a repeat or the parts of a sequence, or is a state of a graph
 * @typedef {Remainder & { id: number, expansions: Expansion[] }} State
 * @typedef {{ moves: [Ranges, State][], accepts: boolean }} Expansion
 */

// What precedes a position, which is all that ^ and \b need to know.
const [AFTER_OTHER, AFTER_WORD, AT_START] = [0, 1, 2];

export class Automaton {
  /** @type {Map<string, State>} */
  #states = new Map();
  /** @type {Map<Expression, number>} */
  #expressionIds = new Map();
  #spend;
  #end;
  #anything;
  #start;
  #word;

  /**
   * @param {Expression} expression which a text must match whole
   * @param {(steps: number) => void} spend
   */
  constructor(expression, spend) {
    const boundary = findKind(expression, ['boundary']);
    this.#word = boundary?.kind === 'boundary' ? boundary.word.ranges : [];
    this.#spend = spend;
    this.#end = this.#intern('end', { kind: 'end' });
    this.#anything = this.#then(ANY_TEXT, this.#end);
    this.#start = this.#then(expression, this.#end);
  }

  /** @param {string} text */
  matches(text) {
    let states = new Set([this.#start]);
    let before = AT_START;
    for (const character of text) {
      const point = pointOf(character);
      const moves = [...states].flatMap((state) => this.#expand(state, before).moves);
      if (moves.length === 0) return false;
      this.#spend(moves.length / 8);
      states = new Set(moves.filter(([set]) => contains(set, point)).map(([, next]) => next));
      before = contains(this.#word, point) ? AFTER_WORD : AFTER_OTHER;
    }
    return [...states].some((state) => this.#expand(state, before).accepts);
  }

  /**
   * The shortest texts that match: `count` of them, or all if there are fewer.
   * @param {number} count
   */
  examples(count, maxLength = Infinity) {
    /** @type {Set<string>} */
    const found = new Set();
    /** @type {Map<Expansion, Set<string>>} no state needs more than `count` ways to reach it */
    const ways = new Map();
    const queue = [{ from: this.#expand(this.#start, AT_START), text: '', length: 0 }];
    for (const { from, text, length } of queue) {
      if (from.accepts && found.add(text).size >= count) break;
      if (length >= maxLength) continue;
      for (const [set, to] of this.#edges(from)) {
        const texts = ways.get(to) ?? new Set();
        ways.set(to, texts);
        for (const point of pointsOf(difference(set, SURROGATES))) {
          if (texts.size >= count) break;
          this.#spend(1 + length / 64);
          const longer = text + String.fromCodePoint(point);
          if (!texts.has(longer)) queue.push({ from: to, text: longer, length: length + 1 });
          texts.add(longer);
        }
      }
    }
    return [...found];
  }

  /**
   * @param {(set: Ranges) => Term} spell gives the term for one character of a set
   * @param {number} [maxLength] the states that only longer texts reach are left out
   */
  toTerm(spell, maxLength = Infinity) {
    const lengths = [0];
    const numbers = new Map([[this.#expand(this.#start, AT_START), 0]]);
    /** @type {import('../terms.js').GraphState[]} */
    const states = [];
    for (const from of numbers.keys()) {
      /** @type {[Term, number][]} */
      const edges = [];
      const length = lengths[states.length];
      for (const [set, to] of length < maxLength ? this.#edges(from) : []) {
        if (!numbers.has(to)) numbers.set(to, lengths.push(length + 1) - 1);
        edges.push([spell(set), /** @type {number} */ (numbers.get(to))]);
      }
      states.push({ edges, accepts: from.accepts });
    }
    return graph(states);
  }

  /** @type {(from: Expansion) => [Ranges, Expansion][]} */
  #edges({ moves }) {
    this.#spend(moves.length);
    if (this.#word.length === 0)
      return moves.map(([set, to]) => [set, this.#expand(to, AFTER_OTHER)]);
    return moves.flatMap(([set, to]) => [
      [difference(set, this.#word), this.#expand(to, AFTER_OTHER)],
      [intersection(set, this.#word), this.#expand(to, AFTER_WORD)],
    ]);
  }

  /** @type {(key: string, remainder: Remainder) => State} */
  #intern(key, remainder) {
    let state = this.#states.get(key);
    if (!state) {
      this.#spend(4);
      state = Object.assign(remainder, { id: this.#states.size, expansions: [] });
      this.#states.set(key, state);
    }
    return state;
  }

  /** @type {(expression: Expression, next: State, progress?: number) => State} */
  #then(expression, next, progress = 0) {
    if (expression.kind === 'seq' && progress === expression.terms.length) return next;
    const ids = this.#expressionIds;
    if (!ids.has(expression)) ids.set(expression, ids.size);
    const key = `${ids.get(expression)} ${progress} ${next.id}`;
    return this.#intern(key, { kind: 'then', expression, progress, next });
  }

  /** @type {(kind: 'all' | 'none', states: State[]) => State} */
  #join(kind, states) {
    const flat =
      kind === 'all'
        ? states.flatMap((state) => (state.kind === 'all' ? state.parts : state))
        : states;
    const parts = [...new Set(flat)].filter((state) => kind === 'none' || state !== this.#anything);
    this.#spend(1 + parts.length);
    if (parts.length === 0) return this.#anything;
    if (parts.length === 1 && kind === 'all') return parts[0];
    parts.sort((a, b) => a.id - b.id);
    return this.#intern(kind + parts.map(({ id }) => id), { kind, parts });
  }

  /** @type {(state: State, before: number) => Expansion} */
  #expand(state, before) {
    if (state.expansions[before]) return state.expansions[before];
    let expansion;
    if ('parts' in state) {
      const parts = state.parts.map((part) => this.#expand(part, before));
      expansion =
        state.kind === 'all' ? parts.reduce((a, b) => this.#both(a, b)) : this.#neither(parts);
    } else {
      expansion = this.#follow(state, before);
    }
    /** @type {Map<State, Ranges>} */
    const sets = new Map();
    for (const [set, to] of expansion.moves) {
      const earlier = sets.get(to);
      sets.set(to, earlier ? union([earlier, set]) : set);
    }
    expansion.moves = Array.from(sets, ([to, set]) => [set, to]);
    return (state.expansions[before] = expansion);
  }

  /** @type {(a: Expansion, b: Expansion) => Expansion} */
  #both(a, b) {
    /** @type {Expansion['moves']} */
    const moves = [];
    for (const [setA, toA] of a.moves) {
      for (const [setB, toB] of b.moves) {
        this.#spend((setA.length + setB.length) / 16);
        const set = intersection(setA, setB);
        if (set.length > 0) moves.push([set, this.#join('all', [toA, toB])]);
      }
    }
    return { moves, accepts: a.accepts && b.accepts };
  }

  /**
   * Splits the characters by the states that each leads to, since all of those must fail.
   * @type {(parts: Expansion[]) => Expansion}
   */
  #neither(parts) {
    /** @type {[Ranges, State[]][]} */
    let groups = [[EVERY_CHARACTER, []]];
    for (const [set, to] of parts.flatMap(({ moves }) => moves)) {
      /** @type {typeof groups} */
      const split = [];
      for (const [group, targets] of groups) {
        this.#spend(1 + (group.length + set.length + targets.length) / 16);
        split.push([difference(group, set), targets]);
        if (to !== this.#anything) split.push([intersection(group, set), [...targets, to]]);
      }
      groups = split.filter(([group]) => group.length > 0);
    }
    return {
      moves: groups.map(([set, targets]) => [set, this.#join('none', targets)]),
      accepts: !parts.some(({ accepts }) => accepts),
    };
  }

  /**
   * Follows every way on from `first` up to the next character. The look-aheads that a way has
   * passed are its `condition`.
   * @type {(first: State, before: number) => Expansion}
   */
  #follow(first, before) {
    /** @type {Expansion} */
    const result = { moves: [], accepts: false };
    const ways = new Map([[`${first.id} ${this.#anything.id}`, [first, this.#anything]]]);
    for (const [state, condition] of ways.values()) {
      const go = (/** @type {State} */ to, along = condition) => {
        this.#spend(2);
        ways.set(`${to.id} ${along.id}`, [to, along]);
      };
      const arrive = (/** @type {Expansion} */ found) => {
        if (condition !== this.#anything)
          found = this.#both(found, this.#expand(condition, before));
        for (const move of found.moves) result.moves.push(move);
        result.accepts ||= found.accepts;
      };
      if (state.kind !== 'then') {
        arrive({ moves: [], accepts: true });
        continue;
      }
      const { expression, progress, next } = state;
      const later = (/** @type {number} */ step) => this.#then(expression, next, step);
      const lookFor = (/** @type {State} */ found, /** @type {boolean} */ isNegated) => {
        go(next, this.#join('all', [condition, isNegated ? this.#join('none', [found]) : found]));
      };
      switch (expression.kind) {
        case 'chars':
          arrive({ moves: [[expression.ranges, next]], accepts: false });
          break;
        case 'text': {
          const [character] = expression.text.slice(progress, progress + 2);
          if (!character) go(next);
          else
            arrive({
              moves: [[only(character), later(progress + character.length)]],
              accepts: false,
            });
          break;
        }
        case 'seq':
          go(this.#then(expression.terms[progress], later(progress + 1)));
          break;
        case 'alt':
          for (const branch of expression.terms) go(this.#then(branch, next));
          break;
        case 'repeat': {
          const { term, min, max } = expression;
          const rounds = max === Infinity ? Math.min(progress + 1, min) : progress + 1;
          if (progress >= min) go(next);
          if (progress < max) go(this.#then(term, later(rounds)));
          break;
        }
        case 'graph':
          if (expression.states[progress].accepts) go(next);
          for (const [term, to] of expression.states[progress].edges)
            go(this.#then(term, later(to)));
          break;
        case 'rule':
          go(this.#then(/** @type {Term} */ (expression.body), next));
          break;
        case 'start':
          if (before === AT_START) go(next);
          break;
        case 'boundary':
          lookFor(
            this.#then(expression.word, this.#anything),
            (before === AFTER_WORD) !== expression.isNegated,
          );
          break;
        case 'ahead':
          lookFor(
            this.#then(expression.term, expression.isWhole ? this.#end : this.#anything),
            expression.isNegated,
          );
      }
    }
    return result;
  }
}
