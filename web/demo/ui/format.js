import { format } from 'd3';

export const count = format(',d');
export const decimal = format('.2f');

/**
 * Rounds nothing to 0% or 100% that is not.
 * @param {number} share
 */
export function percent(share) {
  if (share === 0 || share === 1) return `${share * 100}%`;
  if (share < 0.00005) return '<0.01%';
  if (share > 0.9995) return '>99.9%';
  return format(share < 0.01 ? '.2%' : '.1%')(share);
}

/** @param {number} n */
export const tokenCount = (n) => `${count(n)} ${n === 1 ? 'token' : 'tokens'}`;

/** @type {(tokens: number, passes: number) => string} */
export function costOf(tokens, passes) {
  const saved = passes < tokens ? `, which saves ${count(tokens - passes)}` : '';
  return `${tokenCount(tokens)} in ${count(passes)} ${passes === 1 ? 'pass' : 'passes'}${saved}.`;
}

/**
 * @param {string} text
 * @param {number} length in characters
 */
export function shorten(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}
