export class Writer {
    /**
     * @param {import('./solver.js').Solver} solver
     * @param {boolean} [isCanonical] Unique items are compared as text, and so are written by a writer
     *   of their own: a value has one spelling, and a term has no recursion, ticks or `distinct`
     */
    constructor(solver: import("./solver.js").Solver, isCanonical?: boolean);
    solver: import("./solver.js").Solver;
    isCanonical: boolean;
    isLoose: boolean;
    marks: {
        space: import("../terms.js").Term;
        comma: import("../terms.js").Term;
        colon: import("../terms.js").Term;
    };
    get canonical(): Writer;
    /** The term for a whole text. */
    write(condition: Condition): import("../terms.js").Term;
    shapesOf(condition: Condition): Shape[];
    termOf(condition: Condition): Term;
    spell(shape: Shape): Term;
    obstacleOf(condition: Condition, path?: string): Conflict | undefined;
    obstacleIn(shape: Shape): Conflict | undefined;
    examples(shape: Shape, count: number): string[];
    #private;
}
export type Term = import("../terms.js").Term;
export type Condition = import("./conditions.js").Condition;
export type Shape = import("./conditions.js").Shape;
export type Conflict = import("./solver.js").Conflict;
/**
 * how a shape is written
 */
export type Plan = {
    /**
     * why no text of it can be finished
     */
    obstacle?: (() => Conflict | undefined) | undefined;
    spell: () => Term;
};
