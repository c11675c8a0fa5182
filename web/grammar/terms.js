// The terms that a grammar is written in: regular expressions over code points, with rules for recursion.
// Terms never change, so one may be used in many places. program.js turns them into what the C reads.

/**
 * @typedef {number[]} Ranges code points as [first, last, first, last, ...], ascending, with gaps between
 * @typedef {{ edges: [Term, number][], accepts: boolean }} GraphState
 * @typedef {{ kind: 'text', text: string }
 *   | { kind: 'chars', ranges: Ranges }
 *   | { kind: 'seq' | 'alt', terms: Term[] }
 *   | { kind: 'repeat', term: Term, min: number, max: number }
 *   | { kind: 'graph', states: GraphState[] }
 *   | { kind: 'rule', body: Term | (() => Term), maxTicks: number }
 *   | { kind: 'tick' }
 *   | { kind: 'distinct', term: Term, lead: Term, except: string[] }} Term
 */

/** @type {(term: Term | string) => Term} */
const toTerm = (term) => (typeof term === 'string' ? text(term) : term);

/** @type {(text: string) => Term} */
export const text = (text) => ({ kind: 'text', text });

/**
 * One character of `ranges`. Surrogates never match, since UTF-8 has none.
 * @type {(ranges: Ranges) => Term}
 */
export const chars = (ranges) => ({ kind: 'chars', ranges });

/** @type {(terms: (Term | string)[]) => Term} */
export const seq = (terms) => ({ kind: 'seq', terms: terms.map(toTerm) });

/** @type {(terms: (Term | string)[]) => Term} */
export const alt = (terms) => ({ kind: 'alt', terms: terms.map(toTerm) });

export const EMPTY = seq([]);
export const NOTHING = alt([]);

/** @type {(term: Term | string, min?: number, max?: number) => Term} */
export const repeat = (term, min = 0, max = Infinity) => ({
  kind: 'repeat',
  term: toTerm(term),
  min,
  max,
});

/** @type {(term: Term | string) => Term} */
export const optional = (term) => repeat(term, 0, 1);

/**
 * An automaton that starts in state 0. An edge is a term and the state that it leads to.
 * @type {(states: GraphState[]) => Term}
 */
export const graph = (states) => ({ kind: 'graph', states });

/**
 * A term that is stored once however often it is used. It may refer to itself, through a function.
 * It must not match the empty text, or reach itself before it has read a character.
 * One match of it passes at most `maxTicks` of its own ticks; those of the rules inside it are theirs.
 * @type {(body: Term | (() => Term), maxTicks?: number) => Term}
 */
export const rule = (body, maxTicks = Infinity) => ({ kind: 'rule', body, maxTicks });

/**
 * Matches the empty text, and counts one toward the `maxTicks` of the rule around it.
 * @type {Term}
 */
export const TICK = { kind: 'tick' };

/**
 * `lead`, and then a text of `term` that is not in `except`, and that no earlier `distinct` gave in this match of the
 * rule around it. `lead` is a separator: it is not begun unless such a text is left.
 * @type {(term: Term, options?: { lead?: Term | string, except?: string[] }) => Term}
 */
export const distinct = (term, { lead = EMPTY, except = [] } = {}) => ({
  kind: 'distinct',
  term,
  lead: toTerm(lead),
  except,
});
