export class Automaton {
    /**
     * @param {Expression} expression which a text must match whole
     * @param {(steps: number) => void} spend
     */
    constructor(expression: Expression, spend: (steps: number) => void);
    /** @param {string} text */
    matches(text: string): boolean;
    /**
     * The shortest texts that match: `count` of them, or all if there are fewer.
     * @param {number} count
     */
    examples(count: number, maxLength?: number): string[];
    /**
     * @param {(set: Ranges) => Term} spell gives the term for one character of a set
     * @param {number} [maxLength] the states that only longer texts reach are left out
     */
    toTerm(spell: (set: Ranges) => Term, maxLength?: number): import("../terms.js").Term;
    #private;
}
export type Ranges = import("../terms.js").Ranges;
export type Term = import("../terms.js").Term;
export type Expression = import("./parse.js").Expression;
/**
 * `progress` counts the rounds of a repeat or the parts of a sequence, or is a state of a graph
 */
export type Remainder = {
    kind: "end";
} | {
    kind: "then";
    expression: Expression;
    progress: number;
    next: State;
} | {
    kind: "all" | "none";
    parts: State[];
};
export type State = Remainder & {
    id: number;
    expansions: Expansion[];
};
export type Expansion = {
    moves: [Ranges, State][];
    accepts: boolean;
};
