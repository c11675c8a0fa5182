export function readPattern(source: string, path: string, spend: import("./solver.js").Spend): Pattern;
/** The strings of one schema. Shapes that say the same share their automaton and their term. */
export class Strings {
    /** @param {import('./solver.js').Spend} spend */
    constructor(spend: import("./solver.js").Spend);
    holds(shape: StringShape, value: string): boolean;
    examples(shape: StringShape, count: number): string[];
    /** @param {StringShape} shape whose `min` is not above its `max` */
    isEmpty(shape: StringShape): boolean;
    /**
     * @param {StringShape} shape
     * @param {'free' | 'canonical' | 'nested'} spelling a canonical string has just the spelling of
     *   JSON.stringify. So has a nested one, which also has no ticks
     * @returns {Term}
     */
    term(shape: StringShape, spelling: "free" | "canonical" | "nested"): Term;
    #private;
}
export type Term = import("../terms.js").Term;
export type Ranges = import("../terms.js").Ranges;
export type StringShape = import("./conditions.js").StringShape;
/**
 * matches a whole string
 */
export type Pattern = import("../regex/parse.js").Expression;
