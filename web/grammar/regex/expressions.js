// What can be told of an expression, or done to it, without running it.
import { EMPTY } from '../terms.js';
import { END, START } from './parse.js';

/** @typedef {import('./parse.js').Expression} Expression */

/** @type {(expression: Expression) => Expression[]} */
const partsOf = (expression) =>
  'terms' in expression ? expression.terms : 'term' in expression ? [expression.term] : [];

/**
 * The first part of `expression`, at any depth, that is of one of `kinds`.
 * @param {Expression} expression
 * @param {string[]} kinds
 * @returns {Expression | undefined}
 */
export function findKind(expression, kinds) {
  if (kinds.includes(expression.kind)) return expression;
  for (const part of partsOf(expression)) {
    const found = findKind(part, kinds);
    if (found) return found;
  }
}

/**
 * Whether `expression` is a term as it stands.
 * @param {Expression} expression
 * @returns {expression is import('../terms.js').Term}
 */
export const isPlain = (expression) => !findKind(expression, ['start', 'boundary', 'ahead']);

/**
 * An expression for a whole text. It drops the anchors at the two ends of each branch, and puts
 * `padding` at an end that has none.
 * @param {Expression} expression
 * @param {Expression} padding
 */
export function resolveAnchors(expression, padding) {
  /** @type {(part: Expression, anchor: Expression) => Expression} */
  function resolve(part, anchor) {
    if (part === anchor) return EMPTY;
    if (part.kind === 'alt' && findKind(part, [anchor.kind])) {
      return { kind: 'alt', terms: part.terms.map((branch) => resolve(branch, anchor)) };
    }
    if (part.kind === 'seq' && part.terms.length > 0) {
      const terms = [...part.terms];
      const edge = anchor === START ? 0 : terms.length - 1;
      terms[edge] = resolve(terms[edge], anchor);
      return { kind: 'seq', terms };
    }
    return { kind: 'seq', terms: anchor === START ? [padding, part] : [part, padding] };
  }
  return resolve(resolve(expression, START), END);
}

/**
 * The fewest and the most characters that a plain expression can match.
 * @param {Expression} expression
 * @returns {[number, number]}
 */
export function lengthsOf(expression) {
  if (expression.kind === 'chars') return [1, 1];
  const lengths = partsOf(expression).map(lengthsOf);
  if (expression.kind === 'repeat') {
    const [least, most] = lengths[0];
    return [least * expression.min || 0, most * expression.max || 0];
  }
  return expression.kind === 'alt'
    ? lengths.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])], [Infinity, 0])
    : lengths.reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
}
