/** @type {(text: string) => Term} */
export const text: (text: string) => Term;
/**
 * One character of `ranges`. Surrogates never match, since UTF-8 has none.
 * @type {(ranges: Ranges) => Term}
 */
export const chars: (ranges: Ranges) => Term;
/** @type {(terms: (Term | string)[]) => Term} */
export const seq: (terms: (Term | string)[]) => Term;
/** @type {(terms: (Term | string)[]) => Term} */
export const alt: (terms: (Term | string)[]) => Term;
export const EMPTY: Term;
export const NOTHING: Term;
/** @type {(term: Term | string, min?: number, max?: number) => Term} */
export const repeat: (term: Term | string, min?: number, max?: number) => Term;
/** @type {(term: Term | string) => Term} */
export const optional: (term: Term | string) => Term;
/**
 * An automaton that starts in state 0. An edge is a term and the state that it leads to.
 * @type {(states: GraphState[]) => Term}
 */
export const graph: (states: GraphState[]) => Term;
/**
 * A term that is stored once however often it is used. It may refer to itself, through a function.
 * It must not match the empty text, or reach itself before it has read a character.
 * One match of it passes at most `maxTicks` of its own ticks; those of the rules inside it are theirs.
 * @type {(body: Term | (() => Term), maxTicks?: number) => Term}
 */
export const rule: (body: Term | (() => Term), maxTicks?: number) => Term;
/**
 * Matches the empty text, and counts one toward the `maxTicks` of the rule around it.
 * @type {Term}
 */
export const TICK: Term;
/**
 * `lead`, and then a text of `term` that is not in `except`, and that no earlier `distinct` gave in this match of the
 * rule around it. `lead` is a separator: it is not begun unless such a text is left.
 * @type {(term: Term, options?: { lead?: Term | string, except?: string[] }) => Term}
 */
export const distinct: (term: Term, options?: {
    lead?: Term | string;
    except?: string[];
}) => Term;
/**
 * code points as [first, last, first, last, ...], ascending, with gaps between
 */
export type Ranges = number[];
export type GraphState = {
    edges: [Term, number][];
    accepts: boolean;
};
export type Term = {
    kind: "text";
    text: string;
} | {
    kind: "chars";
    ranges: Ranges;
} | {
    kind: "seq" | "alt";
    terms: Term[];
} | {
    kind: "repeat";
    term: Term;
    min: number;
    max: number;
} | {
    kind: "graph";
    states: GraphState[];
} | {
    kind: "rule";
    body: Term | (() => Term);
    maxTicks: number;
} | {
    kind: "tick";
} | {
    kind: "distinct";
    term: Term;
    lead: Term;
    except: string[];
};
