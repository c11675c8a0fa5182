// How the benchmark's tables show a number. What was not measured is left blank.

/** @import { Results, Summary } from './measure.js' */

/** @param {number} value */
export function figure(value) {
  if (Number.isNaN(value)) return '';
  return value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString('en');
}

/** @type {(results: Results, over: string, under: string) => number} of their means */
export const ratio = (results, over, under) => results[over]?.mean / results[under]?.mean;

/** @type {(results: Results, contender: string) => string} */
export const floors = (results, contender) => figure(ratio(results, contender, 'floor'));

/** @type {(summary: Summary | undefined) => string} */
export const meanAndP99 = (summary) =>
  summary ? `${figure(summary.mean)} / ${figure(summary.p99)}` : '';
