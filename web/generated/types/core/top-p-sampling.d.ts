/**
 * The nucleus distribution over the whole row, renormalised and rounded to 4 decimals.
 * @param {import('./types.js').Row} logits
 * @param {number} p above 0, at most 1
 * @returns {number[]}
 */
export function topPSampling(logits: import("./types.js").Row, p: number): number[];
