/**
 * @param {string} source
 * @param {{ flags: string, name: string, spend: (steps: number) => void, looksAhead?: boolean }} options
 *   `name` is for errors
 * @returns {Expression}
 */
export function parse(source: string, { flags, name, spend, looksAhead }: {
    flags: string;
    name: string;
    spend: (steps: number) => void;
    looksAhead?: boolean;
}): Expression;
/**
 * Throws unless `source`, a pattern given as text, can be read with the u flag.
 * @param {string} source
 * @param {string} name for errors
 */
export function checkSyntax(source: string, name: string): void;
/** @type {Expression} */
export const ANY: Expression;
/** @type {Expression} */
export const ANY_TEXT: Expression;
/** @type {Expression} */
export const START: Expression;
/** @type {Expression} */
export const END: Expression;
export type Ranges = import("../terms.js").Ranges;
/**
 * a term that may also hold assertions. A look-ahead that `isWhole` must match up to the text's end
 */
export type Expression = import("../terms.js").Term | {
    kind: "seq" | "alt";
    terms: Expression[];
} | {
    kind: "repeat";
    term: Expression;
    min: number;
    max: number;
} | {
    kind: "start";
} | {
    kind: "boundary";
    word: {
        kind: "chars";
        ranges: Ranges;
    };
    isNegated: boolean;
} | {
    kind: "ahead";
    term: Expression;
    isNegated: boolean;
    isWhole?: boolean;
};
