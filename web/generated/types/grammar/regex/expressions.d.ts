/**
 * The first part of `expression`, at any depth, that is of one of `kinds`.
 * @param {Expression} expression
 * @param {string[]} kinds
 * @returns {Expression | undefined}
 */
export function findKind(expression: Expression, kinds: string[]): Expression | undefined;
/**
 * An expression for a whole text. It drops the anchors at the two ends of each branch, and puts
 * `padding` at an end that has none.
 * @param {Expression} expression
 * @param {Expression} padding
 */
export function resolveAnchors(expression: Expression, padding: Expression): import("./parse.js").Expression;
/**
 * The fewest and the most characters that a plain expression can match.
 * @param {Expression} expression
 * @returns {[number, number]}
 */
export function lengthsOf(expression: Expression): [number, number];
export function isPlain(expression: Expression): expression is import("../terms.js").Term;
export type Expression = import("./parse.js").Expression;
