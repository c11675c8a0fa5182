// Turns a term into the program that include/sieve_grammar.h describes.
import { SieveError } from '../core/errors.js';
import {
  MAX_NODES,
  NODE_CALL,
  NODE_CHAR,
  NODE_DISTINCT,
  NODE_END,
  NODE_FORK,
  NODE_IF_ANY_LEFT,
  NODE_SET,
  NODE_TICK,
  PROGRAM_VERSION,
  TEXT_END,
  UNLIMITED,
} from '../generated/abi.js';
import { NOTHING, TICK, optional, repeat, rule, seq } from './terms.js';

/** @import { GraphState, Ranges, Term } from './terms.js' */

/**
 * @typedef {object} Rule
 * @property {Term | (() => Term)} body
 * @property {number} maxTicks
 * @property {Rule} [caller] of a `distinct`'s rule
 * @property {Set<string[]>} [except] of the `distinct`s in it
 * @property {Map<Term, number>} [distincts] the rule of each of their terms
 */

/** A repeat with more optional turns than this counts them, and is written once. */
const MOST_COPIES = 8;
const HEADER_WORDS = 3;

const tooLarge = () =>
  new SieveError(
    'UNSUPPORTED',
    `the grammar is too large: it may have ${MAX_NODES} characters, classes and branches`,
  );

/**
 * @param {Term} root
 * @returns {Uint32Array}
 */
export const programOf = (root) => new ProgramWriter().write(root);

class ProgramWriter {
  /** @type {number[]} Three words each. Node 0 ends a rule, and node 1 leads nowhere. */
  #nodes = [NODE_END, 0, 0, NODE_FORK, 1, 1];
  /** @type {Rule[]} */
  #rules = [];
  /** @type {Map<Term, number>} */
  #ruleOf = new Map();
  /** @type {number[]} The lists, of which the first is empty. */
  #lists = [0];
  /** @type {Map<Ranges | Set<string[]>, number>} */
  #listOf = new Map();

  /** @param {Term} root */
  write(root) {
    const [nodes, rules] = [this.#nodes, this.#rules];
    rules.push({ body: root, maxTicks: Infinity });
    const starts = [];
    // Writing a rule may add others.
    for (const rule of rules) starts.push(this.#emit(bodyOf(rule), 0, rule));

    const rulesAt = HEADER_WORDS + nodes.length;
    const listsAt = rulesAt + 3 * rules.length;
    const texts = rules.map(({ caller }) => (caller?.except ? this.#textList(caller.except) : 0));
    const program = new Uint32Array(listsAt + this.#lists.length);
    program.set([PROGRAM_VERSION, nodes.length / 3, rules.length]);
    program.set(nodes, HEADER_WORDS);
    program.set(this.#lists, listsAt);
    for (let at = HEADER_WORDS; at < rulesAt; at += 3) {
      if (program[at] === NODE_SET) program[at + 2] += listsAt;
    }
    for (let i = 0, at = rulesAt; i < rules.length; i++) {
      program[at++] = starts[i];
      program[at++] = Math.min(rules[i].maxTicks, UNLIMITED);
      program[at++] = listsAt + texts[i];
    }
    return program;
  }

  /**
   * Writes the nodes of a term, which go on to `next`, and returns the first of them.
   * @param {Term} term
   * @param {number} next
   * @param {Rule} within
   * @returns {number}
   */
  #emit(term, next, within) {
    switch (term.kind) {
      case 'text':
        for (let end = term.text.length; end > 0; end--) {
          const pair = term.text.codePointAt(end - 2) ?? 0;
          const code = pair > 0xffff ? pair : term.text.charCodeAt(end - 1);
          if (code > 0xffff) end--;
          next = this.#node(NODE_CHAR, next, code);
        }
        return next;
      case 'chars':
        return this.#node(NODE_SET, next, this.#rangeList(term.ranges));
      case 'seq':
        for (let i = term.terms.length; i-- > 0;) next = this.#emit(term.terms[i], next, within);
        return next;
      case 'alt':
        return this.#either(term.terms.map((one) => this.#emit(one, next, within)));
      case 'repeat':
        return this.#emitRepeat(term, next, within);
      case 'graph':
        return this.#emitGraph(term.states, next, within);
      case 'tick':
        return within.maxTicks < UNLIMITED ? this.#node(NODE_TICK, next, 0) : next;
      case 'rule':
        return this.#emitCall(term, next, within);
      case 'distinct':
        return this.#emitDistinct(term, next, within);
    }
  }

  /** @type {(term: Term & { kind: 'repeat' }, next: number, within: Rule) => number} */
  #emitRepeat({ term, min, max }, next, within) {
    if (min > max) return this.#emit(NOTHING, next, within);
    const isCopied = min > 1 || (max > 1 && max < Infinity);
    if (isCopied && !within.caller && canBeRule(term)) {
      const mayBeEmpty = matchesEmpty(term);
      if (mayBeEmpty) min = 0;
      else if (term.kind !== 'chars' && term.kind !== 'rule') term = rule(term);
      if (max < Infinity && (mayBeEmpty || max - min > MOST_COPIES)) {
        const turns = rule(repeat(seq([TICK, term]), 1), max - min);
        next = this.#emit(optional(turns), next, within);
        max = min;
      }
    }
    if ((max < Infinity ? max : min) > MAX_NODES) throw tooLarge();

    let first = next;
    if (max === Infinity) {
      const loop = this.#node(NODE_FORK, next, 0);
      const turn = (this.#nodes[3 * loop + 2] = this.#emit(term, loop, within));
      first = min-- > 0 ? turn : loop;
    } else {
      for (let i = min; i < max; i++) {
        first = this.#node(NODE_FORK, next, this.#emit(term, first, within));
      }
    }
    for (let i = 0; i < min; i++) first = this.#emit(term, first, within);
    return first;
  }

  /** @type {(states: GraphState[], next: number, within: Rule) => number} */
  #emitGraph(states, next, within) {
    // Each state is a fork, whose branches are filled in once every state has its node.
    const forks = states.map(() => this.#node(NODE_FORK, 1, 1));
    states.forEach(({ edges, accepts }, i) => {
      const ways = edges.map(([term, to]) => this.#emit(term, forks[to], within));
      if (accepts) ways.push(next);
      this.#nodes[3 * forks[i] + 2] = ways.pop() ?? 1;
      this.#nodes[3 * forks[i] + 1] = this.#either(ways);
    });
    return forks[0] ?? 1;
  }

  /** @type {(term: Term & { kind: 'rule' }, next: number, within: Rule) => number} */
  #emitCall(term, next, within) {
    if (within.caller) {
      if (term.maxTicks < Infinity) {
        throw new SieveError('UNSUPPORTED', 'a text that must not repeat has a count inside it');
      }
      return this.#emit(bodyOf(term), next, { ...within, maxTicks: Infinity });
    }
    let index = this.#ruleOf.get(term);
    if (index === undefined) {
      index = this.#rules.push({ body: term.body, maxTicks: term.maxTicks }) - 1;
      this.#ruleOf.set(term, index);
    }
    return this.#node(NODE_CALL, next, index);
  }

  /** @type {(term: Term & { kind: 'distinct' }, next: number, within: Rule) => number} */
  #emitDistinct({ term, lead, except }, next, within) {
    if (except.length > 0) (within.except ??= new Set()).add(except);
    let index = (within.distincts ??= new Map()).get(term);
    if (index === undefined) {
      const { body, maxTicks } = term.kind === 'rule' ? term : { body: term, maxTicks: Infinity };
      index = this.#rules.push({ body, maxTicks, caller: within }) - 1;
      within.distincts.set(term, index);
    }
    const call = this.#node(NODE_DISTINCT, next, index);
    const first = this.#emit(lead, call, within);
    return first === call ? call : this.#node(NODE_IF_ANY_LEFT, first, index);
  }

  /** @param {number[]} ways */
  #either(ways) {
    let first = ways[0] ?? 1;
    for (let i = 1; i < ways.length; i++) first = this.#node(NODE_FORK, first, ways[i]);
    return first;
  }

  /** @type {(kind: number, next: number, argument: number) => number} */
  #node(kind, next, argument) {
    const index = this.#nodes.length / 3;
    if (index >= MAX_NODES) throw tooLarge();
    this.#nodes.push(kind, next, argument);
    return index;
  }

  /** @param {Ranges} ranges */
  #rangeList(ranges) {
    return this.#listOf.get(ranges) ?? this.#addList(ranges, ranges);
  }

  /** @param {Set<string[]>} lists */
  #textList(lists) {
    const known = this.#listOf.get(lists);
    if (known !== undefined) return known;
    const codes = [];
    for (const text of [...lists].flat()) {
      for (const character of text) codes.push(/** @type {number} */ (character.codePointAt(0)));
      codes.push(TEXT_END);
    }
    return this.#addList(lists, codes);
  }

  /** @type {(key: Ranges | Set<string[]>, words: number[]) => number} */
  #addList(key, words) {
    const at = this.#lists.push(words.length) - 1;
    for (const word of words) this.#lists.push(word);
    this.#listOf.set(key, at);
    return at;
  }
}

/** @param {{ body: Term | (() => Term) }} rule */
const bodyOf = ({ body }) => (typeof body === 'function' ? body() : body);

/**
 * A tick or a `distinct` belongs to the rule around it, and a graph may hold either.
 * @param {Term} term
 * @returns {boolean}
 */
function canBeRule(term) {
  if (term.kind === 'seq' || term.kind === 'alt') return term.terms.every(canBeRule);
  if (term.kind === 'repeat') return canBeRule(term.term);
  return term.kind === 'text' || term.kind === 'chars' || term.kind === 'rule';
}

/**
 * @param {Term} term one that can be a rule
 * @returns {boolean}
 */
function matchesEmpty(term) {
  if (term.kind === 'seq') return term.terms.every(matchesEmpty);
  if (term.kind === 'alt') return term.terms.some(matchesEmpty);
  if (term.kind === 'repeat') return term.min === 0 || matchesEmpty(term.term);
  return term.kind === 'text' && term.text === '';
}
