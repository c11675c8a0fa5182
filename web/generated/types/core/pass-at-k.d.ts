/**
 * The chance that at least one of k tries is right, estimated without bias from n samples of which
 * c were right (Chen et al. 2021): 1 - C(n - c, k) / C(n, k).
 * @param {number} n
 * @param {number} c
 * @param {number} k
 */
export function passAtK(n: number, c: number, k: number): number;
